package art

import (
	"math"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

// This file is how a kick and a dash look and sound in football, from the press to the ball.

var (
	windUpSound = newSound("wind-up", 0.3, Note{Reed, 0, 0.16, 260, 620, 0.7, 0}, Note{Hiss, 0, 0.16, 700, 2600, 0.6, 0.08})
	kickSound   = newSound("kick", 0.5, Note{Sine, 0, 0.13, 210, 70, 1, 0}, Note{Hiss, 0, 0.04, 1800, 700, 0.5, 0})
	swishSound  = newSound("swish", 0.25, Note{Hiss, 0, 0.16, 2400, 500, 1, 0.02})
)

// drawReach marks how far the player's own kick goes, and brightens once the ball is that near.
func drawReach(p *Pen) {
	const dashes = 40
	me := p.Scene.Me()
	if me == nil {
		return
	}
	ink := paint.Bright.Fade(0.13)
	if me.At.Dist(p.Scene.Football.Pose.At) <= game.KickReach+level.FootballRadius {
		ink = paint.Bright.Fade(0.4)
	}
	at, r := p.At(me.At), p.Metres(game.KickReach)
	for i := range dashes {
		angle := 2 * math.Pi * float64(i) / dashes
		p.Line(at.Polar(angle, r), at.Polar(angle+math.Pi/dashes, r), 1.5, ink)
	}
}

func drawWindUps(p *Pen) {
	for i := range p.Scene.Players {
		player := &p.Scene.Players[i]
		if player.Kick.Left > 0 {
			drawKickWindUp(p, player)
		}
		if player.Dash.Left > 0 {
			drawDashWindUp(p, player)
		}
	}
}

// closeIn draws a ring that shrinks onto a body as a wind-up runs out.
func closeIn(p *Pen, at physics.Vec, radius, left float64, colour paint.Colour) {
	p.Glow(p.At(at), p.Metres(radius+1), colour.Fade(0.75-0.4*left))
	p.Ring(p.At(at), p.Metres(radius+0.15+0.9*left), p.Metres(0.16-0.06*left), colour)
}

// drawKickWindUp ties the player to the ball, and shows the way that it will go. For a miss it shows where the kick is aimed.
func drawKickWindUp(p *Pen, player *game.Player) {
	kick := player.Kick
	colour := p.Colour(player.Seat).Mix(paint.Bright, 0.45)
	closeIn(p, player.At, level.PlayerRadius, kick.Left, colour)
	if !kick.Connects {
		end := player.At.Add(kick.Way.Scale(game.KickReach))
		end = player.At.Lerp(end, p.Scene.World.Reach(player.At, end, p.Scene.Gates))
		p.Dashes(p.At(player.At), p.At(end), p.Metres(0.06), p.Metres(0.25), colour.Fade(0.6))
		return
	}
	ball := p.Scene.Football.Pose.At
	point := ball.Sub(kick.Way.Scale(level.FootballRadius))
	p.Line(p.At(player.At), p.At(point), p.Metres(0.05), colour.Fade(0.6))
	p.Beam(p.At(player.At), p.At(player.At.Lerp(point, 1-kick.Left)), p.Metres(0.45), colour)
	p.Disc(p.At(point), p.Metres(0.16), colour)
	from := ball.Add(kick.Way.Scale(level.FootballRadius + 0.15))
	p.Arrow(p.At(from), p.At(from.Add(kick.Way.Scale(1.8-0.9*kick.Left))), p.Metres(0.11), colour)
}

// drawDashWindUp points the way with chevrons.
func drawDashWindUp(p *Pen, player *game.Player) {
	dash := player.Dash
	colour := paint.Violet.Mix(paint.Bright, 0.35)
	closeIn(p, player.At, level.PlayerRadius, dash.Left, colour)
	for i := 1.0; i <= 3; i++ {
		tip := p.At(player.At.Add(dash.Way.Scale(0.9 + i*(0.6-0.25*dash.Left))))
		for _, side := range []float64{-1, 1} {
			p.Line(tip, tip.Polar(dash.Way.Angle()+side*2.4, p.Metres(0.45)), p.Metres(0.1), colour.Fade(1.15-0.2*i))
		}
	}
}

// drawKick draws the follow-through. On a slow link that is most of what another player sees of a kick.
func drawKick(p *Pen, e Event, age float64) {
	const lasts = 0.3 // seconds
	kick := game.KickOf(e.Event)
	left := 1 - age/lasts
	if left <= 0 {
		return
	}
	colour := p.Colour(e.Seat).Mix(paint.Bright, 0.45)
	if player := p.Scene.Player(e.Seat); player != nil {
		p.Ripple(player.At, level.PlayerRadius+0.15, 1.3, age/lasts, colour)
	}
	if !kick.Connects {
		end := kick.From.Lerp(kick.To, p.Scene.World.Reach(kick.From, kick.To, p.Scene.Gates))
		p.Beam(p.At(kick.From), p.At(end), p.Metres(0.3), colour.Fade(0.5*left))
		return
	}
	p.Beam(p.At(kick.From), p.At(kick.To), p.Metres(0.3+0.4*left), colour.Fade(left))
	p.Glow(p.At(kick.To), p.Metres(1.2), paint.Bright.Fade(left))
	p.sparks(e, kick.To, 10, 1.4, age/lasts, colour)
}

// hearKick is for one that has met nothing. The ball is heard by the kickListener, whatever strikes it.
func hearKick(ear *Ear, e *netcode.Event) {
	kick := game.KickOf(e)
	if !kick.Connects {
		ear.playFor(swishSound, e.Seat, kick.From)
	}
}

// kickListener hears each wind-up begin, and a touch in how the ball's velocity changes.
type kickListener struct {
	// Of the frame before.
	velocity physics.Vec
	winding  [schema.MaxSeat + 1]struct{ kick, dash bool }

	restUntil time.Duration
}

func (k *kickListener) listen(ear *Ear) {
	if ear.scene.Football != nil {
		k.hearWindUps(ear)
		k.hearBall(ear, ear.scene.Football)
	}
}

func (k *kickListener) hearWindUps(ear *Ear) {
	for i := range ear.scene.Players {
		p := &ear.scene.Players[i]
		was := &k.winding[p.Seat]
		kick, dash := p.Kick.Left > 0, p.Dash.Left > 0
		if ear.fresh && (kick && !was.kick || dash && !was.dash) {
			ear.playFor(windUpSound, p.Seat, p.At)
		}
		was.kick = kick
		was.dash = dash
	}
}

func (k *kickListener) hearBall(ear *Ear, ball *game.Ball) {
	const (
		hard = 2.0 // metres a second, in one frame
		rest = 150 * time.Millisecond
	)
	touched := ear.fresh && ear.scene.Round.Hold == 0 && ball.Velocity.Dist(k.velocity) > hard
	if touched && ear.frame.At >= k.restUntil {
		k.restUntil = ear.frame.At + rest
		ear.playAt(kickSound, ball.Pose.At)
	}
	k.velocity = ball.Velocity
}
