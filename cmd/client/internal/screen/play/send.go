package play

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// sendInput gives the netcode this frame's input. The player has aimed by the picture on the screen, which is the last frame's.
func (p *Screen) sendInput(env *screen.Env, now time.Time, playing bool) {
	in := p.reader.Idle()
	if playing && len(p.History) > 0 {
		var asked input.Requests
		picture := input.Picture{Scene: &p.arena.Scene, Camera: p.arena.Camera, Covered: env.UI.Captured()}
		in, asked = p.reader.Read(&env.Controls, picture, now)
		p.sendRequests(env, asked)
	}
	if playing && p.live.Round.Phase == game.WarmUp && env.Pressed(input.Ready) {
		p.toggleReady(env)
	}
	if playing && p.live.Round.Phase == game.WarmUp && p.live.Round.Mode.HasTeams() && env.Pressed(input.Side) {
		p.Request(env, game.ChooseSide(game.NoTeam))
	}
	p.aim = in.Aim
	p.thrust = in.Move.Unit()
	p.Session.Client.SetInput(now, in.Pack())
}

// sendRequests sends what the player asks for even when it looks hopeless: the server decides, and says why not.
func (p *Screen) sendRequests(env *screen.Env, asked input.Requests) {
	if !p.live.Round.Mode.Harms() {
		return // there are no coins
	}
	if asked.Claim {
		var cache schema.ID
		if c := p.live.CacheInReach(); c != nil {
			cache = c.ID
		}
		p.Request(env, game.Claim(cache))
	}
	if asked.Buy {
		p.Request(env, game.Buy())
	}
	if asked.Give {
		var neighbour schema.Seat
		if other := p.live.Neighbour(game.GiveReach); other != nil {
			neighbour = other.Seat
		}
		p.Request(env, game.Give(neighbour))
	}
}

func (p *Screen) toggleReady(env *screen.Env) {
	p.Request(env, game.Ready(!p.live.Score(p.live.Seat).Ready))
}

// vote takes a choice of the next round: by its digit, by a click, or by the gamepad's left and right.
func (p *Screen) vote(env *screen.Env, choices []paint.Rect) {
	current := p.live.Score(p.live.Seat).Vote - 1 // an index into choices, or -1 before any vote
	stepped := -1
	switch {
	case slices.Contains(env.Pad.MenuKeys(), ebiten.KeyArrowRight) && len(choices) > 0:
		stepped = (current + 1) % len(choices)
	case slices.Contains(env.Pad.MenuKeys(), ebiten.KeyArrowLeft):
		stepped = current - 1
		if stepped < 0 {
			stepped = len(choices) - 1
		}
	}
	for i, box := range choices {
		typed := env.UI.Key(ebiten.KeyDigit1+ebiten.Key(i), ebiten.KeyNumpad1+ebiten.Key(i))
		if env.UI.Clicked(box) || typed || i == stepped {
			p.Request(env, game.Vote(i+1))
		}
	}
}
