package tab

import "github.com/hindsight/hindsight/internal/web/weblink"

// This file keeps the browser's history in step with the game's screens.

// Screen is a kind of screen that has an entry of its own in the history.
type Screen string

// The screens. An entry that the page has not written has none.
const (
	FormScreen   Screen = "form"
	MenuScreen   Screen = "menu"
	MatchScreen  Screen = "match"
	RoundsScreen Screen = "rounds" // the list, or the round that the link names
	FileScreen   Screen = "file"   // a recording of the player's own
	LabScreen    Screen = "lab"
)

// Entry is one of the browser's history.
type Entry struct {
	Screen Screen
	Link   string // the query and the fragment of its address
}

// Here returns where the history stands. A damaged link reads as one that asks for nothing.
func (p *Page) Here() (Screen, weblink.Link) {
	entry := p.Entry()
	link, _ := weblink.Parse(entry.Link) // Open has reported it
	return entry.Screen, link
}

// Visit notes that a screen is on show, and puts its link in the address bar, so that a reload or a bookmark comes back to
// it. Back then leads to the screen before, unless that was a match, which is over.
func (p *Page) Visit(screen Screen, l weblink.Link) {
	from, old := p.Here()
	if from == "" && screen == MatchScreen { // the link has skipped the form, and one Back must not leave the site
		from = FormScreen
		p.SetEntry(Entry{from, p.complete(l)}, false)
	}
	same := from == screen && old.Round == l.Round
	p.SetEntry(Entry{screen, p.complete(l)}, !same && from != "" && from != MatchScreen)
}

// Show changes the link of the screen that is on show.
func (p *Page) Show(l weblink.Link) { p.SetEntry(Entry{p.Entry().Screen, p.complete(l)}, false) }

// complete returns a link, with what every link of this tab has.
func (p *Page) complete(l weblink.Link) string {
	l.Overlay = p.Link.Overlay
	l.Network = p.Link.Network
	l.Invite = p.Link.Invite
	return l.On("")
}
