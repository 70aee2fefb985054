package play

import (
	"cmp"

	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/menu"
	"github.com/hindsight/hindsight/overlay/screen"
)

// This file is what the menu of a match offers.

// allEntries returns those of every page. On the page of tools the game's own come last, and elsewhere first.
func allEntries(env *screen.Env, m *Match) (entries []Entry) {
	add := func(page Page, listed ...Entry) {
		for _, e := range listed {
			e.Page = page
			entries = append(entries, e)
		}
	}
	add(ToolsPage, toolEntries(env, m)...)
	if m.config.Entries != nil {
		entries = append(entries, m.config.Entries(env)...)
	}
	entries = append(entries, m.disputes.menuEntries(env, m.History.Last(), &m.sheets)...)
	add(MatchPage, seatEntries(env, m)...)
	add(InvitePage, m.invitation.entries(env, m.History.Last(), &m.sheets)...)
	return entries
}

// seatEntries returns the entries on who plays.
func seatEntries(env *screen.Env, m *Match) (entries []Entry) {
	hosting := m.Session.Server != nil
	if m.partner.allowed(env) && (!env.UI.ByTouch || m.partner.present()) {
		entries = append(entries, m.partner.entry(env, m.History.Last()))
	}
	if !hosting {
		label := "Give up my seat, and watch"
		if m.Session.Venue.Spectate {
			label = "Join the match"
		}
		entries = append(entries, Entry{Label: label, Do: func() { m.Rejoin(env) }})
	}
	return append(entries, Entry{Label: "Players", Note: m.config.People.note(hosting), Do: func() { m.sheets.open(&peopleSheet{}) }})
}

func toolEntries(env *screen.Env, m *Match) (entries []Entry) {
	add := func(action *controls.Action, label string) {
		entries = append(entries, Entry{Label: label, Note: KeyNote(env, action), Do: func() { m.do(action) }})
	}
	toggle := func(action *controls.Action, on bool, turnOn, turnOff string) {
		if on {
			add(action, turnOff)
		} else {
			add(action, turnOn)
		}
	}
	toggle(controls.Overlay, m.Overlay.Open, "Show the netcode overlay", "Hide the netcode overlay")
	toggle(controls.Unplug, m.Session.Link.Unplugged(), "Unplug the network", "Replug the network")
	add(controls.Freeze, "Freeze and inspect")
	add(controls.Clip, "Save the last 30 s as a clip")
	toggle(controls.Record, m.recorder.recording(), "Start recording", "Stop recording")
	if m.Session.Server == nil {
		entries = append(entries, Entry{Label: cmp.Or(m.config.DownloadLabel, "Download a recording"), Do: m.recorder.fetch})
	}
	return entries
}

// lastEntries returns the rows that end the front page.
func lastEntries(env *screen.Env, m *Match) []Entry {
	settings := func() { m.sheets.open(&settingsSheet{menu.SettingsSheet{Own: m.config.SettingsRows}}) }
	leave := func() {
		if m.friends() > 0 {
			m.sheets.open(&leaveSheet{})
		} else {
			m.exit = env.Go.Menu
		}
	}
	return []Entry{
		{Label: "Settings", Do: settings},
		{Label: "How to play", Note: KeyNote(env, controls.Help), Do: func() { m.sheets.open(helpSheet{}) }},
		{Label: "Leave the match", Do: leave},
	}
}
