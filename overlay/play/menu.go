package play

import (
	"slices"
	"strings"

	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// Entry is a row of a menu.
type Entry struct {
	Label string
	Note  string // at the right of the row, such as its key
	Do    func()
	Page  Page // of the match's menu
}

// Page is a part of the match's menu. The front page has a row that opens each of the others. If one of those has a single
// entry, the front page shows that entry in its place.
type Page uint8

// The pages.
const (
	FrontPage  Page = iota // for the few things that are wanted at once
	MatchPage              // what is played, and by whom
	InvitePage             // how others can join
	ToolsPage              // the netcode's tools, and recordings
)

var pageTitles = [...]string{MatchPage: "Match and players", InvitePage: "Invite friends", ToolsPage: "Netcode and clips"}

// menuSheet is one page of the menu.
type menuSheet struct {
	form.Form
	page  Page
	front *menuSheet // to go back to; nil on the front page
}

func (s *menuSheet) show(env *screen.Env, m *Match, _ paint.Rect) {
	const width = 440
	title, note := m.menuHeading()
	rows := m.frontRows(env, s)
	if s.page != FrontPage {
		title, note = pageTitles[s.page], ""
		back := Entry{Label: "Back", Note: escapeNote(env), Do: func() { m.sheet = s.front }}
		rows = append(onPage(m.entries(env), s.page), back)
	}
	screen.Sheet(env, &s.Form, title, note, width, len(rows), func() {
		for _, e := range rows {
			if s.Command(e.Label, e.Note) {
				s.choose(env, m, e)
			}
		}
	})
}

// choose closes the menu, and does what an entry is for. If that opens a sheet, the sheet leads back to this page.
func (s *menuSheet) choose(env *screen.Env, m *Match, e Entry) {
	m.Resume(env)
	e.Do()
	if _, isMenu := m.sheet.(*menuSheet); m.Covered() && !isMenu {
		m.menuBehind = s
	}
}

// frontRows returns the rows of the front page.
func (m *Match) frontRows(env *screen.Env, front *menuSheet) []Entry {
	entries := m.entries(env)
	rows := []Entry{{Label: "Back to the game", Note: escapeNote(env), Do: func() {}}}
	rows = append(rows, onPage(entries, FrontPage)...)
	for _, page := range []Page{MatchPage, InvitePage, ToolsPage} {
		listed := onPage(entries, page)
		if len(listed) > 1 {
			open := func() { m.sheet = &menuSheet{page: page, front: front} }
			listed = []Entry{{Label: pageTitles[page], Note: "→", Do: open}}
		}
		rows = append(rows, listed...)
	}
	return append(rows, m.lastEntries(env)...)
}

func onPage(entries []Entry, page Page) []Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return e.Page != page })
}

func escapeNote(env *screen.Env) string {
	switch {
	case env.UI.ByTouch:
		return ""
	case env.ByPad:
		return "B"
	}
	return "Esc"
}

func (m *Match) menuHeading() (title, note string) {
	if m.Session.Venue.Solo() {
		return "Paused", ""
	}
	note = "The match goes on behind this menu."
	if m.paused() {
		note = "The match is paused."
	}
	if m.Session.Venue.Hosted && m.Session.Server.Addr().Addr().IsLoopback() {
		note += " Only this computer can join, at " + m.address + ". For friends, leave and choose Host a game."
	} else if m.Session.Venue.Hosted {
		var addresses []string
		for _, addr := range discovery.Addresses(m.Session.Server.Addr()) {
			addresses = append(addresses, addr.String())
		}
		note += " Friends on this network can join at " + strings.Join(withoutLoopback(addresses), " or ") + "."
	}
	return "Menu", note
}

// withoutLoopback drops the last of a server's addresses, which is loopback, unless there is no other.
func withoutLoopback(addresses []string) []string {
	if len(addresses) > 1 {
		return addresses[:len(addresses)-1]
	}
	return addresses
}
