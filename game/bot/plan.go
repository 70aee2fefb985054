package bot

import (
	"math"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/physics"
)

// How many cells a search may visit.
const (
	nearby   = 250
	around   = 900
	further  = 2500
	anywhere = math.MaxInt
)

const (
	lowHealth = 40
	lowAmmo   = 3
	duelRange = 8.5 // metres
	// A bot that wants to be nearer to its foe than chargeRange goes straight for them.
	chargeRange = 2.0
)

// plan chooses where to go next: the first of its wishes that there is a way to.
func (b *Bot) plan(s *game.Scene, me, foe *game.Player) {
	b.planAt = b.now + 25 + b.rand.IntN(25)
	b.hurrying = false
	if b.planForFlags(s, me, foe) {
		return
	}
	goTo := func(limit int, goal func(physics.Vec) bool) bool { return b.goTo(s, me, limit, goal) }
	fetch := func(limit int, places []physics.Vec) bool { return b.fetch(s, me, limit, places) }
	hidden := func(p physics.Vec) bool { return !s.World.InSight(foe.At, p, level.PlayerRadius+0.3, s.Gates) }
	atHome := func(p physics.Vec) bool { return inOwnHalf(s, me.Team, p) }
	guarding := roleOf(s) != forward

	switch {
	case me.Ammo == 0 && fetch(anywhere, pickups(s, false)):
	case me.Health <= lowHealth && fetch(around, pickups(s, true)):
	case foe != nil && b.wantsCover(me) && goTo(nearby, hidden):
	case fetch(nearby, caches(s)):
	case fetch(around, racks(s, me)):
	case guarding && !atHome(me.At) && goTo(anywhere, atHome):
	case foe != nil && goTo(around, b.duelling(s, me, foe)):
		b.roam, b.roamEnds = foe.At, b.now+3*game.TickRate // where to look if they get away
	case me.Ammo <= lowAmmo && fetch(anywhere, pickups(s, false)):
	case me.Health < game.MaxHealth && fetch(around, pickups(s, true)):
	case fetch(around, caches(s)):
	case !guarding && fetch(further, racks(s, me)):
	default:
		if b.now >= b.roamEnds || b.roam.Dist(me.At) < 1.5 {
			b.roam, b.roamEnds = b.somewhere(s, me, guarding), b.now+6*game.TickRate
		}
		if !fetch(anywhere, []physics.Vec{b.roam}) {
			b.roamEnds, b.planAt = 0, b.now+5
		}
	}
}

// goTo takes the way to the nearest place that satisfies a goal, and reports whether a search of so many cells has found one.
func (b *Bot) goTo(s *game.Scene, me *game.Player, limit int, goal func(physics.Vec) bool) (found bool) {
	b.way, found = b.grid.find(b.way[:0], me.At, s.Gates, limit, goal)
	return found
}

// fetch is goTo for the nearest of some places.
func (b *Bot) fetch(s *game.Scene, me *game.Player, limit int, places []physics.Vec) bool {
	return len(places) > 0 && b.goTo(s, me, limit, func(p physics.Vec) bool { return near(p, places) })
}

// wantsCover reports whether the bot would rather hide than fight: always without ammunition, and at times while it reloads.
func (b *Bot) wantsCover(me *game.Player) bool {
	if me.Held != nil && me.Held.Range > 0 && me.Health > lowHealth { // a weapon for close range is no use in hiding
		return false
	}
	if me.Ammo == 0 || me.Health <= lowHealth && me.Reload > 0 {
		return true
	}
	return me.Reload > 0.5 && b.rand.IntN(3) == 0
}

// duelling accepts places to one side of the bot, from which it can fire on the foe at a good distance.
func (b *Bot) duelling(s *game.Scene, me, foe *game.Player) func(physics.Vec) bool {
	distance := fightingRange(me)
	if distance < chargeRange {
		return func(p physics.Vec) bool { return p.Dist(foe.At) < distance }
	}
	side := foe.At.Sub(me.At).Unit().Perp().Scale(float64(2*b.rand.IntN(2) - 1))
	return func(p physics.Vec) bool {
		return p.Sub(me.At).Dot(side) > 2 && math.Abs(p.Dist(foe.At)-distance) < 2.5 && s.World.Reach(p, foe.At, s.Gates) == 1
	}
}

// somewhere returns a place to roam to. In a team, a guard keeps to its own half, and the rest go for the other.
func (b *Bot) somewhere(s *game.Scene, me *game.Player, guarding bool) (at physics.Vec) {
	l := s.World.Level
	if len(l.Switches) > 0 && b.rand.IntN(4) == 0 && !guarding {
		return l.Switches[b.rand.IntN(len(l.Switches))].At
	}
	for range 8 {
		at = physics.Vec{X: b.rand.Float64() * l.Size.X, Y: b.rand.Float64() * l.Size.Y}
		if me.Team == game.NoTeam || inOwnHalf(s, me.Team, at) == guarding {
			break
		}
	}
	return at
}

func near(p physics.Vec, places []physics.Vec) bool {
	for _, place := range places {
		if d := p.Sub(place); d.Dot(d) < cellSize*cellSize*1.2 {
			return true
		}
	}
	return false
}

func pickups(s *game.Scene, health bool) (places []physics.Vec) {
	for i, p := range s.World.Level.Pickups {
		if p.Health == health && s.Waits[i] <= 1 {
			places = append(places, p.At)
		}
	}
	return places
}

func caches(s *game.Scene) (places []physics.Vec) {
	for _, c := range s.Caches {
		if c.Keeper == 0 || c.Keeper == s.Seat {
			places = append(places, c.At)
		}
	}
	return places
}
