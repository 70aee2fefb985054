package client

import (
	"errors"

	"github.com/hindsight/hindsight/netcode/invite"
	"github.com/hindsight/hindsight/netcode/link"
)

func openGuest(invite.Invite) (link.Socket, pathFinder, error) {
	return nil, nil, errors.New("a page has no UDP, so it joins by the link that goes with an invite")
}
