package screen

import (
	"net/netip"

	"github.com/hindsight/hindsight/internal/tab"
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/server"
)

// keptPlaying names what a tab keeps while it is in a match: the query of the link that leads there.
const keptPlaying = "playing"

// playing returns what is kept for a link. It is never empty.
func playing(room string, watch bool) string { return weblink.Link{Room: room, Watch: watch}.On("/") }

// Reloaded returns the venue that the page's link leads to, and reports whether the tab was playing there before a
// reload. The venue has no password, since the seat's token is enough.
func (c *Config) Reloaded() (v Venue, wasPlaying bool) {
	p := c.Page
	v = Venue{Address: p.Host(), Room: p.Link.Room, Spectate: p.Link.Watch}
	return v, p.Kept(keptPlaying) == playing(v.Room, v.Spectate)
}

func (s *Session) dialFromPage(p *tab.Page, config client.Config) (err error) {
	s.Socket = p.Dial()
	s.tokens = &tab.Tokens{Browser: p, Watching: config.Spectate}
	config.Tokens = s.tokens
	anywhere := netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), server.DefaultPort) // the socket heeds no address
	s.Client, err = client.DialSocket(s.Link.Wrap(s.Socket), []netip.AddrPort{anywhere}, config)
	return err
}

// followPage has a hidden tab step away, and a reload come back here.
func (s *Session) followPage(p *tab.Page) {
	solo := s.Venue.Solo()
	match := ""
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
