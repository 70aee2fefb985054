package play

import (
	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/play"
	"github.com/hindsight/hindsight/overlay/screen"
)

// menuEntries returns the arena's own rows of the menu.
func (p *Screen) menuEntries(env *screen.Env) (entries []play.Entry) {
	if p.lesson != nil {
		return p.lessonEntries(env)
	}
	add := func(page play.Page, label, note string, do func()) {
		entries = append(entries, play.Entry{Label: label, Note: note, Do: do, Page: page})
	}
	warmUp := p.live.Round.Phase == game.WarmUp
	seated := !p.Session.Venue.Spectate
	hosting := p.hosting()

	if hosting {
		label := "Restart the round"
		switch {
		case warmUp:
			label = "Start the match now"
		case p.live.Evening.Podium:
			label = "Start a new evening now"
		case p.live.Evening.Finished():
			label = "Go to the podium now"
		}
		add(play.MatchPage, label, "", func() { p.order(env, "restart") })
	}
	if p.Session.Venue.Hosted || hosting && p.live.Evening.Paused { // this menu pauses a solo game by itself
		label := "Pause the match"
		if p.live.Evening.Paused {
			label = "Resume the match"
		}
		add(play.FrontPage, label, play.KeyNote(env, input.Pause), func() { p.togglePause(env) })
	}
	if seated && warmUp {
		label := "I am ready"
		if p.live.Score(p.live.Seat).Ready {
			label = "I am not ready"
		}
		add(play.FrontPage, label, play.KeyNote(env, input.Ready), func() { p.toggleReady(env) })
	}
	if seated && p.live.Round.Mode.HasTeams() {
		add(play.MatchPage, "Change sides", "", func() { p.Request(env, netcode.Request{Kind: game.RequestSide}) })
	}
	if hosting {
		add(play.MatchPage, "Mode, map and bots", "", func() { p.Open(p.matchSheet(env)) })
	}
	return entries
}

func (p *Screen) showHelp(env *screen.Env, area paint.Rect) {
	if p.Session.Venue.Spectate {
		p.spectator.Help(env, area, "Spectators take no player's place. They can read the chat, but not write in it.")
	} else {
		render.HelpFor(env, area, p.live.Round.Mode)
	}
}

// people returns what the arena adds to the sheet of players.
func (p *Screen) people() play.People {
	verbs := func(hosting bool) []string {
		if hosting {
			return []string{"mute", "move"}
		}
		return []string{"mute"}
	}
	return play.People{Verbs: verbs, Describe: p.describe, Entries: p.personEntries}
}

func (p *Screen) describe(who host.Person) string {
	if p.chat.muted[who.Name] {
		return "muted"
	}
	return p.live.Score(who.Seat).Team.String()
}

func (p *Screen) personEntries(env *screen.Env, who host.Person) []play.Entry {
	muted := p.chat.muted[who.Name]
	mute := play.Entry{Label: "Mute their chat", Do: func() { p.chat.mute(env, who.Name, !muted) }}
	if muted {
		mute.Label = "Show their chat again"
	}
	if p.Session.Server == nil || !p.live.Round.Mode.HasTeams() {
		return []play.Entry{mute}
	}
	move := play.Entry{Label: "Move to the other side", Do: func() { p.order(env, "move", who.Name) }}
	return []play.Entry{mute, move}
}
