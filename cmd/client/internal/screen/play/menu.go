package play

import (
	"fmt"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/form"
	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/cmd/client/internal/screen"
	"github.com/hindsight/hindsight/cmd/client/internal/words"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/overlay/paint"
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

	settings   screen.SettingsSheet
	chooser    *screen.Chooser
	players    playerList
	invitation invitation
	person     *match.Person // who has been chosen in that list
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
		words.Either(p.session.Venue.Spectate, render.SpectatorHelp, render.Help)(&ui.Canvas, area, &env.Keys, env.ByPad)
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

func (p *Screen) open(s sheet) { p.sheet, p.menu = s, &playMenu{} }

// showMenu has the match's entries on the left, and the netcode's tools on the right. It returns the next screen.
func (p *Screen) showMenu(env *screen.Env) (next screen.Screen) {
	round := p.live.Round
	count := 7 + words.Either(round.Phase == game.WarmUp, 1, 0) + words.Either(round.Mode.HasTeams(), 1, 0) + words.Either(p.page(env) != "", 1, 0)
	ui, title, note := &env.UI, "Menu", "The match goes on behind this menu."
	if p.session.Venue.Solo() {
		title, note = "Paused", ""
	} else if p.session.Venue.Hosted {
		var addresses []string
		for _, addr := range discovery.Addresses(p.session.Server.Addr()) {
			addresses = append(addresses, addr.String())
		}
		note += " Friends can join at " + strings.Join(addresses[:max(len(addresses)-1, 1)], " or ") + "." // the last is loopback
	}
	left, right, area := &p.menu.Form, &p.menu.tools, screen.Card(env, title, note, 800, count)
	if right.Idle = !left.Idle; ui.Key(ebiten.KeyArrowLeft, ebiten.KeyArrowRight) {
		left.Idle, right.Idle = right.Idle, left.Idle
	}
	wasIdle := right.Idle
	right.Run(ui, area.Column(1, 2, 20), env.ByPad, func() { p.toolEntries(env, right) })
	left.Idle = left.Idle || wasIdle && !right.Idle // the mouse has gone there
	left.Run(ui, area.Column(0, 2, 20), env.ByPad, func() { next = p.matchEntries(env, left) })
	return next
}

func (p *Screen) matchEntries(env *screen.Env, f *form.Form) (next screen.Screen) {
	next, round, seated, hosting := p, p.live.Round, !p.session.Venue.Spectate, p.session.Server != nil
	entry := func(shown bool, label, keys string, do func()) {
		if shown && f.Command(label, keys) {
			p.sheet = noSheet
			p.reader.IgnorePad()
			do()
		}
	}
	entry(true, "Back to the game", "Esc", func() {})
	entry(hosting, words.Either(round.Phase == game.WarmUp, "Start the match now", "Restart the round"), "", func() { match.Restart(p.session.Server) })
	entry(seated && round.Phase == game.WarmUp, words.Either(p.live.Score(p.live.Seat).Ready, "I am not ready", "I am ready"), env.Keys.Labels(input.Ready), func() { p.toggleReady(env.Toasts) })
	entry(seated && round.Mode.HasTeams(), "Change sides", "", func() { p.submit(game.ChooseSide(game.NoTeam), env.Toasts) })
	entry(hosting, "Mode, map and bots", "", func() { p.open(matchSheet) })
	entry(!hosting, words.Either(seated, "Give up my seat, and watch", "Join the match"), "", func() { next = p.rejoin(env) })
	entry(!hosting, "Download the last finished round", "", p.recorder.fetch)
	entry(p.page(env) != "", "Invite guests", "link and QR code", func() { p.open(inviteSheet) })
	entry(true, "Players", words.Either(hosting, "mute, move, kick or ban", "mute"), func() { p.open(playersSheet) })
	entry(true, "Settings", "", func() { p.open(settingsSheet) })
	entry(true, "How to play", env.Keys.Labels(input.Help), func() { p.sheet = helpSheet })
	entry(true, "Leave the match", "", func() {
		if p.open(leaveSheet); p.friends() == 0 {
			next = env.Go.Menu()
		}
	})
	return next
}

func (p *Screen) toolEntries(env *screen.Env, f *form.Form) {
	entry := func(label string, action input.Action) {
		if f.Command(label, env.Keys.Labels(action)) {
			p.do(env, action)
		}
	}
	entry(words.Either(p.overlay.Open, "Hide the netcode overlay", "Show the netcode overlay"), input.Overlay)
	entry(words.Either(p.session.Link.Unplugged(), "Replug the network", "Unplug the network"), input.Unplug)
	entry("Freeze and inspect", input.Freeze)
	entry("Save the last 30 s as a clip", input.Clip)
	entry(words.Either(p.recorder.recording(), "Stop recording", "Start recording"), input.Record)
	entry(words.Either(env.Settings.FullScreen, "Leave full screen", "Full screen"), input.FullScreen)
}

func (p *Screen) confirmLeaving(env *screen.Env) (next screen.Screen) {
	next, f := p, &p.menu.Form
	note := fmt.Sprintf("You are the host, so leaving ends the match for %s.", words.Either(p.friends() == 1, "the other player", fmt.Sprintf("the %d other players", p.friends())))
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
