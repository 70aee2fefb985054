package game

import (
	"math"
	"slices"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// Bat is a close swing, whose arc is judged against what the batter saw. It also sends another player's grenade back, which is
// then the batter's own.
//
// The shared step bats a grenade that is in the arc now, so the batter sees it turn at once. The rules bat one that was in the
// arc only in the rewind, unless it has gone off since.
var Bat = &Weapon{
	Name:  "bat",
	Title: "A close swing that also bats grenades back",
	Range: BatReach,

	replaces: Grenade,
	uses:     8,
	cooldown: 32,
	rules:    bat{},
}

// The arc of a swing.
const (
	BatReach = 2.4 // metres from the batter's middle
	BatAngle = 2.6 // radians
)

const (
	batDamage = 45
	batPush   = 13.0 // newton-seconds

	grenadeRadius = 0.3  // metres, for a bat
	battedSpeed   = 18.0 // metres a second
	battedFuse    = 45   // ticks, which is time enough to bat it back again
)

var (
	swungEvent  eventKind[Stroke]
	battedEvent eventKind[place]
	battedKind  *typed.Entities[grenadeState]
)

// batting is a grenade that the shared step has had a seat bat back.
type batting struct {
	by      schema.Seat
	grenade netcode.Pose
}

type bat struct{ plainWeapon }

func (bat) declare(def *definition) {
	battedKind = declareProjectile[grenadeState](def, Bat, "batted_grenade",
		typed.PerSeat(2), typed.Max("fuse", battedFuse), typed.Coasts(grenadeFlight.Damping, 0))
	swungEvent = declareStroke(def, "swung")
	battedEvent = declareEvent[place](def, "batted")
}

func (bat) use(w *World, step *netcode.Step, player *schema.Entity, in command) (refusal string) {
	announceStroke(step, swungEvent, player, in)
	from := rigid.At(player)
	for _, pose := range w.grenadesInArc(w.picture(step.State), player.Owner, from, in.heading(from)) {
		if batBack(step, pose.ID, player.Owner, from, in) {
			w.battings = append(w.battings, batting{player.Owner, pose})
			step.Touch(player.ID, pose.ID)
			battedEvent.Emit(step, netcode.Event{Seat: player.Owner, Subject: pose.ID}, place{physics.Vec(pose.At)})
		}
	}
	return ""
}

// inArc reports whether a disc lies within a swing, by its way from the batter's middle.
func inArc(off, way physics.Vec, radius float64) bool {
	turn := math.Abs(math.Atan2(way.Cross(off), way.Dot(off)))
	return off.Len() <= BatReach+radius && turn <= BatAngle/2
}

// grenadesInArc returns those of other players in a picture that a swing meets, unless a wall or a shut gate is in the way.
func (w *World) grenadesInArc(items []netcode.Item, batter schema.Seat, from, way physics.Vec) (met []netcode.Pose) {
	var gates Gates
	for it, gate := range gateKind.Drawn(items) {
		if slot, ok := gateKind.Slot(it.ID); ok && !gate.Open.On() {
			gates |= 1 << slot
		}
	}
	for i := range items {
		it := &items[i]
		isGrenade := it.Kind == grenadeKind.Index() || it.Kind == battedKind.Index()
		if !isGrenade || it.Owner == batter || it.Fade > 0 {
			continue
		}
		at := physics.Vec(it.At())
		if inArc(at.Sub(from), way, grenadeRadius) && w.Reach(from, at, gates) == 1 {
			pose := netcode.Pose{ID: it.ID, Kind: it.Kind, Owner: it.Owner, Life: it.Life, At: it.At(), Weight: it.Weight, Hits: 1}
			met = append(met, pose)
		}
	}
	return met
}

// batBack puts a grenade of the batter's in the place of another, and sends it toward the point that was aimed at. It reports
// false if the grenade is gone, or the batter has too many in the air.
func batBack(world netcode.World, id schema.ID, batter schema.Seat, from physics.Vec, in command) bool {
	grenade := world.Find(id)
	if grenade == nil {
		return false
	}
	at, way := rigid.At(grenade), in.heading(from)
	if in.target.Dist(from) > 2*BatReach { // a nearer point may lie behind the grenade
		way = in.heading(at)
	}
	batted := grenadeState{sliding: slidingAt(at), Fuse: battedFuse}
	batted.SetVelocity(way.Scale(battedSpeed))
	_, spawned := battedKind.Spawn(world, batter, batted)
	if spawned {
		world.Remove(id)
	}
	return spawned
}

func (bat) move(w *World, step *netcode.Step) { flyGrenades(w, step, battedKind) }

func (bat) trace(w *World, items []netcode.Item, shooter schema.Seat, in command) netcode.Trace {
	way := in.headingIn(items, shooter)
	trace := w.bodies.Strike(items, shooter, rigid.Arc{Way: way.Scale(BatReach), Angle: BatAngle})
	if trace.Form == core.FormArc {
		trace.Poses = append(trace.Poses, w.grenadesInArc(items, shooter, physics.Vec(trace.From), way)...)
		trace.Rank()
	}
	return trace
}

// judge also bats the grenades that only the rewind has in the arc, so that the trace lists just those that went back.
func (b bat) judge(c *combat, v *netcode.Verdict) {
	b.plainWeapon.judge(c, v)
	trace := &v.Trace
	if trace.Form != core.FormArc {
		return
	}
	var batted []netcode.Pose
	for _, done := range c.world.battings {
		if done.by == v.Shooter {
			batted = append(batted, done.grenade)
		}
	}
	for target, pose := range rigid.Victims(c.state, trace) {
		isGrenade := weaponOfKind[target.Kind] != nil
		alive := c.body(v.Shooter) != nil
		if isGrenade && alive && batBack(c.room, target.ID, v.Shooter, physics.Vec(trace.From), unpack(v.Input)) {
			batted = append(batted, *pose)
			tell(c.room, battedEvent, netcode.Event{Seat: v.Shooter, Subject: target.ID}, place{rigid.At(target)})
		}
	}
	trace.Poses = slices.DeleteFunc(trace.Poses, func(p netcode.Pose) bool { return weaponOfKind[p.Kind] != nil })
	trace.Poses = append(trace.Poses, batted...)
	trace.Rank()
}

func (bat) apply(c *combat, v *netcode.Verdict) {
	if v.Impact {
		c.blast(v, Bat)
		return
	}
	c.announceTrade(v, swungEvent)
	for target, pose := range rigid.Victims(c.state, &v.Trace) {
		away := physics.Vec(pose.At).Sub(physics.Vec(v.Trace.From)).Unit()
		c.world.bodies.Push(target, away.Scale(batPush))
		c.hurt(v, target, physics.Vec(pose.At), batDamage, Bat)
	}
}

func (bat) show(p *Projectile) { showGrenade(p, battedKind, battedFuse) }

// advise has a bot swing at a grenade that is coming its way, and at a foe who is in reach.
func (bat) advise(s Situation) (target physics.Vec, use bool) {
	for _, p := range s.Scene.Projectiles {
		off := p.At.Sub(s.Me.At)
		isGrenade := p.Weapon == Grenade || p.Weapon == Bat
		if !isGrenade || p.Seat == s.Me.Seat || off.Len() > BatReach || off.Dot(p.Velocity) > 0 {
			continue
		}
		if s.Foe != nil && inArc(off, s.Foe.At.Sub(s.Me.At), 0) {
			return s.Foe.At.Add(s.Scatter), true
		}
		return p.At, true
	}
	if s.Foe == nil {
		return target, false
	}
	inReach := s.Foe.At.Dist(s.Me.At) < BatReach+level.PlayerRadius/2
	return s.Foe.At.Add(s.Scatter.Scale(0.5)), inReach && s.canHit(s.Foe.At)
}
