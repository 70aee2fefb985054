package session

import (
	"errors"

	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/overlay/screen"
)

func openWeb(*screen.Session, screen.Config, *match.Options) (listenFunc, error) {
	return nil, errors.New("a page cannot host a match")
}
