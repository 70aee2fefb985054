package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/driver"
	"github.com/hindsight/hindsight/netcode/invite"
	"github.com/hindsight/hindsight/netcode/link"
)

// open returns a socket for the server at an address or of an invite, and the addresses to try. It adds what an invite says to
// the config.
func open(ctx context.Context, address string, config *Config) (link.Socket, []netip.AddrPort, error) {
	in, err := invite.Parse(address)
	switch {
	case errors.Is(err, invite.ErrNone):
		in.Direct, err = driver.Resolve(ctx, address)
	case err == nil:
		err = config.accept(in)
	}
	if err != nil {
		return nil, nil, err
	}
	if in.Relay == "" {
		socket, err := driver.Open(in.Direct)
		return socket, in.Direct, err
	}
	socket, finder, err := openGuest(in)
	config.invited.finder = finder
	return socket, in.Direct, err
}

// accept takes an invite's key and room. An expired one still leads back to a seat whose token is stored.
func (c *Config) accept(in invite.Invite) error {
	if c.ServerKey != (core.PublicKey{}) && c.ServerKey != in.Key {
		return fmt.Errorf("%w: the invite has the key %v, and not %v", core.ErrWrongKey, in.Key, c.ServerKey)
	}
	c.ServerKey = in.Key
	c.Room = cmp.Or(c.Room, in.Room)
	c.invited = &invited{}
	store, tells := c.Tokens.(interface {
		Has(serverKey [32]byte, name string) bool
	})
	if tells && store.Has(in.Key, tokenName(c)) {
		return nil
	}
	return in.Check(time.Now())
}
