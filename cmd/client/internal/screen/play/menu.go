package play

import (
	"fmt"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/chooser"
	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/menu"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// sheet is what lies over the match.
type sheet uint8

const (
	noSheet sheet = iota
	menuSheet
	helpSheet
	leaveSheet
	settingsSheet
	matchSheet
	playersSheet
	inviteSheet
)

// playMenu is the state of the Esc menu, or of a sheet that it leads to.
type playMenu struct {
	form.Form
	tools    form.Form
	quitting bool // the window was closed, rather than the match left

	settings   menu.SettingsSheet
	chooser    *chooser.Chooser
	players    playerList
	invitation invitation
	person     *host.Person // who has been chosen among the players
}

// showSheet shows whatever lies over the match, and returns the next screen.
func (p *Screen) showSheet(env *screen.Env, area paint.Rect) screen.Screen {
	ui := &env.UI
	if p.sheet == noSheet {
		return p
	}
	ui.Claim(ui.Bounds())
	ui.Layer()
	ui.Fill(ui.Bounds(), 0, paint.Night.Fade(0.5))
	switch p.sheet {
	case helpSheet:
		if p.session.Venue.Spectate {
			render.SpectatorHelp(&ui.Canvas, area, &env.Keys, env.ByPad)
		} else {
			render.Help(&ui.Canvas, area, &env.Keys, env.ByPad)
		}
		if ui.Clicked(ui.Bounds()) {
			p.sheet = noSheet
		}
	case leaveSheet:
		return p.confirmLeaving(env)
	case settingsSheet:
		if p.menu.settings.Update(env) {
			p.open(menuSheet)
		}
	case matchSheet:
		p.showMatch(env)
	case playersSheet:
		p.showPlayers(env)
	case inviteSheet:
		p.showInvitation(env)
	default:
		return p.showMenu(env)
	}
	return p
}

func (p *Screen) open(s sheet) {
	p.sheet = s
	p.menu = &playMenu{settings: menu.SettingsSheet{Own: prefs.Rows()}}
}

// showMenu has the match's entries on the left, and the netcode's tools on the right. It returns the next screen.
func (p *Screen) showMenu(env *screen.Env) (next screen.Screen) {
	next = p
	entries := p.matchEntries(env, func(s screen.Screen) { next = s })
	title, note := p.menuHeading()
	const leastRows = 7
	area := screen.Card(env, title, note, 800, max(len(entries), leastRows))

	ui, left, right := &env.UI, &p.menu.Form, &p.menu.tools
	if ui.Key(ebiten.KeyArrowLeft, ebiten.KeyArrowRight) {
		left.Idle = !left.Idle
	}
	right.Idle = !left.Idle
	right.Run(ui, area.Column(1, 2, 20), env.ByPad, func() { p.toolEntries(env, right) })
	if !right.Idle { // the mouse may have gone there
		left.Idle = true
	}
	left.Run(ui, area.Column(0, 2, 20), env.ByPad, func() {
		for _, e := range entries {
			if left.Command(e.label, e.note) {
				p.sheet = noSheet
				p.reader.IgnorePad()
				e.do()
			}
		}
	})
	return next
}

func (p *Screen) menuHeading() (title, note string) {
	if p.session.Venue.Solo() {
		return "Paused", ""
	}
	note = "The match goes on behind this menu."
	if p.session.Venue.Hosted {
		var addresses []string
		for _, addr := range discovery.Addresses(p.session.Server.Addr()) {
			addresses = append(addresses, addr.String())
		}
		note += " Friends can join at " + strings.Join(withoutLoopback(addresses), " or ") + "."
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

// menuEntry is a row of a menu.
type menuEntry struct {
	label, note string
	do          func()
}

// matchEntries returns the left column of the menu. An entry that leaves the match gives the next screen to leaveFor.
func (p *Screen) matchEntries(env *screen.Env, leaveFor func(screen.Screen)) (entries []menuEntry) {
	add := func(label, note string, do func()) { entries = append(entries, menuEntry{label, note, do}) }
	warmUp := p.live.Round.Phase == game.WarmUp
	seated := !p.session.Venue.Spectate
	hosting := p.session.Server != nil

	add("Back to the game", "Esc", func() {})
	if hosting {
		label := "Restart the round"
		if warmUp {
			label = "Start the match now"
		}
		add(label, "", func() { p.order(env, "restart") })
	}
	if seated && warmUp {
		label := "I am ready"
		if p.live.Score(p.live.Seat).Ready {
			label = "I am not ready"
		}
		add(label, env.Keys.Labels(input.Ready), func() { p.toggleReady(env.Toasts) })
	}
	if seated && p.live.Round.Mode.HasTeams() {
		add("Change sides", "", func() { p.submit(netcode.Request{Kind: game.RequestSide}, env.Toasts) })
	}
	playersNote := "mute"
	if hosting {
		playersNote = "mute, move, kick or ban"
		add("Mode, map and bots", "", func() { p.open(matchSheet) })
	} else {
		label := "Join the match"
		if seated {
			label = "Give up my seat, and watch"
		}
		add(label, "", func() { leaveFor(p.rejoin(env)) })
		add("Download the last finished round", "", p.recorder.fetch)
	}
	if p.page(env) != "" {
		add("Invite guests", "link and QR code", func() { p.open(inviteSheet) })
	}
	add("Players", playersNote, func() { p.open(playersSheet) })
	add("Settings", "", func() { p.open(settingsSheet) })
	add("How to play", env.Keys.Labels(controls.Help), func() { p.sheet = helpSheet })
	add("Leave the match", "", func() {
		p.open(leaveSheet)
		if p.friends() == 0 {
			leaveFor(env.Go.Menu())
		}
	})
	return entries
}

func (p *Screen) toolEntries(env *screen.Env, f *form.Form) {
	entry := func(action *controls.Action, label string) {
		if f.Command(label, env.Keys.Labels(action)) {
			p.do(env, action)
		}
	}
	toggle := func(action *controls.Action, on bool, turnOn, turnOff string) {
		if on {
			entry(action, turnOff)
		} else {
			entry(action, turnOn)
		}
	}
	toggle(controls.Overlay, p.overlay.Open, "Show the netcode overlay", "Hide the netcode overlay")
	toggle(controls.Unplug, p.session.Link.Unplugged(), "Unplug the network", "Replug the network")
	entry(controls.Freeze, "Freeze and inspect")
	entry(controls.Clip, "Save the last 30 s as a clip")
	toggle(controls.Record, p.recorder.recording(), "Start recording", "Stop recording")
	toggle(controls.FullScreen, env.Settings.FullScreen, "Full screen", "Leave full screen")
}

func (p *Screen) confirmLeaving(env *screen.Env) (next screen.Screen) {
	next = p
	f := &p.menu.Form
	others := "the other player"
	if p.friends() != 1 {
		others = fmt.Sprintf("the %d other players", p.friends())
	}
	note := "You are the host, so leaving ends the match for " + others + "."
	screen.Sheet(env, f, "End the match for everyone?", note, 440, 2, func() {
		if f.Button("Keep playing") {
			p.sheet = noSheet
		}
		if f.Button("End the match") {
			next = env.Go.Menu()
			if p.menu.quitting {
				next = nil
			}
		}
	})
	return next
}

// friends returns how many other people are in a match that this process hosts.
func (p *Screen) friends() (n int) {
	f := p.history.Last()
	for _, who := range f.Players {
		if p.session.Venue.Hosted && !who.Bot && who.Seat != f.Status.Seat {
			n++
		}
	}
	return n
}
