package input

import (
	"fmt"
	"math"
	"strings"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/physics"
)

// A thumb is less exact than a mouse, so an aim that is within helpCone of a target is turned toward it by up to mostHelp.
const (
	helpCone = 8 * math.Pi / 180
	mostHelp = 3 * math.Pi / 180
)

// shortestThrow is how far a stick that barely leans throws, in metres.
const shortestThrow = 3

// aimByThumbs returns the point aimed at. used is the weapon beside the main one that is used on this frame, or nil.
func (r *Reader) aimByThumbs(thumbs *controls.Thumbs, seen Picture, used *game.Weapon) physics.Vec {
	way, aimed := thumbs.Aim()
	r.aim = thumbs.Facing().Angle()
	if used == nil && (aimed == nil || aimed == Fire) {
		r.aim += aimHelp(seen, r.aim)
		r.target = r.StickTarget(seen.Scene)
		return r.target
	}
	lean := way.Len()
	if aimed == nil { // a tap on the button
		lean = 0.5
	}
	r.target = seen.Scene.Eye.Add(physics.Heading(r.aim).Scale(shortestThrow + lean*(padReach-shortestThrow)))
	return r.target
}

// ThumbTarget returns the point that the thumbs aimed at in the last Read.
func (r *Reader) ThumbTarget() physics.Vec { return r.target }

// aimHelp returns by how much to turn an aim toward the nearest target by angle. Only what is on the screen counts, and only
// if no wall is in the way.
func aimHelp(seen Picture, aim float64) float64 {
	scene := seen.Scene
	nearest, found := helpCone, false
	for _, target := range targets(scene) {
		off := math.Remainder(target.Sub(scene.Eye).Angle()-aim, 2*math.Pi)
		drawn := seen.Camera.Area.Holds(seen.Camera.ToCanvas(target.X, target.Y))
		if drawn && math.Abs(off) < math.Abs(nearest) && scene.World.Reach(scene.Eye, target, scene.Gates) == 1 {
			nearest, found = off, true
		}
	}
	if !found {
		return 0
	}
	return min(max(nearest, -mostHelp), mostHelp)
}

// targets returns the ball in football, and otherwise the foes who are not in shadow.
func targets(scene *game.Scene) (places []physics.Vec) {
	if scene.Football != nil {
		return []physics.Vec{scene.Football.Pose.At}
	}
	team := scene.Score(scene.Seat).Team
	for _, p := range scene.Players {
		friend := p.Seat == scene.Seat || team != game.NoTeam && p.Team == team
		if !friend && !p.Shadowed {
			places = append(places, p.At)
		}
	}
	return places
}

// AmendButton shows the state of a scene on a touch control: a cooldown, or that there is nothing to do with it now.
func AmendButton(b *controls.TouchButton, scene *game.Scene) {
	me, score, round := scene.Me(), scene.Score(scene.Seat), scene.Round
	switch b.Action {
	case Coins:
		trade := TradeAtHand(scene)
		b.Hidden = !trade.Possible
		b.Label = touchLabels[trade.Action]
	case Ready:
		b.Hidden = round.Phase != game.WarmUp
		if score.Ready {
			b.Label = "Not ready"
		}
	case Side:
		b.Hidden = round.Phase != game.WarmUp || !round.Mode.HasTeams()
	case Fire:
		if !round.Mode.Harms() {
			b.Label = "Kick"
		}
	}
	if me != nil && me.Held != nil && b.Action == ActionOf(me.Held) {
		b.Label = fmt.Sprint(strings.ToUpper(me.Held.Name[:1]), me.Held.Name[1:], " ", me.Uses)
	}
	b.Wait = waitFor(b.Action, me)
}

// waitFor returns the share of an action's cooldown that is left. me is nil for a player who is dead.
func waitFor(action *controls.Action, me *game.Player) float64 {
	if me == nil {
		return 0
	}
	if action == Dash {
		return me.DashWait
	}
	for _, w := range game.Weapons() {
		if ActionOf(w) == action {
			return me.Wait(w)
		}
	}
	return 0
}
