package client

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/driver"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Dialed is a Client on a socket. It receives, sends and resumes by itself, in real time. So it has the methods of
// [Client] that a frame loop needs, such as SetInput, Render and Status, and none of those that drive one.
type Dialed struct {
	playable
	// Client is for code that takes any client. Leave its Receive, Advance and Close to the Dialed.
	Client *Client
	driver *driver.Driver
}

// playable is a Client without the methods that belong to its driver.
type playable interface {
	SetInput(now time.Time, input schema.Input)
	SetAway(away bool)
	Render(now time.Time) *core.View
	Capture() *core.Frame
	Request(r core.Request) (id uint64, err error)
	Watch(seat schema.Seat) error
	Collect(kind uint8) (p core.Parcel, size int)
	Configure(s core.Settings)
	Status() core.Status
	Stats() core.Stats
	Profile() core.Profile
	Model() core.Model
	Setup() []byte
}

// Dial starts a client that joins the server at a UDP address: a host name or IP address, with a port unless that is the
// default. It goes over a simulated link unless that is nil. It returns once the address is resolved; the client's
// Status tells how the joining goes.
func Dial(ctx context.Context, address string, config Config, over *link.Link) (*Dialed, error) {
	addrs, err := driver.Resolve(ctx, address)
	if err != nil {
		return nil, err
	}
	socket, err := driver.Open(addrs)
	if err != nil {
		return nil, err
	}
	if over != nil {
		return drive(over.Wrap(socket), addrs, config, false)
	}
	return drive(socket, addrs, config, false)
}

// DialSocket starts a client on a socket of the caller's own, which joins at whichever of addrs answers first. It closes
// the socket when it is closed, or cannot start. If the socket ends first, so does the client, with ErrSocketFailed.
//
// Any socket but a [net.UDPConn] may lead elsewhere than its addresses say, so it never counts as loopback for
// Config.Credential.
func DialSocket(socket link.Socket, addrs []netip.AddrPort, config Config) (*Dialed, error) {
	_, isUDP := socket.(*net.UDPConn)
	return drive(socket, addrs, config, !isUDP)
}

func drive(socket link.Socket, addrs []netip.AddrPort, config Config, relayed bool) (*Dialed, error) {
	d := driver.New(socket, config.Clock)
	c, err := New(config, addrs, d.Now(), d.Send)
	if err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	c.session.trust.relayed = relayed
	d.Read(func(now time.Time, _ netip.AddrPort, packet []byte) { c.Receive(now, packet) },
		func(now time.Time, err error) { c.end(now, core.ErrSocketFailed, err) })
	d.Repeat(func(now time.Time) (time.Time, bool) { return c.Advance(now), c.Status().Phase != core.Closed })
	return &Dialed{playable: c, Client: c, driver: d}, nil
}

// Close quits the game, and waits until the server has been told. If the socket has failed, it returns why.
func (d *Dialed) Close() error { return d.driver.Close(d.Client.Close) }
