package game

import (
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// Hook is a grappling hook. It flies, catches and pulls in the shared step, so all of that is predicted. Only the wound that it
// gives a player is the rules'.
var Hook = &Weapon{
	Name:  "hook",
	Title: "Pulls on walls, crates and players",

	replaces: Grenade,
	uses:     6,
	cooldown: hookFlightTicks + hookPullTicks + 3, // so that a seat has one hook at a time
	rules:    hook{},
}

// HookReach is how far a hook flies, in metres.
const HookReach = hookSpeed * hookFlightTicks / TickRate

const (
	hookSpeed       = 36.0 // metres a second
	hookFlightTicks = 21
	hookPullTicks   = 54
	hookForce       = 45.0 // newtons, at each end of the line
	hookDamage      = 20

	hookGrip  = 0.3 // metres by which a hook may pass a player, and still catch them
	hookSlack = 1.5 // a line that is shorter lets go
)

type hookState struct {
	typed.Particle `net:"min=-4,max=123.998,speed=40"`
	Flying         int32     `net:"timer"`
	Pulling        int32     `net:"timer"`
	Caught         typed.Ref // a body; zero for a wall, or while it flies
}

var (
	hookKind                   *typed.Entities[hookState]
	hookThrownEvent, biteEvent eventKind[place]
)

type hook struct{ plainWeapon }

func (hook) declare(def *definition) {
	hookKind = declareProjectile[hookState](def, Hook, "hook",
		typed.Max("flying", hookFlightTicks), typed.Max("pulling", hookPullTicks), typed.Coasts(0, 0))
	hookThrownEvent = declareEvent[place](def, "hook_thrown")
	biteEvent = declareEvent[place](def, "hook_caught")
}

func (hook) use(_ *World, step *netcode.Step, player *schema.Entity, in command) (refusal string) {
	if step.Find(hookKind.ID(player.Owner)) != nil {
		return RefusedCooldown
	}
	from := rigid.At(player)
	thrown := hookState{Particle: typed.ParticleAt(from), Flying: hookFlightTicks}
	thrown.SetVelocity(in.heading(from).Scale(hookSpeed))
	id, _ := hookKind.Spawn(step, player.Owner, thrown)
	hookThrownEvent.Emit(step, netcode.Event{Seat: player.Owner, Subject: id}, place{from})
	return ""
}

func (h hook) move(w *World, step *netcode.Step) {
	for e, line := range hookKind.All(step.State) {
		thrower := step.State.Find(PlayerKind.ID(e.Owner))
		holds := thrower != nil
		if holds && line.Pulling > 0 {
			holds = h.pull(w, step, e, thrower)
		} else if holds {
			holds = h.fly(w, step, e, thrower)
		}
		if !holds {
			step.Remove(e.ID)
		}
	}
}

// fly moves a hook that has caught nothing yet, and reports whether it is still out.
func (h hook) fly(w *World, step *netcode.Step, e, thrower *schema.Entity) bool {
	line := hookKind.Of(e)
	start := line.At()
	impact := w.bodies.Sweep(step.State, e, physics.Flight{}, func(body *schema.Entity) rigid.Response {
		if PlayerKind.Of(body) != nil {
			return rigid.Pass // see grip
		}
		return rigid.Stop
	})
	countDown(&line.Flying)
	caught := h.grip(w, step.State, e, start)
	if caught == 0 && impact.Body != nil {
		caught = schema.ID(impact.Body.ID)
	}
	bites := caught != 0 || impact.Wall
	if !bites && line.Flying > 0 {
		return true
	}
	step.Hit(e.ID, caught, netcode.Point(rigid.At(thrower)), netcode.Point(line.At()))
	if bites {
		*line = hookState{Particle: typed.ParticleAt(line.At()), Pulling: hookPullTicks, Caught: typed.Ref(caught)}
		expose(step.State.Find(caught))
		biteEvent.Emit(step, netcode.Event{Seat: e.Owner, Subject: e.ID}, place{line.At()})
	}
	return bites
}

// grip returns the first foe whom a hook has passed close by on its way from a point, or zero.
func (hook) grip(w *World, state *schema.State, e *schema.Entity, start physics.Vec) (caught schema.ID) {
	nearest := HookReach
	for player, body := range PlayerKind.All(state) {
		at := body.At()
		passes := at.DistToSegment(start, rigid.At(e)) <= level.PlayerRadius+hookGrip
		ahead := at.Sub(start).Dot(rigid.At(e).Sub(start)) >= 0
		if !passes || !ahead || at.Dist(start) >= nearest || onOneSide(state, player.Owner, e.Owner) {
			continue
		}
		if w.Reach(start, at, w.shutGates(state)) == 1 {
			caught = player.ID
			nearest = at.Dist(start)
		}
	}
	return caught
}

// onOneSide reports whether two seats are the same, or in one team.
func onOneSide(state *schema.State, one, other schema.Seat) bool {
	a, b := scoreKind.For(state, one), scoreKind.For(state, other)
	return one == other || a != nil && b != nil && a.Team != NoTeam && a.Team == b.Team
}

// expose shows everyone a player at an end of a line. All see the hook, and each end needs the other to predict the pull.
// It does nothing for any other entity.
func expose(e *schema.Entity) {
	if body := PlayerKind.Of(e); body != nil {
		body.Revealed = revealTicks
	}
}

// dashesNow reports whether an entity is a player who has dashed on this tick.
func dashesNow(e *schema.Entity) bool {
	body := PlayerKind.Of(e)
	return body != nil && body.Dashing == dashTicks
}

// pull draws the two ends of a line together, and reports whether it still holds. A dash at either end breaks it.
func (hook) pull(w *World, step *netcode.Step, e, thrower *schema.Entity) bool {
	line := hookKind.Of(e)
	step.Touch(e.ID, thrower.ID)
	caught := step.State.Find(line.Caught.ID())
	if line.Caught != 0 {
		if caught == nil {
			return false
		}
		step.Touch(e.ID, caught.ID)
		line.SetAt(rigid.At(caught))
	}
	from, to := rigid.At(thrower), line.At()
	taut := from.Dist(to) > hookSlack && from.Dist(to) < 2*HookReach // what has been put back on the map is further
	if !taut || dashesNow(thrower) || dashesNow(caught) || w.Reach(from, to, w.shutGates(step.State)) < 1 {
		return false
	}
	impulse := to.Sub(from).Unit().Scale(hookForce / TickRate)
	w.bodies.Push(thrower, impulse)
	expose(thrower)
	if caught != nil {
		w.bodies.Push(caught, impulse.Scale(-1))
		expose(caught)
	}
	countDown(&line.Pulling)
	return line.Pulling > 0
}

// hookLeeway returns how much further than by thrust a seat's hook may take its player off their course within the fog's horizon.
func hookLeeway(state *schema.State, seat schema.Seat) float64 {
	if hookKind.For(state, seat) == nil {
		return 0
	}
	return horizonThrust * hookForce / thrust
}

func (hook) apply(c *combat, v *netcode.Verdict) {
	if !v.Impact {
		return
	}
	line := hookKind.Get(c.state, v.Projectile)
	v.Trace.Walled = line != nil && line.Caught == 0
	c.scorch(v, hookDamage, Hook)
}

func (hook) show(p *Projectile) {
	drawn, _ := hookKind.Read(p.Item)
	p.Velocity = drawn.Velocity()
	p.Fuse = float64(drawn.Pulling) / hookPullTicks
	p.Caught = drawn.Caught.ID()
}

// advise has a bot throw at a foe now and then, and at a wall that lies far ahead on its way.
func (hook) advise(s Situation) (target physics.Vec, use bool) {
	const nearest, furthest, shortestRide = 4.0, HookReach - 2, 6.0
	if s.Foe != nil {
		distance := s.Foe.At.Dist(s.Me.At)
		target = s.Foe.At.Add(s.Foe.Velocity.Scale(distance / hookSpeed)).Add(s.Scatter.Scale(0.5))
		return target, distance > nearest && distance < furthest && s.canHit(target) && s.Rand.IntN(6) == 0
	}
	target = s.Me.At.Add(s.Way.Unit().Scale(HookReach))
	ride := HookReach * s.Scene.World.Reach(s.Me.At, target, s.Scene.Gates)
	return target, ride > shortestRide && ride < furthest
}
