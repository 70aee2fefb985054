package session

import (
	"errors"

	"github.com/hindsight/hindsight/game/match"
)

func (*Session) openWeb(Config, *match.Options) (listenFunc, error) {
	return nil, errors.New("a page cannot host a match")
}
