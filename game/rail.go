package game

import (
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// Rail is the main weapon: a shot that arrives at once, and is judged against what the shooter saw. In football its
// trigger kicks instead.
var Rail = &Weapon{
	Name:   "rail",
	Action: "fire",
	Title:  "Fire the rail",
	Keys:   []string{"MouseLeft"},
	Pad:    []string{"RT", "RB"},

	cooldown:    40,
	needsAmmo:   true,
	awards:      []award{{number: 4, title: "Sharpshooter", detail: "%d%% of shots hit", least: 1, of: railAccuracy}},
	rules:       rail{},
	triggerName: "fire",
	waitName:    "reload",
}

const (
	railRange  = 2 * level.MaxSide
	railDamage = 40

	// In newton-seconds.
	railRecoil    = 2.5
	railKnockback = 6.0
	railPropPush  = 9.0

	railShots feat = "Shots"
	railHits  feat = "Hits"
)

func railAccuracy(done feats, _ *scoreState) int32 {
	const fewestShots = 4
	if done[railShots] < fewestShots {
		return 0
	}
	return 100 * done[railHits] / done[railShots]
}

// The rail's kinds of event. They have their numbers once the program has started.
var (
	EventFired uint8 // the player's own gun went off, as predicted or else as the server found
	EventBeam  uint8 // Seat's shot was judged: BeamOf
)

var (
	firedEvent eventKind[struct{}]
	beamEvent  eventKind[Beam]
)

type rail struct{ plainWeapon }

func (rail) declare(def *definition) {
	firedEvent = declareEvent[struct{}](def, "fired")
	beamEvent = declareEvent[Beam](def, "beam")
	EventFired = firedEvent.number
	EventBeam = beamEvent.number
}

func (rail) use(w *World, step *netcode.Step, player *schema.Entity, in command) (refusal string) {
	if hasFootball(step.State) {
		w.pressKick(step, player, in)
		return ""
	}
	body := PlayerKind.Of(player)
	way := in.heading(body.At())
	w.bodies.Push(player, way.Scale(-railRecoil))
	body.Aim = steps(way.Angle(), aimSteps)
	firedEvent.Emit(step, netcode.Event{Seat: player.Owner, Among: schema.GroupOf(player.Owner)}, struct{}{})
	return ""
}

func (rail) trace(w *World, items []netcode.Item, shooter schema.Seat, in command) netcode.Trace {
	if showsFootball(items) {
		return w.traceKick(items, shooter, in)
	}
	return w.bodies.Cast(items, shooter, in.headingIn(items, shooter).Scale(railRange))
}

func (r rail) judge(c *combat, v *netcode.Verdict) {
	if trace, kicked := c.world.kicks[v.Shooter]; kicked {
		v.Trace = trace
		return
	}
	r.plainWeapon.judge(c, v)
}

func (r rail) apply(c *combat, v *netcode.Verdict) {
	if _, kicked := c.world.kicks[v.Shooter]; kicked {
		return // the shared step carries it out
	}
	done := c.player(v.Shooter).feats
	done[railShots]++
	beam := Beam{From: physics.Vec(v.Trace.From), To: physics.Vec(v.Trace.To)}
	way := unpack(v.Input).heading(beam.From)

	// The shot met a body of the past. It takes effect on that body now, if the same life goes on.
	target := rigid.Struck(c.state, &v.Trace)
	victim := PlayerKind.Of(target)
	if victim != nil {
		beam.Victim = target.Owner
		beam.Damage = c.wound(target, v.Shooter, railDamage)
		c.world.bodies.Push(target, way.Scale(railKnockback))
	} else if target != nil {
		r.shove(c.world, target, v, way)
	}
	if beam.Damage > 0 {
		done[railHits]++
	}
	event := netcode.Event{Seat: v.Shooter}
	if c.body(v.Shooter) != nil { // else it is a trade, and nobody could see its subject
		event.Subject = PlayerKind.ID(v.Shooter)
	}
	tell(c.room, beamEvent, event, beam)
	if victim != nil && victim.Health == 0 {
		c.kill(target.Owner, v.Shooter, Rail)
	}
}

// shove moves something other than a player that a shot has hit, if it can be moved.
func (rail) shove(w *World, target *schema.Entity, v *netcode.Verdict, way physics.Vec) {
	middle, point := physics.Vec(v.Trace.Pose(target.ID).At), physics.Vec(v.Trace.To)
	w.bodies.PushAt(target, way.Scale(railPropPush), rigid.At(target).Add(point.Sub(middle)))
}
