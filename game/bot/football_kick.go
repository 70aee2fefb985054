package bot

import (
	"math"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/physics"
)

// This file is when, and which way, a bot kicks.

// playBall kicks when that sends the ball toward their goal, and blasts one that is stuck.
func (b *Bot) playBall(p *pitch, in *game.Input) {
	const furthestThrow, patience, unsteady = 12.0, 2 * game.TickRate, 0.04 // the last is metres, on the ball
	r, ball := b.Skill.reflexes(), p.Football
	toBall := ball.Pose.At.Sub(p.me.At)
	off := math.Remainder(toBall.Angle()-b.aim, 2*math.Pi)
	b.aim += min(max(off, -r.turnRate), r.turnRate)
	b.stuck++
	if ball.Velocity.Len() > 1.5 || ball.Protected > 0 {
		b.stuck = 0
	}
	point, hasChance := p.chance(b.stuck > patience/4)
	in.Aim = b.aim
	in.Target = point.Add(b.scatter.Scale(unsteady))
	switch {
	case p.waiting():
	case !hasChance:
		b.fireAt = max(b.fireAt, b.now+r.reaction/4) // it takes a moment to see the next chance
		if b.stuck > patience && toBall.Len() < furthestThrow && toBall.Dot(p.attack) > 0 {
			in.Use = readyToShove(p.me)
		}
	case b.now >= b.fireAt && p.me.Reload == 0 && math.Abs(off) <= r.turnRate:
		in.Fire = true
		b.prepareShot()
		b.fireAt = b.now + r.reaction
	}
}

// chance returns the point of the ball to kick, and whether the bot can do so to any purpose. One who is desperate kicks
// even at someone who stands in the way.
func (p *pitch) chance(desperate bool) (point physics.Vec, ok bool) {
	const clearFor, ownThird = 3.0, 14.0 // metres
	ball := p.Football
	at := ball.Pose.At
	way := p.opening(at.Add(ball.Velocity.Scale(float64(game.WindUpTicks) / game.TickRate)))
	// The kick must also cancel what the ball has of a sideways speed.
	side := min(max(-ball.Velocity.Dot(way.Perp())/game.KickSpeed, -1), 1)
	push := way.Scale(math.Sqrt(1 - side*side)).Add(way.Perp().Scale(side))
	point = at.Sub(push.Scale(level.FootballRadius))

	// A ball that is coming fast is beyond anyone's aim, and near their own goal any that is coming: or no attack would get through.
	tooFast := 3.0
	if at.Dist(p.own.Mouth()) < ownThird {
		tooFast = 0.5
	}
	coming := -ball.Velocity.Dot(way) > tooFast
	wrongSide := point.Sub(p.me.At).Unit().Dot(push) < 0.15
	inReach := at.Dist(p.me.At) < game.KickReach && p.World.Reach(p.me.At, point, p.Gates) == 1
	blocked := !desperate && ball.Protected == 0 && p.room(at, at.Add(way.Scale(clearFor))) < 2*level.PlayerRadius
	return point, inReach && !coming && !wrongSide && !blocked
}

// readyToShove returns a weapon that the player could free the ball with now, or nil.
func readyToShove(me *game.Player) *game.Weapon {
	for _, weapon := range game.Weapons() {
		if weapon.Shoves && me.Ready(weapon) {
			return weapon
		}
	}
	return nil
}

// opening returns the way from the ball to the part of their goal that is least guarded.
func (p *pitch) opening(from physics.Vec) (way physics.Vec) {
	best := -1.0
	for _, share := range []float64{0.5, 0.34, 0.66, 0.2, 0.8} {
		to := p.theirs.Posts[0].Lerp(p.theirs.Posts[1], share)
		if room := p.room(from, to); room > best+0.1 {
			way, best = to.Sub(from).Unit(), room
		}
	}
	return way
}

// room returns how near the nearest other player is to a line.
func (p *pitch) room(from, to physics.Vec) float64 {
	room := 3.0
	for i := range p.Players {
		if other := &p.Players[i]; other != p.me && other.At.Sub(from).Dot(to.Sub(from)) > 0 {
			room = min(room, other.At.DistToSegment(from, to))
		}
	}
	return room
}
