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
)

// Dial starts a client that joins the server at a UDP address: a host name or IP address, with a port unless that is the
// default. It goes over a simulated link unless that is nil. It returns once the address is resolved; the client's
// Status tells how the joining goes.
//
// The address may be an invite instead, which gives the config its ServerKey, and a Room unless it has one. The invite's
// addresses and its relay are tried together, and again whenever the server falls silent. A direct path is preferred.
func Dial(ctx context.Context, address string, config Config, over *link.Link) (*Client, error) {
	socket, addrs, err := open(ctx, address, &config)
	if err != nil {
		return nil, err
	}
	if over != nil {
		return dial(over.Wrap(socket), addrs, config, false)
	}
	return dial(socket, addrs, config, false)
}

// DialSocket starts a client on a socket of the caller's own, which joins at whichever of addrs answers first. It closes
// the socket when it is closed, or cannot start. If the socket ends first, so does the client, with ErrSocketFailed.
//
// Any socket but a [net.UDPConn] may lead elsewhere than its addresses say, so it never counts as loopback for
// Config.Credential.
func DialSocket(socket link.Socket, addrs []netip.AddrPort, config Config) (*Client, error) {
	_, isUDP := socket.(*net.UDPConn)
	return dial(socket, addrs, config, !isUDP)
}

func dial(socket link.Socket, addrs []netip.AddrPort, config Config, relayed bool) (*Client, error) {
	d := driver.New(socket, config.Clock)
	c, err := New(config, addrs, d.Now(), d.Send)
	if err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	c.session.trust.relayed = relayed
	c.drive(d)
	return c, nil
}

// drive has the client receive, send and resume by itself.
func (c *Client) drive(d *driver.Driver) {
	c.driver = d
	receive := func(now time.Time, _ netip.AddrPort, packet []byte) { c.Receive(now, packet) }
	failed := func(now time.Time, err error) { c.end(now, core.ErrSocketFailed, err) }
	d.Read(receive, failed)
	d.Repeat(func(now time.Time) (time.Time, bool) { return c.Advance(now), c.Status().Phase != core.Closed })
}
