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
	screens   *physics.World // see newScreens
	blueprint *blueprint     // which other worlds can share for as long as this one points to it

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
	b := &blueprint{level: l, bodies: declared.Physics(l.Solids()...), screens: newScreens(l)}
	for i, g := range l.Gates {
		def := &physics.Def{Shape: g.Shape, Friction: 0.1}
		b.bodies.AddGate(rigid.Gate{Kind: gateKind.Index(), ID: gateKind.IDAt(i), Open: "open", Def: def, Pose: g.Pose})
	}
	return b
}

func (b *blueprint) newWorld() *World {
	return &World{
		Level: b.level, bodies: b.bodies.Clone(), screens: b.screens, blueprint: b,
		kicks: map[schema.Seat]netcode.Trace{},
	}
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

// teamIn returns the team that a picture has a seat in.
func teamIn(items []netcode.Item, seat schema.Seat) Team {
	view := netcode.View{Items: items}
	score, _ := scoreKind.Read(view.Item(scoreKind.ID(seat)))
	return score.Team
}
