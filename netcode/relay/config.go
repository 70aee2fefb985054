package relay

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"slices"

	"github.com/hindsight/hindsight/netcode/passwords"
)

// The defaults of a [Config].
const (
	DefaultMaxHosts      = 100
	DefaultMaxGuests     = 500
	DefaultMaxPerHost    = 64
	DefaultMaxPerAddress = 32
	DefaultMaxRate       = 2_000_000
)

// leastRate is the narrowest link that a game plays on.
const leastRate = 64_000

// Config configures a [Relay]. Only Password is required. A guest counts toward the limits while a path is being found, and
// afterwards only if the relay carries their packets.
type Config struct {
	// Password is what a host must prove to register. It is never sent.
	Password string

	MaxHosts       int // that are registered at once
	MaxGuests      int // of all hosts together
	MaxPerHost     int // guests of one host, of whom a quarter may come from one address
	MaxPerAddress  int // guests from one address
	MaxAllocations int // of TURN, in all; the default is four times MaxGuests
	MaxRate        int // bits a second that are carried for one guest, in each direction

	// Proxies are believed about whose request they pass on. A request that any other proxy has forwarded is refused.
	Proxies []netip.Prefix
	// TURNHost and TURNPort are where hosts and guests reach the relay's own port, past any proxy. The defaults are the name at
	// which they have reached the signalling, and the port that the relay listens at.
	TURNHost string
	TURNPort uint16

	// Page, if set, answers the requests for all paths but the relay's own. PageGame tells hosts whose page that is.
	Page     http.Handler
	PageGame string

	Log *slog.Logger // the default discards
}

// withDefaults fills in defaults, and reports the first setting that is out of range.
func (c Config) withDefaults() (Config, error) {
	c.MaxHosts = cmp.Or(c.MaxHosts, DefaultMaxHosts)
	c.MaxGuests = cmp.Or(c.MaxGuests, DefaultMaxGuests)
	c.MaxPerHost = cmp.Or(c.MaxPerHost, DefaultMaxPerHost)
	c.MaxPerAddress = cmp.Or(c.MaxPerAddress, DefaultMaxPerAddress)
	c.MaxAllocations = cmp.Or(c.MaxAllocations, 4*c.MaxGuests)
	c.MaxRate = cmp.Or(c.MaxRate, DefaultMaxRate)
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	const most = 1_000_000
	limits := []int{c.MaxHosts, c.MaxGuests, c.MaxPerHost, c.MaxPerAddress}
	switch {
	case passwords.Normalize(c.Password) == "":
		return c, errors.New("a relay needs a password for its hosts")
	case slices.Min(limits) < 1 || slices.Max(limits) > most:
		return c, fmt.Errorf("a limit on hosts or guests must be from 1 to %d", most)
	case c.MaxAllocations < 2:
		return c, errors.New("the limit on allocations must be at least 2, since a guest and their host take one each")
	case c.MaxRate < leastRate:
		return c, fmt.Errorf("the rate must be at least %d kbit/s, which play needs", leastRate/1000)
	}
	return c, passwords.Validate(c.Password)
}

// Validate reports the first setting that is out of range.
func (c Config) Validate() error {
	_, err := c.withDefaults()
	return err
}
