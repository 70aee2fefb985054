// Package netcode runs a real-time game over UDP: an authoritative [Server] of [Room]s, and a [Client] that predicts,
// interpolates, names the cause of each correction, and resumes its seat after an outage.
//
// A game supplies a [Game], shared by both sides, and [Rules], which run on the server alone. [Listen] and [Dial] run
// them in real time, [Serve] and [DialSocket] do so over a [Socket] of your own, and package nettest does in virtual time.
//
// A game declares its state with package typed, and takes the rest from here. These types are declared in three others, and
// their fields and methods are documented there:
//
//   - [core]: what both sides speak of, such as [core.Game], [core.Step], [core.Event] and [core.View]
//   - [server]: [server.Room], [server.Rules] and [server.Config]
//   - [client]: [client.Client] and [client.Config]
package netcode

import (
	"context"
	"net/netip"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// DefaultPort is the UDP port of an address that names none.
const DefaultPort = server.DefaultPort

// Socket carries packets. [link.Socket] has its contract.
type Socket = link.Socket

// SplitAddress reads an address as people type it: a host name, IPv4 or IPv6, with or without brackets and a port.
// The host is empty for an address such as ":7420".
func SplitAddress(address string) (host string, port uint16, err error) {
	return server.SplitAddress(address)
}

// Resolve returns the places where the server at an address may be. See [SplitAddress].
func Resolve(ctx context.Context, address string) ([]netip.AddrPort, error) {
	return server.Resolve(ctx, address)
}

// CleanName returns name as a server would accept it: printable, on one line, and cut to length between characters.
func CleanName(name string) string { return core.CleanName(name) }

// SameName reports whether a server takes two names, of rooms or of players, for one: a reader could mistake them.
func SameName(a, b string) bool { return server.SameName(a, b) }

// AppendItems appends the world as it is a fraction of the way from one state to another. An entity that is not in
// both, in one life, is not blended.
func AppendItems(items []Item, s *schema.Schema, from, to *schema.State, fraction float64) []Item {
	return picture.Moment{From: from, To: to, Fraction: fraction}.AppendItems(items, s)
}
