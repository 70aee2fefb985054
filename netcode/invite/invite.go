// Package invite reads and writes invites. An invite is one line of letters and digits that tells a guest how to reach a
// server, and which key that server must prove. It survives being pasted into a chat, and never holds a password.
package invite

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
)

// Lifetime is the least time for which a host's newest invite is valid.
const Lifetime = 24 * time.Hour

// The bounds of an invite's fields.
const (
	MaxDirect = 4   // addresses
	MaxRelay  = 200 // bytes
	MaxHostID = 32  // bytes
)

// Why a text gives no invite that can be used. The errors of this package wrap them, and are written for a player.
var (
	ErrNone     = errors.New("that is not an invite")
	ErrCutShort = errors.New("the invite is cut short")
	ErrDamaged  = errors.New("the invite is damaged")
	ErrNewer    = errors.New("the invite is from a newer version of the game")
	ErrExpired  = errors.New("the invite has expired")
)

// Invite is the ways to a server. It has a direct address or a relay, or both.
type Invite struct {
	Key    core.PublicKey   // that the server must prove
	Direct []netip.AddrPort // UDP addresses at which the server may answer, the likeliest first
	Relay  string           // the relay's address or https URL, in ASCII; empty without one
	HostID string           // the bytes by which the relay knows the server, which need not be text
	Room   string           // empty for any with a free seat
	// Expires is when the invite stops being good for a first join, to the second. It keeps a guest from trying addresses that
	// may be somebody else's by now. It is no lock, since the server never sees it: a password keeps people out.
	Expires time.Time
}

// Validate reports why the invite cannot be written, or nil.
func (in Invite) Validate() error {
	switch {
	case in.Key == core.PublicKey{}:
		return errors.New("an invite needs the server's key")
	case len(in.Direct) == 0 && in.Relay == "":
		return errors.New("an invite needs an address or a relay")
	case len(in.Direct) > MaxDirect:
		return fmt.Errorf("an invite holds at most %d addresses, not %d", MaxDirect, len(in.Direct))
	case len(in.Relay) > MaxRelay || strings.ContainsFunc(in.Relay, func(r rune) bool { return r <= ' ' || r > '~' }):
		return fmt.Errorf("a relay's address is at most %d characters of ASCII, without blanks", MaxRelay)
	case len(in.HostID) > MaxHostID:
		return fmt.Errorf("a host's id is at most %d bytes, not %d", MaxHostID, len(in.HostID))
	case in.Room != core.CleanName(in.Room):
		return fmt.Errorf("no room can be called %.40q", in.Room)
	case in.Expires.Unix() <= 0 || in.Expires.Unix() > lastSecond:
		return errors.New("an invite needs an expiry between 1970 and 2106")
	}
	for _, addr := range in.Direct {
		ip := addr.Addr().Unmap()
		if addr.Port() == 0 || ip.Zone() != "" || !ip.IsGlobalUnicast() && !ip.IsLoopback() {
			return fmt.Errorf("%v is no address for a guest to join at", addr)
		}
	}
	return nil
}

// Check returns [ErrExpired] if the invite is too old for a first join. A guest who has a seat resumes without asking it.
func (in Invite) Check(now time.Time) error {
	if now.Before(in.Expires) {
		return nil
	}
	const layout = "2 January 2006 at 15:04"
	return fmt.Errorf("%w: it ended on %s, so ask for a new one", ErrExpired, in.Expires.In(now.Location()).Format(layout))
}

// String returns the line to give to guests. It is empty if [Invite.Validate] fails.
func (in Invite) String() string {
	if in.Validate() != nil {
		return ""
	}
	return seal(version, in.marshal())
}

// Is reports whether a text is meant as an invite, sound or not, rather than as an address.
func Is(text string) bool {
	_, err := Parse(text)
	return !errors.Is(err, ErrNone)
}

// Parse returns the first sound invite in a text. Words around it make no difference, and nor do letter case, or blanks,
// punctuation and invisible characters within it. It does not look at the expiry: see [Invite.Check].
func Parse(text string) (Invite, error) {
	body, err := find(text)
	if err != nil {
		return Invite{}, err
	}
	in, ok := unmarshal(body)
	if !ok || in.Validate() != nil {
		return Invite{}, errDamaged
	}
	return in, nil
}
