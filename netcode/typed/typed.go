// Package typed lets a game declare its state, input and messages as Go structs. The declarations compile once into a
// [schema.Schema], so the wire, recordings and the overlay need nothing more, and a tick uses no reflection.
//
//	type Puck struct {
//		typed.Body
//		Reload int32 `net:"max=30,owner"`
//	}
//	type Input struct {
//		Fire bool `net:"trigger"`
//	}
//
//	var def = typed.New[Input]("shove/2")
//	var pucks = typed.Kind[Puck](def, "puck", schema.Avatar)
//
// A tag is a list of options, which may start with the field's own name. The overlay and recordings call DashWait dash_wait,
// unless the option name=TEXT says otherwise.
// [Kind], [New] and [Request] list the types and options that each takes. A declaration that is wrong panics at the
// start of the program, and names the struct and the field.
package typed

import (
	"fmt"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// Def is the declaration of a game whose input is the struct I.
type Def[I any] struct {
	name     string
	controls record   // of I
	added    []number // by Control
	kinds    []*kind
	nextID   int
	requests []string
	refusals map[string]string
	events   []*message
	legacy   *schema.Legacy
	sight    *core.Sight // nil without JudgeAsSeen

	mu   sync.Mutex
	game *core.Game // with the name, the schema and the tick rate; nil until they are final
}

// New starts a declaration. Change the name whenever Move or a message changes: a server refuses clients with another.
//
// I has at most 16 controls. Each is a bool, an integer or a float64. An array, or a struct such as physics.Vec, counts as
// its parts, and its options hold for each of them. An int64 or a uint64 needs no range, and counts as two unless its
// range fits an int32.
//
//	min=N, max=N  the range of a number, which must hold zero; max=N alone is from -N for a float64, and else from 0
//	step=N        the precision of a float64; the default is 0.001
//	sticky        while inputs are lost it is repeated for ever, like an aim; by default only briefly, like a key
//	unhurried     a change of a sticky one may wait a tick, which saves packets: see [core.Game]
//	pulse         it acts on one tick, and is never repeated
//	trigger       a pulse that gets a verdict
func New[I any](name string) *Def[I] {
	d := &Def[I]{name: name, nextID: 1, controls: newRecord(reflect.TypeFor[I](), true)}
	if n := len(d.controls.numbers); n > schema.MaxControls {
		panic(fmt.Sprintf("typed: %v has %d controls, and the limit is %d", reflect.TypeFor[I](), n, schema.MaxControls))
	}
	d.register()
	return d
}

// declare makes sure that a declaration comes in time.
func (d *Def[I]) declare(t reflect.Type) {
	if d.game != nil {
		panic(fmt.Sprintf("typed: %v is declared after Game was called; call that from a function, not for a package variable", t))
	}
}

// Game returns g with its Name and Schema filled in. Declare everything before the first call.
func (d *Def[I]) Game(g core.Game) *core.Game {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.game == nil {
		d.game = &core.Game{Schema: d.compile(g.Rate()), TickRate: g.Rate()}
	}
	if g.Rate() != d.game.TickRate {
		panic(fmt.Sprintf("typed: %s has a tick rate of %d already", d.name, d.game.TickRate))
	}
	g.Name, g.Schema = d.name, d.game.Schema
	for i, n := range slices.Concat(d.controls.numbers, d.added) {
		if n.unhurried {
			g.Unhurried = append(slices.Clip(g.Unhurried), i)
		}
	}
	for _, k := range d.kinds {
		for _, field := range k.windUps {
			g.WindUps = append(slices.Clip(g.WindUps), core.WindUp{Kind: k.index, Field: field})
		}
	}
	g.Sight = d.sight
	return &g
}

func (d *Def[I]) compile(rate int) *schema.Schema {
	s := &schema.Schema{Refusals: d.refusals}
	for _, n := range slices.Concat(d.controls.numbers, d.added) {
		s.Controls = append(s.Controls, schema.Control{Name: n.name, Min: n.min, Max: n.max, Mode: n.mode})
	}
	for _, k := range d.kinds {
		if k.perSeat > 1 {
			k.addCounter(d.kinds)
		}
	}
	addSizes(d.kinds)
	for _, k := range d.kinds {
		k.addForecast(rate)
		k.final = true
		s.Kinds = append(s.Kinds, k.Kind)
	}
	d.describe(s)
	if err := s.Validate(); err != nil {
		panic(fmt.Sprintf("typed: %s: %v", d.name, err))
	}
	return s
}

// World returns a world in which each kind that was declared [Solid] is a body. Call it from Game.NewModel, since each model
// needs its own. An error names the wall or the kind that is wrong.
func (d *Def[I]) World(config physics.Config) (*rigid.World, error) {
	return rigid.New(d.game, config, d.solids()...)
}

// Physics is [Def.World] for a game that is seen from above, and has no joints: see [physics.TopDown]. It panics where World
// gives an error.
func (d *Def[I]) Physics(walls ...*physics.Shape) *rigid.World {
	return rigid.NewWorld(d.game, walls, d.solids()...)
}

// solids returns the def of each kind, or nil for one that is not solid.
func (d *Def[I]) solids() []*physics.Def {
	defs := make([]*physics.Def, len(d.kinds))
	for i, k := range d.kinds {
		defs[i] = k.solid
	}
	return defs
}

// Input returns a seat's input for a step. A client knows only its own, so keep whatever should go on without one, such
// as the direction of thrust, in the state.
func (d *Def[I]) Input(step *core.Step, seat schema.Seat) (in I, known bool) {
	packed, known := step.Input(seat)
	if known {
		in = d.Unpack(packed)
	}
	return in, known
}

// Pack returns an input as a client or a bot gives it. Each value is held to its range.
func (d *Def[I]) Pack(in I) (packed schema.Input) {
	d.controls.pack(unsafe.Pointer(&in), packed[:])
	return packed
}

// Unpack is the inverse of Pack, for the input in a verdict or a trace.
func (d *Def[I]) Unpack(packed schema.Input) (in I) {
	d.controls.unpack(unsafe.Pointer(&in), packed[:])
	return in
}
