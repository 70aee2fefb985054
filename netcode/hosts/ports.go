package hosts

import "net/netip"

// A guest whose packets do not come straight from their own socket is known by their real IP address, with a port that no
// system gives to a client. These are the first port of each kind, and the end of the last.
const (
	FirstPagePort           = 1   // a page that the server has served itself
	FirstIntroducedPagePort = 512 // a page that a relay has introduced
	FirstRelayedPort        = 768 // packets that a relay carries
	PortLimit               = 1024
)

// Introduced reports whether a guest's IP address is known only on a relay's word. It is then an address of the relay's
// network. If it is loopback or private, that says nothing about this computer or its neighbours, and earns no favours.
func Introduced(guest netip.AddrPort) bool {
	return guest.Port() >= FirstIntroducedPagePort && guest.Port() < PortLimit
}

// Runs reports whether a player is at the computer itself.
func (c Computer) Runs(player netip.AddrPort) bool {
	return c.Has(player.Addr()) && !Introduced(player)
}
