package game

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// Scattergun fires a fan of pellets that arrive at once. They are judged together against what the shooter saw, so one verdict
// may have several victims.
var Scattergun = &Weapon{
	Name:  "scattergun",
	Title: "A fan of pellets, deadly up close",
	Range: 7,

	replaces: Rail,
	uses:     6,
	cooldown: 36,
	rules:    scattergun{},
}

// The fan of a scattergun.
const (
	ScatterPellets = 9
	ScatterAngle   = 0.48 // radians between the outermost
	ScatterReach   = 11.0 // metres
)

const (
	pelletDamage = 10 // so that no single shot kills a player who is whole

	// In newton-seconds.
	pelletPush    = 1.2
	scatterRecoil = 5.0
)

var scatteredEvent eventKind[Stroke]

type scattergun struct{ plainWeapon }

func (scattergun) declare(def *definition) { scatteredEvent = declareStroke(def, "scattered") }

func (scattergun) use(w *World, step *netcode.Step, player *schema.Entity, in command) (refusal string) {
	way := announceStroke(step, scatteredEvent, player, in)
	w.bodies.Push(player, way.Scale(-scatterRecoil))
	return ""
}

func (scattergun) trace(w *World, items []netcode.Item, shooter schema.Seat, in command) netcode.Trace {
	way := in.headingIn(items, shooter).Scale(ScatterReach)
	return w.bodies.Strike(items, shooter, rigid.Spread{Way: way, Angle: ScatterAngle, Rays: ScatterPellets})
}

func (scattergun) apply(c *combat, v *netcode.Verdict) {
	c.announceTrade(v, scatteredEvent)
	for target, pose := range rigid.Victims(c.state, &v.Trace) {
		away := physics.Vec(pose.At).Sub(physics.Vec(v.Trace.From)).Unit()
		c.world.bodies.Push(target, away.Scale(pelletPush*float64(pose.Hits)))
		c.hurt(v, target, physics.Vec(pose.At), pelletDamage*int(pose.Hits), Scattergun)
	}
}
