package play

import (
	"slices"
	"strings"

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
	title, note := menuHeading(m)
	rows := s.frontRows(env, m)
	if s.page != FrontPage {
		title, note = pageTitles[s.page], ""
		back := Entry{Label: "Back", Note: escapeNote(env), Do: func() { m.sheets.open(s.front) }}
		rows = append(onPage(allEntries(env, m), s.page), back)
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
	if _, isMenu := m.sheets.top.(*menuSheet); m.Covered() && !isMenu {
		m.sheets.menuBehind = s
	}
}

// frontRows returns the rows of the front page.
func (s *menuSheet) frontRows(env *screen.Env, m *Match) []Entry {
	entries := allEntries(env, m)
	rows := []Entry{{Label: "Back to the game", Note: escapeNote(env), Do: func() {}}}
	rows = append(rows, onPage(entries, FrontPage)...)
	for _, page := range []Page{MatchPage, InvitePage, ToolsPage} {
		listed := onPage(entries, page)
		if len(listed) > 1 {
			open := func() { m.sheets.open(&menuSheet{page: page, front: s}) }
			listed = []Entry{{Label: pageTitles[page], Note: "→", Do: open}}
		}
		rows = append(rows, listed...)
	}
	return append(rows, lastEntries(env, m)...)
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

func menuHeading(m *Match) (title, note string) {
	if m.Session.Venue.Solo() {
		return "Paused", ""
	}
	note = "The match goes on behind this menu."
	if m.paused() {
		note = "The match is paused."
	}
	return "Menu", strings.TrimSpace(note + " " + m.invitation.menuNote())
}
