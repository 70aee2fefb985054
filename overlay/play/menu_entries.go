package play

import (
	"cmp"

	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/menu"
	"github.com/hindsight/hindsight/overlay/screen"
)

// This file is what the menu of a match offers.

// entries returns those of every page. On the page of tools the game's own come last, and elsewhere first.
func (m *Match) entries(env *screen.Env) (entries []Entry) {
	add := func(page Page, listed ...Entry) {
		for _, e := range listed {
			e.Page = page
			entries = append(entries, e)
		}
	}
	add(ToolsPage, m.toolEntries(env)...)
	if m.config.Entries != nil {
		entries = append(entries, m.config.Entries(env)...)
	}
	entries = append(entries, m.disputeEntries(env)...)
	add(MatchPage, m.seatEntries(env)...)
	add(InvitePage, m.internetEntries(env)...)
	if len(m.pages(env)) > 0 {
		add(InvitePage, Entry{Label: "Invite guests", Note: "link and QR code", Do: func() { m.sheet = &inviteSheet{} }})
	}
	return entries
}

// seatEntries returns the entries on who plays.
func (m *Match) seatEntries(env *screen.Env) (entries []Entry) {
	hosting := m.Session.Server != nil
	if m.mayHavePartner(env) && (!env.UI.ByTouch || m.hasPartner()) {
		entries = append(entries, m.partnerEntry(env))
	}
	if !hosting {
		label := "Give up my seat, and watch"
		if m.Session.Venue.Spectate {
			label = "Join the match"
		}
		entries = append(entries, Entry{Label: label, Do: func() { m.Rejoin(env) }})
	}
	return append(entries, Entry{Label: "Players", Note: m.config.People.note(hosting), Do: func() { m.sheet = &peopleSheet{} }})
}

func (m *Match) toolEntries(env *screen.Env) (entries []Entry) {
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
func (m *Match) lastEntries(env *screen.Env) []Entry {
	settings := func() { m.sheet = &settingsSheet{menu.SettingsSheet{Own: m.config.SettingsRows}} }
	leave := func() {
		if m.friends() > 0 {
			m.sheet = &leaveSheet{}
		} else {
			m.exit = env.Go.Menu
		}
	}
	return []Entry{
		{Label: "Settings", Do: settings},
		{Label: "How to play", Note: KeyNote(env, controls.Help), Do: func() { m.sheet = helpSheet{} }},
		{Label: "Leave the match", Do: leave},
	}
}
