package bot

import (
	"math"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// This file is how a bot plays capture the flag. It aims and fires as in any fight: only where it goes is different.

// job is what a bot does about the flags. It follows from the scene, so bots need not confer.
type job uint8

const (
	attack job = iota // go for their flag, at its base or where it lies
	defend            // stay near our flag
	carry             // bring theirs home
	escort            // stay with whoever of us has theirs
	chase             // go after whoever has ours, or to where it lies
)

// In metres.
const (
	guardRange  = 9.0 // from its base, that a defender roams
	escortRange = 4.0
	closeBy     = 14.0 // a flag that is so near is worth more than the bot's usual job
)

func jobOf(s *game.Scene, me *game.Player, ours, theirs *game.Flag) job {
	guards := roleOf(s) != forward
	toOurs, toTheirs := me.At.Dist(ours.At), me.At.Dist(theirs.At)
	switch {
	case theirs.Carrier == me.Seat:
		return carry
	case theirs.Carrier == 0 && toTheirs < min(closeBy, toOurs):
		return attack
	case !ours.AtBase() && (guards || theirs.Carrier != 0 || toOurs < closeBy):
		return chase
	case guards:
		return defend
	case theirs.Carrier != 0:
		return escort
	}
	return attack
}

// planForFlags is plan for a scene that has them. It reports false if it has found nowhere to go.
func (b *Bot) planForFlags(s *game.Scene, me, foe *game.Player) bool {
	ours, theirs := s.Flag(me.Team), s.Flag(game.Orange+game.Blue-me.Team)
	if ours == nil || theirs == nil {
		return false
	}
	fetch := func(limit int, places ...physics.Vec) bool { return b.fetch(s, me, limit, places) }
	task := jobOf(s, me, ours, theirs)
	b.hurrying = task == carry || task == chase
	switch {
	case task == carry:
		return b.planToCarry(s, me, foe, ours)
	case task == chase && ours.Carrier == 0:
		return fetch(anywhere, ours.At)
	case task == attack && me.At.Dist(theirs.At) < closeBy:
		return fetch(anywhere, theirs.At)
	case me.Ammo == 0 && fetch(anywhere, pickups(s, false)...):
	case me.Ammo <= lowAmmo && fetch(around, pickups(s, false)...):
	case me.Health <= lowHealth && fetch(around, pickups(s, true)...):
	case task == chase:
		return fetch(anywhere, ahead(s, ours)) || fetch(anywhere, ours.At)
	case fetch(nearby, racks(s, me)...):
	case task == escort:
		return b.planToEscort(s, me, foe, theirs)
	case task == defend:
		return b.planToDefend(s, me, foe, ours)
	default:
		return b.planToAttack(s, me, ours, theirs)
	}
	return true
}

// ahead returns where a flag's carrier will soon be, if they keep their course.
func ahead(s *game.Scene, flag *game.Flag) physics.Vec {
	carrier := s.Player(flag.Carrier)
	if carrier == nil {
		return flag.At
	}
	far := carrier.At.Add(carrier.Velocity.Scale(0.8))
	return carrier.At.Lerp(far, 0.8*s.World.Reach(carrier.At, far, s.Gates))
}

// planToCarry runs for the base. While that is empty, the bot keeps alive near it.
func (b *Bot) planToCarry(s *game.Scene, me, foe *game.Player, ours *game.Flag) bool {
	fetch := func(limit int, places ...physics.Vec) bool { return b.fetch(s, me, limit, places) }
	switch {
	case ours.Carrier == 0 && !ours.AtBase() && me.At.Dist(ours.At) < 2*closeBy:
		return fetch(anywhere, ours.At)
	case me.Health <= lowHealth && me.At.Dist(ours.Base) > closeBy && fetch(nearby, pickups(s, true)...):
	case ours.AtBase() || me.At.Dist(ours.Base) > closeBy:
		return fetch(anywhere, ours.Base)
	case me.Ammo <= lowAmmo && fetch(around, pickups(s, false)...):
	case foe != nil && b.goTo(s, me, around, b.duelling(s, me, foe)):
	default:
		return fetch(anywhere, ours.Base)
	}
	return true
}

// planToEscort keeps beside the carrier and out of their way, and turns on whoever comes after them.
func (b *Bot) planToEscort(s *game.Scene, me, foe *game.Player, theirs *game.Flag) bool {
	if foe != nil && foe.At.Dist(theirs.At) < closeBy && b.goTo(s, me, around, b.duelling(s, me, foe)) {
		return true
	}
	next := ahead(s, theirs)
	return b.goTo(s, me, anywhere, func(p physics.Vec) bool {
		return math.Abs(p.Dist(next)-escortRange) < 1 && p.Dist(theirs.At) > escortRange/2
	})
}

func (b *Bot) planToDefend(s *game.Scene, me, foe *game.Player, ours *game.Flag) bool {
	if foe != nil && foe.At.Dist(ours.Base) < 2*guardRange && b.goTo(s, me, around, b.duelling(s, me, foe)) {
		return true
	}
	if b.fetch(s, me, nearby, caches(s)) {
		return true
	}
	if b.now >= b.roamEnds || b.roam.Dist(me.At) < 1.5 || b.roam.Dist(ours.Base) > guardRange {
		post := ours.Base.Add(physics.Heading(2 * math.Pi * b.rand.Float64()).Scale(guardRange))
		b.roam = ours.Base.Lerp(post, 0.7*s.World.Reach(ours.Base, post, s.Gates))
		b.roamEnds = b.now + 4*game.TickRate
	}
	return b.fetch(s, me, anywhere, []physics.Vec{b.roam}) || b.fetch(s, me, anywhere, []physics.Vec{ours.Base})
}

// planToAttack crosses the middle of the map at a place that it picks for each life, so that attacks come by every way.
func (b *Bot) planToAttack(s *game.Scene, me *game.Player, ours, theirs *game.Flag) bool {
	const slack = 4.0
	middle, along := ours.Base.Lerp(theirs.Base, 0.5), theirs.Base.Sub(ours.Base).Unit()
	if b.roamEnds == 0 { // a new life
		b.roamEnds = b.now
		b.lane = b.rand.Float64() - 0.5
	}
	size := s.World.Level.Size
	crossing := middle.Add(along.Perp().Scale(b.lane * min(size.X, size.Y)))
	farToGo := me.At.Sub(middle).Dot(along) < -2*slack
	if theirs.AtBase() && farToGo && b.goTo(s, me, anywhere, func(p physics.Vec) bool { return p.Dist(crossing) < slack }) {
		return true
	}
	return b.fetch(s, me, anywhere, []physics.Vec{theirs.At})
}

type flagPlace struct {
	carrier schema.Seat
	atBase  bool
}

// flagsMoved reports whether a flag has been taken, dropped or put back since the last call.
func (b *Bot) flagsMoved(s *game.Scene) bool {
	before := b.flags
	for i, flag := range s.Flags {
		b.flags[i] = flagPlace{flag.Carrier, flag.AtBase()}
	}
	return b.flags != before
}
