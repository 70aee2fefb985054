package host

import (
	"net/netip"

	"github.com/hindsight/hindsight/netcode/internal/traverse"
)

// Relay is a relay to register with, through which guests who have an invite reach the server from the internet.
type Relay struct {
	// Address is a host name or IP address, with a port unless that is 7400, or the https URL of a relay behind a TLS proxy.
	Address string
	// Password is the one that the relay asks of hosts. It is proved, and never sent.
	Password string
	// Changed, if set, hears when the server has registered, and each new reason why it is not registered. It runs on any
	// goroutine, and must not block.
	Changed func(RelayStatus)
}

// RelayStatus says how a server stands with its relay.
type RelayStatus struct {
	// Address and HostID are what an invite needs. They stay the same for as long as the server keeps its key.
	Address, HostID string

	Registered bool
	Err        error      // why not, in words for the host; it is nil during the first try
	Seen       netip.Addr // this computer's address, as the relay last saw it
	Guests     int        // how often the relay has introduced someone
	PageGame   string     // the game whose page the relay serves, or ""
}

// CheckRelay reports why a text is no address for [Relay], or nil. It contacts nobody.
func CheckRelay(address string) error {
	_, err := traverse.ParseRelay(address)
	return err
}

// RelayStatus returns how the server stands with its relay. It is zero without one.
func (s *Server) RelayStatus() RelayStatus {
	if s.relay == nil {
		return RelayStatus{}
	}
	return s.relay.Status()
}
