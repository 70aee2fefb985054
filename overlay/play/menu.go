package play

import (
	"cmp"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/menu"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// Entry is a row of a menu.
type Entry struct {
	Label string
	Note  string // at the right of the row, such as its key
	Do    func()
}

// menuSheet has the match's entries on the left, and the netcode's tools on the right, or below them on an upright phone.
type menuSheet struct{ left, right form.Form }

func (s *menuSheet) show(env *screen.Env, m *Match, _ paint.Rect) {
	entries := m.matchEntries(env)
	title, note := m.menuHeading()
	const leastRows = 7
	const leastForTwo = 520
	ui, left, right := &env.UI, &s.left, &s.right
	matchRows := func() {
		for _, e := range entries {
			if left.Command(e.Label, e.Note) {
				m.Resume(env)
				e.Do()
			}
		}
	}
	if ui.Bounds().W < leastForTwo {
		left.Idle = false
		screen.Sheet(env, left, title, note, leastForTwo, len(entries)+toolCount, func() {
			matchRows()
			m.toolEntries(env, left)
		})
		return
	}
	area := screen.Card(env, title, note, 800, max(len(entries), leastRows))
	if ui.Key(ebiten.KeyArrowLeft, ebiten.KeyArrowRight) {
		left.Idle = !left.Idle
	}
	right.Idle = !left.Idle
	right.Run(ui, area.Column(1, 2, 20), env.ByPad, func() { m.toolEntries(env, right) })
	if !right.Idle { // the mouse may have gone there
		left.Idle = true
	}
	left.Run(ui, area.Column(0, 2, 20), env.ByPad, matchRows)
}

func (m *Match) menuHeading() (title, note string) {
	if m.Session.Venue.Solo() {
		return "Paused", ""
	}
	note = "The match goes on behind this menu."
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

// matchEntries returns the left column of the menu.
func (m *Match) matchEntries(env *screen.Env) (entries []Entry) {
	add := func(label, note string, do func()) { entries = append(entries, Entry{label, note, do}) }
	hosting := m.Session.Server != nil

	escape := "Esc"
	if env.UI.ByTouch {
		escape = ""
	}
	add("Back to the game", escape, func() {})
	if m.config.Entries != nil {
		entries = append(entries, m.config.Entries(env)...)
	}
	if m.mayHavePartner(env) && (!env.UI.ByTouch || m.hasPartner()) {
		entries = append(entries, m.partnerEntry(env))
	}
	if !hosting {
		label := "Give up my seat, and watch"
		if m.Session.Venue.Spectate {
			label = "Join the match"
		}
		add(label, "", func() { m.Rejoin(env) })
		add(cmp.Or(m.config.DownloadLabel, "Download a recording"), "", m.recorder.fetch)
	}
	entries = append(entries, m.internetEntries(env)...)
	if m.page(env) != "" {
		add("Invite guests", "link and QR code", func() { m.sheet = &inviteSheet{} })
	}
	add("Players", m.config.People.note(hosting), func() { m.sheet = &peopleSheet{} })
	add("Settings", "", func() { m.sheet = &settingsSheet{menu.SettingsSheet{Own: m.config.SettingsRows}} })
	add("How to play", KeyNote(env, controls.Help), func() { m.sheet = helpSheet{} })
	add("Leave the match", "", func() {
		if m.friends() > 0 {
			m.sheet = &leaveSheet{}
		} else {
			m.exit = env.Go.Menu
		}
	})
	return entries
}

// toolCount is how many rows toolEntries adds.
const toolCount = 6

func (m *Match) toolEntries(env *screen.Env, f *form.Form) {
	entry := func(action *controls.Action, label string) {
		if f.Command(label, KeyNote(env, action)) {
			m.do(env, action)
		}
	}
	toggle := func(action *controls.Action, on bool, turnOn, turnOff string) {
		if on {
			entry(action, turnOff)
		} else {
			entry(action, turnOn)
		}
	}
	toggle(controls.Overlay, m.Overlay.Open, "Show the netcode overlay", "Hide the netcode overlay")
	toggle(controls.Unplug, m.Session.Link.Unplugged(), "Unplug the network", "Replug the network")
	entry(controls.Freeze, "Freeze and inspect")
	entry(controls.Clip, "Save the last 30 s as a clip")
	toggle(controls.Record, m.recorder.recording(), "Start recording", "Stop recording")
	toggle(controls.FullScreen, env.Settings.FullScreen, "Full screen", "Leave full screen")
}
