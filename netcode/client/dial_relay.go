//go:build !js

package client

import (
	"errors"
	"fmt"

	"github.com/hindsight/hindsight/netcode/internal/driver"
	"github.com/hindsight/hindsight/netcode/internal/traverse"
	"github.com/hindsight/hindsight/netcode/invite"
	"github.com/hindsight/hindsight/netcode/link"
)

// openGuest returns a socket that reaches the host of an invite with its relay's help.
func openGuest(in invite.Invite) (link.Socket, pathFinder, error) {
	udp, err := driver.Open(nil)
	if err != nil {
		return nil, nil, err
	}
	guest, err := traverse.NewGuest(udp, in)
	if err != nil {
		return nil, nil, errors.Join(fmt.Errorf("%w: %w", invite.ErrDamaged, err), udp.Close())
	}
	return guest, guest, nil
}
