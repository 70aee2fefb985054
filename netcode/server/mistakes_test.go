package server_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
)

// moveFunc is a model that does what a function does.
type moveFunc func(*netcode.Step)

func (f moveFunc) Move(step *netcode.Step) { f(step) }

// dotRules gives each seat a dot, and does one more thing on each tick.
type dotRules struct {
	netcode.BaseRules
	room *netcode.Room
	tick func(*netcode.Room)
}

func (r dotRules) Join(seat schema.Seat) {
	r.room.Spawn(schema.Entity{ID: schema.ID(seat), Owner: seat})
}

func (r dotRules) Tick([]*netcode.Verdict) {
	if r.tick != nil {
		r.tick(r.room)
	}
}

func dotServer(newModel func() moveFunc, tick func(*netcode.Room)) netcode.ServerConfig {
	place := []schema.Field{
		{Name: "x", Min: -9999, Max: 9999, Scale: 0.01, Blend: schema.Linear},
		{Name: "y", Min: -9999, Max: 9999, Scale: 0.01, Blend: schema.Linear},
	}
	game := &netcode.Game{
		Name: "dots", Reach: 1, Speed: 5, NewModel: func([]byte) (netcode.Model, error) { return newModel(), nil },
		Schema: &schema.Schema{
			Kinds: []schema.Kind{
				{Name: "dot", Role: schema.Avatar, Fields: place}, {Name: "shell", Role: schema.Prop, Fields: place},
			},
			Controls: []schema.Control{{Name: "fire", Max: 1, Mode: schema.Trigger}},
		},
	}
	return netcode.ServerConfig{Game: game, NewRules: func(room *netcode.Room) netcode.Rules {
		return dotRules{room: room, tick: tick}
	}}
}

func TestStrictServerNamesEachMistake(t *testing.T) {
	moving := func(change func(*schema.Entity)) func() moveFunc {
		return func() moveFunc { return func(step *netcode.Step) { change(&step.State.Entities[0]) } }
	}
	still := moving(func(*schema.Entity) {})
	adding := func(e schema.Entity) func(*netcode.Room) { return func(room *netcode.Room) { room.State().Put(e) } }
	for want, c := range map[string]struct {
		model  func() moveFunc
		tick   func(*netcode.Room)
		always bool // it ends a room that is not strict too
	}{
		`two runs of Move differ: on tick \d+, y of dot 1 is \S+ on one run and \S+ on another`: {model: moving(func(e *schema.Entity) {
			e.Fields[1] = rand.Int32N(9999)
		})},
		`two runs of Move differ: on tick \d+, x of dot 1`: {model: func() moveFunc {
			calls := int32(0)
			return func(step *netcode.Step) {
				calls++
				step.State.Entities[0].Fields[0] = calls
			}
		}},
		`on tick \d+, dot 1 has x = 120, which would be clamped: its range is -99.99 to 99.99`: {model: moving(func(e *schema.Entity) {
			e.Fields[0] = 12000
		})},
		`dot 1 has y = -120, which would be clamped`: {model: still, tick: func(room *netcode.Room) {
			room.Find(1).Fields[1] = -12000
		}},
		`dot 1 has 7 in field 2, and only 2 fields are declared`: {model: moving(func(e *schema.Entity) {
			e.Fields[2] = 7
		})},
		`entity 9 is of kind 5, and the last that is declared is 1`: {
			model: still, tick: adding(schema.Entity{ID: 9, Kind: 5}), always: true,
		},
		`shell 9 is owned by seat 200, and the highest is 63`: {
			model: still, tick: adding(schema.Entity{ID: 9, Kind: 1, Owner: 200}), always: true,
		},
		`dot 9 is the avatar of seat 7, which is empty`: {
			model: still, tick: adding(schema.Entity{ID: 9, Owner: 7}),
		},
		`dot 9 is a second avatar of seat 1, beside entity 1`: {
			model: still, tick: adding(schema.Entity{ID: 9, Owner: 1}),
		},
		`the data of an event of kind 3 is 2200 bytes long, and the limit is 2176`: {model: func() moveFunc {
			return func(step *netcode.Step) { step.Emit(netcode.Event{Kind: 3, Data: strings.Repeat("x", 2200)}) }
		}},
	} {
		for _, strict := range []bool{true, false} {
			synctest.Test(t, func(t *testing.T) {
				var fault error
				config := dotServer(c.model, c.tick)
				config.Strict = strict
				nettest.OnClose(&config, func(_ *netcode.Room, err error) { fault = err })
				w := nettest.New(t, 1, config)
				w.ExpectFaults = true
				w.Join(netcode.ClientConfig{Thin: true}, link.Config{})
				w.Run(200 * time.Millisecond)
				named := regexp.MustCompile(want).MatchString(fmt.Sprint(fault))
				if named != (strict || c.always) || !named && fault != nil {
					t.Errorf("with Strict %t, got %v for %q", strict, fault, want)
				}
			})
		}
	}
}

func TestShellMadeWithStatePutIsDrawnOnOneTimelineForItsOwner(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const shell, stride, reach = 100, 30, 1800 // an id, and centimetres
		w := nettest.New(t, 1, dotServer(func() moveFunc {
			return func(step *netcode.Step) {
				if e := step.State.Find(shell); e != nil {
					e.Fields[0] += stride
					if e.Fields[0] > reach {
						step.State.Remove(shell)
					}
				}
				if in, _ := step.Input(1); in[0] != 0 {
					step.State.Put(schema.Entity{ID: shell, Kind: 1, Owner: 1})
				}
			}
		}, nil))
		p := w.Join(netcode.ClientConfig{}, link.Config{RTT: 150 * time.Millisecond})
		w.Run(3 * time.Second)
		var path []float64 // NaN in a frame without it
		p.OnFrame = func(v *netcode.View) {
			path = append(path, cmp.Or(v.Item(shell), &netcode.Item{Values: [schema.MaxFields]float64{math.NaN()}}).At().X)
		}
		p.Input[0] = 1
		w.Run(2 * time.Second)
		life := slices.IndexFunc(path, math.IsNaN)
		if life < reach/stride || !slices.IsSorted(path[:life]) ||
			slices.ContainsFunc(path[life:], func(x float64) bool { return !math.IsNaN(x) }) {
			t.Errorf("it was drawn at %.1f", path)
		}
	})
}
