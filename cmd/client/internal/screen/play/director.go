package play

import (
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/play"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/physics"
)

// newSpectator returns the camera of someone who watches, with the arena's keys and its director.
func (p *Screen) newSpectator() play.Spectator {
	keys := play.SpectatorKeys{Next: input.Fire, Previous: input.AltFire, Auto: input.Dash, AsSeen: input.Coins, Join: input.Ready}
	return play.Spectator{Keys: keys, Locate: p.arena.LastSeen, Direct: p.direct}
}

func (p *Screen) spectate(env *screen.Env, attending bool) {
	if p.spectator.Focus.Zoom == 0 {
		p.spectator.Start(env, render.Bounds(p.world.Level), 1.35)
	}
	if attending && !p.rerun.running() {
		p.spectator.Steer(env, p.Match, p.arena.Camera)
	}
	p.spectator.Follow(p.Match)
}

// direct looks at what the mode is about, such as its ball, or else at a player.
func (p *Screen) direct(on schema.Seat) (next schema.Seat, place physics.Vec, known bool) {
	next = p.choosePlayer(on)
	place, known = art.Subject(&p.live)
	if !known {
		place, known = p.arena.LastSeen(next)
	}
	return next, place, known
}

// choosePlayer follows the mode's star. Without one it stays with a player for a while, and then goes to whoever has last
// hit someone.
func (p *Screen) choosePlayer(seat schema.Seat) schema.Seat {
	const leastStay = 4 * time.Second
	scene := &p.live
	if len(scene.Players) == 0 {
		return seat
	}
	if star := art.OfMode(scene.Round.Mode).Star; star != nil && star(scene) != 0 {
		p.chosenAt = p.History.Last().At
		return star(scene)
	}
	if scene.Player(seat) == nil {
		seat = scene.Players[0].Seat
	} else if p.History.Last().At-p.chosenAt < leastStay {
		return seat
	}
	for e, frame := range p.History.Events(time.Second) {
		hit := (e.Kind == game.EventBeam || e.Kind == game.EventScorched) && game.VictimOf(e) != 0
		if hit && scene.Player(e.Seat) != nil {
			seat = e.Seat
			p.chosenAt = frame.At
		}
	}
	return seat
}
