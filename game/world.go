package game

import (
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// World is the arena's physical world. The server and every client have their own, and step it with Move.
type World struct {
	Level *level.Level

	bodies    *rigid.World
	blueprint *blueprint // which other worlds can share for as long as this one points to it

	// Of the last Move.
	mode        Mode
	touches     []schema.Seat                 // who played the football
	kicks       map[schema.Seat]netcode.Trace // as it judged them
	flagTouches [2]flagTouch                  // of Orange's flag, and of Blue's

	pulled   [schema.MaxSeat + 1]bool // who used a weapon in the last Move
	battings []batting                // of that Move

	items []netcode.Item // scratch
}

// NewWorld builds the world of a level.
func NewWorld(l *level.Level) *World { return newBlueprint(l).newWorld() }

func newBlueprint(l *level.Level) *blueprint {
	b := &blueprint{level: l, bodies: declared.Physics(l.Solids()...)}
	for i, g := range l.Gates {
		def := &physics.Def{Shape: g.Shape, Friction: 0.1}
		b.bodies.AddGate(rigid.Gate{Kind: gateKind.Index(), ID: gateKind.IDAt(i), Open: "open", Def: def, Pose: g.Pose})
	}
	return b
}

func (b *blueprint) newWorld() *World {
	return &World{Level: b.level, bodies: b.bodies.Clone(), blueprint: b, kicks: map[schema.Seat]netcode.Trace{}}
}

// Solid returns the shape with which an item stops bodies and shots, and its pose. The shape is nil if it has none.
func (w *World) Solid(it *netcode.Item) (*physics.Shape, physics.Pose) { return w.bodies.Solid(it) }

// Geometry implements netcode.Shaped.
func (w *World) Geometry() *netcode.Geometry { return w.bodies.Geometry() }

// picture returns a state as items, which are valid until the next call.
func (w *World) picture(state *schema.State) []netcode.Item {
	w.items = netcode.AppendItems(w.items[:0], arenaSchema, state, state, 0)
	return w.items
}

// cast sends a shooter's ray through a picture. A team-mate counts only if the ray hits them, so that a miss is never taken
// to have been meant for one.
func (w *World) cast(items []netcode.Item, shooter schema.Seat, in command, reach float64) netcode.Trace {
	t := w.bodies.Cast(items, shooter, in.headingIn(items, shooter).Scale(reach))
	if team := teamIn(items, shooter); team != NoTeam {
		t.Censor(func(p *netcode.Pose) bool { return p.ID == t.Hit || teamIn(items, p.Owner) != team })
	}
	return t
}

// teamIn returns the team that a picture has a seat in.
func teamIn(items []netcode.Item, seat schema.Seat) Team {
	view := netcode.View{Items: items}
	score, _ := scoreKind.Read(view.Item(scoreKind.ID(seat)))
	return score.Team
}

func (w *World) shutGates(state *schema.State) (shut Gates) {
	for i := range w.Level.Gates {
		if gate := gateKind.Get(state, gateKind.IDAt(i)); gate != nil && !gate.Open.On() {
			shut |= 1 << i
		}
	}
	return shut
}

// Gates says which of a level's gates are shut: bit i for gate i.
type Gates uint8

// Shut reports whether gate i is shut.
func (g Gates) Shut(i int) bool { return g>>i&1 != 0 }

// Reach returns how far along the way from one point to another the first wall or shut gate stands: 1 if none does.
// It is safe to call while the world is being stepped.
func (w *World) Reach(from, to physics.Vec, gates Gates) float64 {
	wall, _ := w.bodies.Walls().Ray(from, to)
	return min(wall.Fraction, w.gateReach(from, to, gates))
}

func (w *World) gateReach(from, to physics.Vec, gates Gates) float64 {
	reach, along := 1.0, to.Sub(from)
	for i := 0; gates>>i != 0 && i < len(w.Level.Gates); i++ {
		g := &w.Level.Gates[i]
		// Most lines pass wide of the circle around a gate, or end short of it.
		off := g.Pose.At.Sub(from)
		radius2, length2 := g.Size.Dot(g.Size)/4, along.Dot(along)
		side := along.Cross(off)
		if !gates.Shut(i) || off.Dot(off) > 2*(length2+radius2) || side*side > radius2*length2 {
			continue
		}
		if h, hit := g.Shape.Ray(g.Pose, from, to); hit {
			reach = min(reach, h.Fraction)
		}
	}
	return reach
}

// InSight reports whether any part of a disc, its middle or an edge, can be seen from a point.
func (w *World) InSight(eye, centre physics.Vec, radius float64, gates Gates) bool {
	return w.inSight(eye, centre, radius, gates, &sightCover{})
}

// sightCover remembers what hid the middle and the edges of a disc, to be tried first the next time.
type sightCover [3]physics.Cover

func (w *World) inSight(eye, centre physics.Vec, radius float64, gates Gates, last *sightCover) bool {
	edge := centre.Sub(eye).Unit().Perp().Scale(radius)
	for i, to := range [...]physics.Vec{centre, centre.Add(edge), centre.Sub(edge)} {
		if !w.bodies.Walls().Blocked(eye, to, &last[i]) && w.gateReach(eye, to, gates) == 1 {
			return true
		}
	}
	return false
}
