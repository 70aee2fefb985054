package menu

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/hindsight/hindsight/internal/tab"
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/settings"
)

// Arrive returns the screen that a page's address leads to: its first, or one that Back or Forward has gone to. The env must
// have a Page.
func (m *Menus) Arrive() screen.Screen {
	env := m.env
	p := env.Page
	shown, link := p.Here()
	venue, wasPlaying := env.Reloaded()
	_, unusable := tab.ReadInvite(p.Link.Invite)
	var next screen.Screen
	switch {
	case link.Lab:
		next = env.Go.Lab()
	case link.Round != "" || link.Rounds:
		next = m.roundsPage(link)
	case p.Server == nil || shown == tab.MenuScreen:
		next = env.Go.Menu()
	case p.Invited() && unusable != nil:
		return m.inviteForm(unusable)
	case wasPlaying || shown == "" && link.Watch && !p.Server.Password:
		next = env.Go.Join(venue)
	default:
		return m.guestForm(venue, nil)
	}
	p.Dismiss() // the script may have shown the form while the game was loading
	return next
}

func serverName(p *tab.Page) string {
	return cmp.Or(strings.TrimSpace(fmt.Sprintf("%.32s", p.Server.Name)), p.Host())
}

// guestPage waits under the page's own form, which asks the player who they are.
type guestPage struct {
	menus    *Menus
	question tab.Question
	venue    screen.Venue
	asked    bool
}

// guestForm returns the form for joining the page's server. refusal is nil, or why the venue's password has not worked.
func (m *Menus) guestForm(v screen.Venue, refusal error) *guestPage {
	p := m.env.Page
	q := tab.Question{Server: serverName(p), Room: core.CleanName(v.Room), Watch: v.Spectate}
	q.Locked = p.Server.Password || p.Password() != ""
	q.MayBeLocked = p.Invited()
	switch {
	case refusal == nil:
		q.Password = p.Password()
	case errors.Is(refusal, core.ErrWrongPassword):
		q.Locked = true
		q.Fault = cmp.Or(wrongPassword(v.Password), "This game needs a password.")
	default:
		q.Locked = !errors.Is(refusal, core.ErrUnproven)
		q.MayBeLocked = true
		q.Fault = m.env.Toasts.Report(refusal)
	}
	if refusal != nil {
		p.RememberPassword("")
	}
	return &guestPage{menus: m, question: q, venue: v}
}

// inviteForm returns the form that asks for an invite. fault is nil, or what was wrong with the last.
func (m *Menus) inviteForm(fault error) *guestPage {
	q := tab.Question{NeedsInvite: true}
	if fault != nil {
		q.Fault = m.env.Toasts.Report(fault)
	}
	m.env.Page.Dismiss()
	return &guestPage{menus: m, question: q}
}

// offerToJoin returns the main menu's row for joining from a page, and what it opens.
func (m *Menus) offerToJoin() (label string, open opener) {
	p := m.env.Page
	_, unusable := tab.ReadInvite(p.Link.Invite)
	if p.Server == nil || p.Invited() && unusable != nil {
		return "Join with an invite", func() screen.Screen { return m.inviteForm(nil) }
	}
	venue := screen.Venue{Address: p.Host(), Room: p.Link.Room, Spectate: p.Link.Watch}
	return "Join " + serverName(p), func() screen.Screen { return m.guestForm(venue, nil) }
}

func (g *guestPage) Close() {
	if g.asked {
		g.menus.env.Page.Dismiss()
	}
}

func (g *guestPage) Update(env *screen.Env) screen.Screen {
	p := env.Page
	if !g.asked {
		g.asked = true
		p.Visit(tab.FormScreen, weblink.Link{Room: g.venue.Room, Watch: g.venue.Spectate})
		p.Ask(g.question)
	}
	answer, given := p.TakeAnswer()
	switch {
	case !given:
		return g
	case answer.Menu:
		return env.Go.Menu()
	case g.question.NeedsInvite:
		return g.followInvite(p, answer.Invite)
	}
	g.venue.Password = answer.Password
	g.venue.Spectate = answer.Watch
	env.Change(func(s *settings.Settings) { s.Name = cmp.Or(core.CleanName(answer.Name), screen.DefaultName) })
	return env.Go.Join(g.venue)
}

// followInvite has the browser load the page anew, for the invite in a text.
func (g *guestPage) followInvite(p *tab.Page, text string) screen.Screen {
	in, err := tab.ReadInvite(text)
	if err != nil {
		return g.menus.inviteForm(err)
	}
	p.Load(weblink.Link{Invite: in.String()}.On(""))
	return g
}
