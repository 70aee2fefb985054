package netcode

import (
	"context"
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/link"
)

type (
	// Client is one player's connection to a server, and their view of the game. See [client.Client].
	Client = client.Client
	// ClientConfig configures a Client. See [client.Config].
	ClientConfig = client.Config
	// ClientHooks let a program watch a client. See [client.Hooks].
	ClientHooks = client.Hooks
	// TokenStore keeps resume tokens beyond the life of a client. See [client.TokenStore].
	TokenStore = client.TokenStore
	// TokenDir is a TokenStore in a folder. See [client.TokenDir].
	TokenDir = client.TokenDir
)

// Errors from [client.Client.Request].
var (
	ErrNotLive   = client.ErrNotLive
	ErrBusy      = client.ErrBusy
	ErrNoPartner = client.ErrNoPartner
)

// Dial starts a client that joins the server at an address (see [SplitAddress]) or of an invite, over a simulated link
// unless that is nil. It returns once the address is resolved; the client's Status tells how the joining goes.
func Dial(ctx context.Context, address string, config ClientConfig, over *link.Link) (*Client, error) {
	return client.Dial(ctx, address, config, over)
}

// DialSocket starts a client on a socket of the caller's own, which joins at whichever of addrs answers first. It closes
// the socket when it is closed, or cannot start. If the socket ends first, so does the client, with [ErrSocketFailed].
func DialSocket(socket Socket, addrs []netip.AddrPort, config ClientConfig) (*Client, error) {
	return client.DialSocket(socket, addrs, config)
}

// NewClient returns a client that starts to join at now, at whichever of addrs answers first, and sends through send.
// Feed it with Receive and Advance, or use [Dial] instead.
func NewClient(config ClientConfig, addrs []netip.AddrPort, now time.Time, send Send) (*Client, error) {
	return client.New(config, addrs, now, send)
}

// Order gives the server at an address, or of an invite, an order with the admin's password, and returns its answer.
// See [client.Order].
func Order(ctx context.Context, address string, config ClientConfig, words ...string) (answer string, err error) {
	return client.Order(ctx, address, config, words...)
}
