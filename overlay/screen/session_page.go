package screen

import (
	"cmp"
	"context"
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/internal/tab"
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/invite"
)

// keptPlaying names what a tab keeps while it is in a match: the query of the link that leads there.
const keptPlaying = "playing"

// playing returns what is kept for a match. It is never empty.
func playing(p *tab.Page, v Venue) string {
	return weblink.Link{Room: v.Room, Watch: v.Spectate, Invite: p.Link.Invite}.On("/")
}

// Reloaded returns the venue that the page's link leads to, and reports whether the tab was playing there before a
// reload. The venue has no password, since the seat's token is enough.
func (c *Config) Reloaded() (v Venue, wasPlaying bool) {
	p := c.Page
	_, link := p.Here()
	v = Venue{Address: p.Host(), Room: link.Room, Spectate: link.Watch}
	return v, p.Kept(keptPlaying) == playing(p, v)
}

// dialFromPage starts the client once a carrier is open, so that its time for joining is all its own.
func (s *Session) dialFromPage(ctx context.Context, p *tab.Page, config client.Config) (err error) {
	tokens := &tab.Tokens{Browser: p, Watching: config.Spectate}
	s.tokens = tokens
	config.Tokens = tokens
	config.Sleeps = p.Phone
	var in invite.Invite
	if p.Invited() {
		in, err = tab.ReadInvite(p.Link.Invite)
		if err == nil && !tokens.Has(in.Key) {
			err = in.Check(time.Now())
		}
		if err != nil {
			return err
		}
		config.ServerKey = in.Key
		config.Room = cmp.Or(config.Room, in.Room)
	}
	s.Socket, err = p.Connect(ctx, in)
	if err != nil {
		return err
	}
	s.Client, err = client.DialSocket(s.Link.Wrap(s.Socket), []netip.AddrPort{tab.Anywhere}, config)
	return err
}

// followPage has a hidden tab step away, and a reload come back here.
func (s *Session) followPage(p *tab.Page) {
	solo := s.Venue.Solo()
	match := ""
	if !solo {
		match = playing(p, s.Venue)
		p.Keep(keptPlaying, match)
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
