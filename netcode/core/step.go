package core

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/internal/edit"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Step is one run of [Model.Move].
type Step struct {
	State *schema.State // its Tick is the one being made

	game     *Game
	inputs   []seatInput
	contacts [][2]schema.ID
	events   []Event
	subjects []schema.Entity // of the events, as they were then
	edits    edit.List
	hits     []Hit
}

// World is where entities are made and removed: a [Step], or on the server a room. Both wait until the game's code has
// returned, so pointers into the state stay good meanwhile.
type World interface {
	// CurrentTick returns that of the state.
	CurrentTick() schema.Tick
	// Spawn adds an entity, or puts it in the place of the one with its id.
	Spawn(e schema.Entity)
	// Remove takes an entity away, if it is there.
	Remove(id schema.ID)
	// Find returns the entity with an id, or nil if there is none or it is being removed. That may be one which has just
	// been spawned, and then the pointer is good until the next Spawn or Remove.
	Find(id schema.ID) *schema.Entity
}

// CurrentTick implements [World].
func (s *Step) CurrentTick() schema.Tick { return s.State.Tick }

// Spawn implements [World]. A client predicts it, so the id must follow from what that client can see, such as a counter
// on its avatar. Package typed does that for you.
func (s *Step) Spawn(e schema.Entity) { s.edits.Spawn(e) }

// Remove implements [World].
func (s *Step) Remove(id schema.ID) { s.edits.Remove(id) }

// Find implements [World].
func (s *Step) Find(id schema.ID) *schema.Entity { return s.edits.Find(s.State, id) }

// Spawned returns the entities that are to be added once Move returns. They are valid until the next Spawn or Remove.
func (s *Step) Spawned() []schema.Entity { return s.edits.Made() }

// Hit is a projectile meeting a body, with both as they were then.
type Hit struct {
	Projectile, Target schema.Entity
	From, To           Point
}

// Hit reports that a projectile has reached a body on its way from one point to another, or has ended without one if
// target is zero. The seat that owns it gets a verdict, as does whoever is hit, and Rules.Tick applies the result.
func (s *Step) Hit(projectile, target schema.ID, from, to Point) {
	if p := s.State.Find(projectile); p != nil {
		hit := Hit{Projectile: *p, From: from, To: to}
		if t := s.State.Find(target); t != nil {
			hit.Target = *t
			s.Touch(projectile, target)
		}
		s.hits = append(s.hits, hit)
	}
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

// Refuse says that a seat's trigger pull fired nothing, and why, in a word or two. Reports show that reason. A player
// reads the words that the schema's Refusals have for it, or else the reason itself.
func (s *Step) Refuse(seat schema.Seat, reason string) {
	if in := s.find(seat); in != nil {
		in.refusal = reason
	}
}

// Emit announces an effect. A client plays it when it first predicts it, or else when the server tells it: once for
// each tick, kind, seat and subject, even if a correction moves it by a few ticks.
func (s *Step) Emit(e Event) {
	e.Tick = s.State.Tick
	s.events = append(s.events, e)
	s.subjects = append(s.subjects, schema.Entity{})
	if subject := s.State.Find(e.Subject); subject != nil {
		s.subjects[len(s.subjects)-1] = *subject
	}
}

// Stepper runs a Model. Rooms and clients each have one, and a game has no need to.
type Stepper struct {
	// Made, if set, sees each state as the model has left it, before any value is brought into range.
	Made func(*schema.State)

	game  *Game
	model Model
	step  Step
	next  []seatInput
}

// NewStepper returns a Stepper for a model of a game.
func NewStepper(game *Game, model Model) *Stepper { return &Stepper{game: game, model: model} }

// SetInput gives a seat's input to the next Run, and to that one only. Call it at most once for each seat.
func (s *Stepper) SetInput(seat schema.Seat, input schema.Input) {
	s.next = append(s.next, seatInput{seat: seat, input: input})
}

// Run makes the next tick of a state, and brings its fields into their ranges.
func (s *Stepper) Run(state *schema.State) {
	step := &s.step
	declared := s.game.Schema
	step.inputs, s.next = s.next, step.inputs[:0]
	for i := range step.inputs {
		in := &step.inputs[i]
		if declared.Fires(in.input) && declared.Avatar(state, in.seat) == nil {
			in.refusal = RefusedDead
		}
	}
	state.Tick++
	step.State = state
	step.game = s.game
	step.contacts = step.contacts[:0]
	step.events = step.events[:0]
	step.subjects = step.subjects[:0]
	step.hits = step.hits[:0]
	s.model.Move(step)
	step.edits.Apply(state)
	if s.Made != nil {
		s.Made(state)
	}
	declared.Clamp(state)
}

// Events returns what the last Run emitted, and the subject of each as it was at that moment, which has the id zero if
// there was none. Both are valid until the next Run.
func (s *Stepper) Events() (events []Event, subjects []schema.Entity) {
	return s.step.events, s.step.subjects
}

// Contacts returns the pairs that touched in the last Run, which are valid until the next.
func (s *Stepper) Contacts() [][2]schema.ID { return s.step.contacts }

// Hits returns those of the last Run, which are valid until the next.
func (s *Stepper) Hits() []Hit { return s.step.hits }

// Refusal returns why a seat's trigger pull fired nothing in the last Run, or "".
func (s *Stepper) Refusal(seat schema.Seat) string {
	if in := s.step.find(seat); in != nil {
		return in.refusal
	}
	return ""
}

// AppendIsland appends the entities that touched start in the last Run, directly or through moving ones, nearest first.
func (s *Stepper) AppendIsland(island []schema.ID, start schema.ID) []schema.ID {
	first := len(island)
	appendNeighbours := func(id schema.ID) {
		e := s.step.State.Find(id)
		if e == nil || s.game.role(e.Kind) == schema.Scenery {
			return
		}
		for _, pair := range s.step.contacts {
			if pair[1] == id {
				pair[0], pair[1] = pair[1], pair[0]
			}
			if pair[0] == id && pair[1] != start && !slices.Contains(island[first:], pair[1]) {
				island = append(island, pair[1])
			}
		}
	}
	appendNeighbours(start)
	for i := first; i < len(island); i++ {
		appendNeighbours(island[i])
	}
	return island
}
