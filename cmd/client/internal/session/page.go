package session

import (
	"net/netip"

	"github.com/hindsight/hindsight/cmd/client/internal/tab"
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode"
)

// keptPlaying names what a tab keeps while it is in a match: the query of the link that leads there.
const keptPlaying = "playing"

// playing returns what is kept for a link. It is never empty.
func playing(room string, watch bool) string { return weblink.Link{Room: room, Watch: watch}.On("/") }

// Reloaded reports whether a page was in the match that its link leads to before its reload, and returns that venue. It
// has no password, since the seat's token is enough.
func Reloaded(p *tab.Page) (v Venue, wasPlaying bool) {
	v = Venue{Address: p.Host(), Room: p.Link.Room, Spectate: p.Link.Watch}
	return v, p.Kept(keptPlaying) == playing(v.Room, v.Spectate)
}

func (s *Session) dialFromPage(p *tab.Page, config netcode.ClientConfig) (err error) {
	s.tokens, s.Socket = &tab.Tokens{Browser: p, Watching: config.Spectate}, p.Dial()
	config.Tokens = s.tokens
	anywhere := netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), netcode.DefaultPort)
	s.Client, err = netcode.DialSocket(s.Link.Wrap(s.Socket), []netip.AddrPort{anywhere}, config)
	return err
}

// followPage has a hidden tab step away, and a reload come back here.
func (s *Session) followPage(p *tab.Page) {
	solo, match := s.Venue.Solo(), ""
	if !solo {
		match = playing(s.Venue.Room, s.Venue.Spectate)
		p.Keep(keptPlaying, match)
		p.RememberPassword(s.Venue.Password)
		p.Show(weblink.Link{Room: s.Venue.Room, Watch: s.Venue.Spectate})
	}
	stop := p.Follow(func(hidden bool) {
		if !solo {
			s.Client.SetAway(hidden)
		} else if hidden {
			s.Clock.SetPaused(true) // until the next frame
		}
	})
	s.leave = func() {
		stop()
		if p.Kept(keptPlaying) == match { // the next session may have begun
			p.Keep(keptPlaying, "")
		}
	}
}
