package game

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// Grenade flies, bounces and shoves in the shared step, so all of that is predicted. Only its damage is the rules'.
var Grenade = &Weapon{
	Name:   "grenade",
	Title:  "Throw a grenade",
	Keys:   []string{"MouseRight", "Q"},
	Pad:    []string{"LT"},
	Shoves: true,

	cooldown:    4 * TickRate, // longer than the fuse, so a seat has one grenade at a time
	awards:      []award{{number: 5, title: "Demolition", detail: "%d caught in blasts", least: 1, of: blasts.count}},
	rules:       grenade{},
	triggerName: "throw",
	waitName:    "throw_wait",
}

// BlastRadius is how far a grenade reaches, in metres.
const BlastRadius = 3.4

const (
	fuseTicks = 66
	// throwCarry is how many seconds' worth of its first speed a grenade covers before it goes off.
	throwCarry = 0.66

	// At the middle of a blast. At its edge each is a third of that.
	blastDamage = 60
	blastPush   = 13.0 // newton-seconds

	blasts feat = "Blasts"
)

type grenadeState struct {
	sliding
	Fuse int32 `net:"timer"`
}

// The grenade's kinds of event. They have their numbers once the program has started.
var (
	EventThrown uint8 // Seat threw a grenade: PlaceOf
	EventBlast  uint8 // Seat's grenade went off: PlaceOf
)

var (
	thrownEvent, blastEvent eventKind[place]

	grenadeKind   *typed.Entities[grenadeState]
	grenadeFlight = physics.Flight{Damping: 1, Bounce: 0.75}
)

type grenade struct{ plainWeapon }

func (grenade) declare(def *definition) {
	grenadeKind = declareProjectile[grenadeState](def, Grenade, "grenade",
		typed.FirstID(idTable+2), typed.Max("fuse", fuseTicks), typed.Coasts(grenadeFlight.Damping, 0))
	thrownEvent = declareEvent[place](def, "thrown")
	blastEvent = declareEvent[place](def, "blast")
	EventThrown = thrownEvent.number
	EventBlast = blastEvent.number
}

func (grenade) use(_ *World, step *netcode.Step, player *schema.Entity, in command) (refusal string) {
	if step.Find(grenadeKind.ID(player.Owner)) != nil {
		return RefusedCooldown
	}
	from := rigid.At(player)
	speed := min(from.Dist(in.target)/throwCarry, physics.MaxSpeed-0.1)
	thrown := grenadeState{sliding: slidingAt(from), Fuse: fuseTicks}
	thrown.SetVelocity(in.heading(from).Scale(speed))
	id, _ := grenadeKind.Spawn(step, player.Owner, thrown)
	thrownEvent.Emit(step, netcode.Event{Seat: player.Owner, Subject: id}, place{from})
	return ""
}

func (grenade) move(w *World, step *netcode.Step) { flyGrenades(w, step, grenadeKind) }

// flyGrenades moves each one of a kind, which goes off when its fuse ends or it meets another player or a ball.
func flyGrenades(w *World, step *netcode.Step, kind *typed.Entities[grenadeState]) {
	for e, flying := range kind.All(step.State) {
		if step.Find(e.ID) == nil { // it has just been batted
			continue
		}
		impact := w.bodies.Sweep(step.State, e, grenadeFlight, func(body *schema.Entity) rigid.Response {
			switch {
			case crateKind.Of(body) != nil:
				return rigid.Bounce
			case body.Owner == e.Owner:
				return rigid.Pass
			}
			return rigid.Stop
		})
		flying.Fuse--
		if impact.Body != nil || flying.Fuse <= 0 {
			explode(w, step, e)
		}
	}
}

// blastStrength returns that at a distance, from 1 down to a third.
func blastStrength(distance float64) float64 { return 1 - 2.0/3*min(distance/BlastRadius, 1) }

func explode(w *World, step *netcode.Step, bomb *schema.Entity) {
	at, gates := rigid.At(bomb), w.shutGates(step.State)
	for i := range w.Level.Gates {
		if gate := &w.Level.Gates[i]; gate.Shape.Distance(gate.Pose, at) < BlastRadius {
			step.Touch(bomb.ID, gateKind.IDAt(i)) // it may shield someone
		}
	}
	var ball schema.ID
	struck := false
	for i := range step.State.Entities {
		e := &step.State.Entities[i]
		to := rigid.At(e)
		if w.bodies.Def(e) == nil || to.Dist(at) > BlastRadius || w.Reach(at, to, gates) < 1 {
			continue
		}
		w.bodies.Push(e, to.Sub(at).Unit().Scale(blastPush*blastStrength(to.Dist(at))))
		step.Touch(bomb.ID, e.ID)
		switch {
		case isContested(e):
			ball = e.ID
			w.touches = append(w.touches, bomb.Owner)
		case PlayerKind.Of(e) != nil && e.Owner != bomb.Owner:
			struck = true
			step.Hit(bomb.ID, e.ID, netcode.Point(at), netcode.Point(to))
		}
	}
	if !struck {
		step.Hit(bomb.ID, ball, netcode.Point(at), netcode.Point(at))
	}
	blastEvent.Emit(step, netcode.Event{Seat: bomb.Owner, Subject: bomb.ID}, place{at})
	step.Remove(bomb.ID)
}

func (grenade) apply(c *combat, v *netcode.Verdict) {
	if v.Impact {
		c.blast(v, Grenade)
	}
}

// blast carries out the verdict on one player whom a grenade has caught.
func (c *combat) blast(v *netcode.Verdict, with *Weapon) {
	damage := blastDamage * blastStrength(physics.Vec(v.Trace.From).Dist(physics.Vec(v.Trace.To)))
	if c.scorch(v, int(damage), with) {
		c.player(v.Shooter).feats[blasts]++
	}
}

func (grenade) show(p *Projectile) { showGrenade(p, grenadeKind, fuseTicks) }

func showGrenade(p *Projectile, kind *typed.Entities[grenadeState], wholeFuse float64) {
	drawn, _ := kind.Read(p.Item)
	p.Velocity = drawn.Velocity()
	p.Fuse = float64(drawn.Fuse) / wholeFuse
}

// advise has a bot throw now and then, and readily when it has no ammunition.
func (grenade) advise(s Situation) (target physics.Vec, use bool) {
	const nearest, furthest, leadSeconds = BlastRadius + 1, 12.0, 0.5
	target = s.Foe.At.Add(s.Foe.Velocity.Scale(leadSeconds)).Add(s.Scatter)
	distance := target.Dist(s.Me.At)
	if distance <= nearest || distance >= furthest || !s.canHit(target) {
		return target, false
	}
	return target, s.Me.Ammo == 0 || s.Rand.IntN(5) == 0
}
