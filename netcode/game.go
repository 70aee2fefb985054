// Package netcode runs a real-time game over UDP: an authoritative [Server] of [Room]s, and a [Client] that predicts,
// interpolates, names the cause of each correction, and resumes its seat after an outage.
//
// A game supplies a [Game], shared by both sides, and [Rules], which run on the server alone. Server and Client are
// cores: they take the time as an argument and own no socket or goroutine. [Listen] and [Dial] drive them in
// real time, and package nettest in virtual time.
package netcode

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Game is what the server and its clients must agree on.
//
// All that one player sees must fit one packet, of [MaxSnapshotSize] bytes: some 60 moving bodies. A room that outgrows
// that fails. Bound the number of entities, and check the fullest state in a test with [Game.SnapshotSize].
type Game struct {
	// Name tells games, and versions of one game's shared step, apart. A server refuses a client with another.
	Name   string
	Schema *schema.Schema
	// TickRate is the number of ticks a second, from 10 to 120. The default is 60.
	TickRate int
	// NewModel builds the world from the setup that the server sends on joining: a map, for instance. A client's
	// setup comes from the network, so check it.
	NewModel func(setup []byte) (Model, error)

	// Reach is the distance from a player within which other bodies are drawn predicted, so that they touch when
	// they collide. Make it a little more than the distance between the centres of any two that touch.
	Reach float64
	// AvatarReach, unless zero, is the Reach for other avatars. They turn without warning, so a shot at one that is
	// drawn predicted may miss where it really was: keep this as short as touching allows.
	AvatarReach float64
	// Speed is how fast bodies usually move, at most. It sets the width of the band beyond Reach in which they pass
	// over to the interpolated timeline.
	Speed float64
	// SnapDistance is the largest error that is eased away rather than snapped. The default is 4.
	SnapDistance float64
}

func (g *Game) validate() error {
	if g == nil || g.Schema == nil || g.NewModel == nil {
		return errors.New("a game needs a Schema and a NewModel")
	}
	if g.Rate() < 10 || g.Rate() > 120 {
		return fmt.Errorf("the tick rate must be from 10 to 120, not %d", g.TickRate)
	}
	return g.Schema.Validate()
}

// Rate returns the number of ticks a second.
func (g *Game) Rate() int { return cmp.Or(g.TickRate, 60) }

// Ticks converts a duration to ticks.
func (g *Game) Ticks(d time.Duration) float64 { return d.Seconds() * float64(g.Rate()) }

// Duration converts ticks to a duration, rounding up.
func (g *Game) Duration(ticks float64) time.Duration {
	return time.Duration(math.Ceil(ticks / float64(g.Rate()) * float64(time.Second)))
}

// Fingerprint sums up what a server and a client must have in common.
func (g *Game) Fingerprint() uint64 {
	h := fnv.New64a()
	_, _ = fmt.Fprintln(h, g.Name, g.Rate(), g.Schema.Fingerprint(), g.Reach, g.AvatarReach, g.Speed) // a hash never fails to write
	for _, k := range g.Schema.Kinds {
		_, _ = fmt.Fprintln(h, k.Forecast)
	}
	return h.Sum64()
}

func (g *Game) role(kind uint8) schema.Role { return g.Schema.Kinds[kind].Role }

// Model is the half of a tick that the server and its clients share.
type Model interface {
	// Move advances step.State by one tick. It must be pure: the same state and inputs give the same result,
	// whatever ran before. A client runs it many times for one tick, and without the entities that it cannot see.
	Move(step *Step)
}

// Tracer is a Model that can tell where a shot goes. A client calls it with the picture that the player aimed at, so
// that the result can be shown beside the server's. The rules should call it too, with what [Room.Rewind] gives.
type Tracer interface {
	Trace(items []Item, shooter schema.Seat, input schema.Input) Trace
}

// Step is one run of [Model.Move].
type Step struct {
	State *schema.State // its Tick is the one being made

	inputs   []seatInput
	contacts [][2]schema.ID
	events   []Event
}

type seatInput struct {
	seat    schema.Seat
	input   schema.Input
	refusal string
}

// Input returns a seat's input for this tick. A client knows only its own, so keep whatever should go on without
// one, such as the direction of thrust, in the state.
func (s *Step) Input(seat schema.Seat) (schema.Input, bool) {
	if in := s.find(seat); in != nil {
		return in.input, true
	}
	return schema.Input{}, false
}

func (s *Step) find(seat schema.Seat) *seatInput {
	for i := range s.inputs {
		if s.inputs[i].seat == seat {
			return &s.inputs[i]
		}
	}
	return nil
}

// Touch reports that two entities affected each other. Corrections that no Touch accounts for are unexplained.
func (s *Step) Touch(a, b schema.ID) { s.contacts = append(s.contacts, [2]schema.ID{a, b}) }

// Refuse says that a seat's trigger pull fired nothing, and why, in a word or two.
func (s *Step) Refuse(seat schema.Seat, reason string) {
	if in := s.find(seat); in != nil {
		in.refusal = reason
	}
}

// Emit announces an effect. A client plays it when it first predicts it, or else when the server tells it: once for
// each tick, kind, seat and subject.
func (s *Step) Emit(e Event) {
	e.Tick, e.shared = s.State.Tick, true
	s.events = append(s.events, e)
}

// run makes the next tick of state, from the inputs that the caller has set.
func (s *Step) run(g *Game, m Model, state *schema.State) {
	for i := range s.inputs {
		if in := &s.inputs[i]; g.Schema.Fires(in.input) && g.Schema.Avatar(state, in.seat) == nil {
			in.refusal = RefusedDead
		}
	}
	state.Tick++
	s.State, s.contacts, s.events = state, s.contacts[:0], s.events[:0]
	m.Move(s)
	g.Schema.Clamp(state)
}

// appendIsland appends the entities that touched start in the last run, directly or through moving ones.
func (s *Step) appendIsland(island []schema.ID, g *Game, start schema.ID) []schema.ID {
	first := len(island)
	for id, next := start, first; ; next++ {
		if e := s.State.Find(id); e != nil && g.role(e.Kind) != schema.Scenery {
			for _, c := range s.contacts {
				if c[1] == id {
					c[0], c[1] = c[1], c[0]
				}
				if c[0] == id && c[1] != start && !slices.Contains(island[first:], c[1]) {
					island = append(island, c[1])
				}
			}
		}
		if next == len(island) {
			return island
		}
		id = island[next]
	}
}
