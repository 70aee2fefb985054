package bot

import (
	"math"
	"slices"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/physics"
)

// pitch is a football scene as one side sees it.
type pitch struct {
	*game.Scene
	me          *game.Player
	ball        physics.Vec // where it will be in a moment
	own, theirs level.Goal
	allOut      bool        // everyone attacks, to break a goalless spell
	attack      physics.Vec // the way from the ball into their goal
}

func (b *Bot) playFootball(s *game.Scene, me *game.Player) game.Input {
	goals := s.World.Level.Goals
	own := slices.IndexFunc(goals, func(g level.Goal) bool { return game.Team(g.Team+1) == me.Team })
	theirs := slices.IndexFunc(goals, func(g level.Goal) bool { return game.Team(g.Team+1) != me.Team })
	if own < 0 || theirs < 0 || s.Round.Phase == game.Celebrating {
		return game.Input{Aim: b.aim}
	}
	ahead := min(s.Football.Pose.At.Dist(me.At)/14+0.12, 0.45) // seconds
	p := pitch{Scene: s, me: me, own: goals[own], theirs: goals[theirs]}
	p.ball = s.Football.Pose.At.Add(s.Football.Velocity.Scale(ahead))
	p.attack = p.theirs.Mouth().Add(p.theirs.Back.Scale(0.5)).Sub(p.ball).Unit()

	const patience = 7 * game.TickRate
	b.goalless++
	if s.Football.Protected > 0 {
		b.goalless = 0
	}
	p.allOut = b.goalless > patience

	// It takes a moment to answer a kick, and that is what beats a keeper.
	if s.Football.Velocity.Dot(p.attack) < b.ballPace-4 {
		b.lookAt = b.now + 2*b.Skill.reflexes().reaction
		b.fireAt = b.lookAt
	}
	b.ballPace = s.Football.Velocity.Dot(p.attack)
	place, charging := p.place()
	if b.now >= b.lookAt {
		b.head(s, me, place)
	}
	in := game.Input{Move: b.steer(s, me)}
	toBall := p.ball.Sub(me.At)
	in.Dash = charging && b.now >= b.lookAt && me.DashWait == 0 && toBall.Len() < 3.5 && in.Move.Dot(toBall.Unit()) > 0.9
	b.playBall(&p, &in)
	return in
}

// place returns where the bot's role takes it, and whether that is through the ball.
func (p *pitch) place() (at physics.Vec, charging bool) {
	const keeperOut, keeperReach, defenderReach = 2.0, 3.0, 13.0
	home := p.own.Mouth()
	danger, out := p.ball.Dist(home), p.ball.Sub(home).Unit()
	role := roleOf(p.Scene)
	if p.allOut {
		role = forward
	}
	switch {
	case role == keeper && danger > keeperReach:
		return home.Add(out.Scale(keeperOut)), false
	case role == defender && danger > defenderReach:
		return home.Add(out.Scale(0.4 * danger)), false
	case p.waiting():
		return p.ball.Sub(out.Scale(game.CentreCircle + 3*level.PlayerRadius)).Add(p.flank(out)), false
	case role == forward && !p.first():
		return p.ball.Sub(p.attack.Scale(4)).Add(p.flank(p.attack)), false
	case role != forward:
		return p.strike(out) // anywhere will do
	}
	return p.strike(p.attack)
}

// waiting reports whether the other side has yet to kick off.
func (p *pitch) waiting() bool { return p.Football.Protected > 0 && p.Football.KickOff != p.me.Team }

// flank returns how far to one side of a line through the ball a forward stands, so as not to crowd the first.
func (p *pitch) flank(line physics.Vec) physics.Vec {
	const apart = 4.0
	if p.first() {
		return physics.Vec{}
	}
	return line.Perp().Scale(math.Copysign(apart, line.Cross(p.me.At.Sub(p.ball))))
}

// first reports whether no other forward of the team is better placed for the ball.
func (p *pitch) first() bool {
	behind := p.ball.Sub(p.attack.Scale(2))
	return !slices.ContainsFunc(p.Players, func(other game.Player) bool {
		busy := other.Velocity.Len() > 0.5 // someone who is idle is not waited for
		nearer := other.At.Dist(behind) < p.me.At.Dist(behind)-0.5
		return other.Team == p.me.Team && busy && nearer && (p.allOut || roleOfSeat(p.Scene, other.Seat) == forward)
	})
}

// strike returns where to go to send the ball one way: through it, or else round it first.
func (p *pitch) strike(way physics.Vec) (at physics.Vec, charging bool) {
	const touching = level.FootballRadius + level.PlayerRadius
	toBall, behind := p.ball.Sub(p.me.At), p.ball.Sub(way.Scale(touching+0.6))
	lined := toBall.Unit().Dot(way)
	switch {
	case lined > 0.5 && lined < 0.97 && toBall.Len() < game.KickReach-0.5 && p.me.Reload < 0.5: // a kick is surer than a push
		return p.ball.Sub(way.Scale(2)), false
	case lined > 0.8 || p.World.Level.Clearance(behind) < level.PlayerRadius && lined > -0.2:
		contact := p.ball.Sub(way.Scale(0.7 * touching))
		return contact.Add(contact.Sub(p.me.At).Unit().Scale(2.5)), true
	case lined < 0.1:
		return behind.Add(way.Perp().Scale(math.Copysign(touching+0.6, -way.Cross(toBall)))), false
	}
	return behind, false
}

// head sets the way to a place, or as near to it as walls allow.
func (b *Bot) head(s *game.Scene, me *game.Player, to physics.Vec) {
	const nearEnough = 2.5
	if me.At.Dist(to) < 2*nearEnough || b.grid.clear(me.At, to, s.Gates) {
		b.way = append(b.way[:0], to)
	} else if b.now >= b.planAt {
		b.planAt = b.now + 15
		b.way, _ = b.grid.find(b.way[:0], me.At, s.Gates, anywhere, func(p physics.Vec) bool { return p.Dist(to) < nearEnough })
	}
}
