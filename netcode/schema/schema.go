// Package schema declares a game's state and input. Deltas, interpolation, visibility and the bandwidth profile all
// follow from this one declaration.
package schema

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math"
)

// Limits of a schema.
const (
	MaxKinds    = 32
	MaxFields   = 25 // of one kind: 24 for a game, and one in which package typed can count spawns
	MaxControls = 16
)

// Schema lists the kinds of entity in a game and the controls of its input.
type Schema struct {
	Kinds    []Kind
	Controls []Control

	// Refusals is optional. For a reason to refuse a trigger pull, it has the words that end "You tried to shoot, but".
	Refusals map[string]string

	// The rest is optional, and only for reading what another version of the game has stored.
	Events   []Event  // by kind
	Requests []string // the name of each kind
	// WideControls are the pairs of controls that are one 64-bit number.
	WideControls []Wide
	Legacy       *Legacy
}

// Kind describes one kind of entity.
type Kind struct {
	Name   string
	Role   Role
	Fields []Field // unless Role is Abstract, the first two are x and y

	Wides    []Wide   // optional: pairs of fields that are one 64-bit number
	Forecast Forecast // optional: makes snapshots smaller
	// Carrier, unless zero, is the index of a public field that holds the id of the entity which is carrying this one,
	// or zero. What is carried is drawn on its carrier, whichever timeline that is on.
	Carrier int
	// Contested marks a Prop through which the players compete. It is far faster than they are,
	// and everyone touches it, so no blend of two timelines shows it truly: while one is in the picture, all is drawn
	// predicted. The corrections of the first are reported as the player's own are.
	Contested bool
	// Joint marks an Abstract kind that starts with the fields of a joint, from [JointA] on. A joint is sent, drawn and
	// removed with the bodies that it ties.
	Joint bool
	// Width and Height, unless zero, give a box around an entity's place that holds it, and turns with it. Entities whose
	// boxes touch are drawn on one timeline, as a rider and a lift must be.
	Width, Height float64

	IDs IDRange // optional: lets a stored id be read after the range has moved
}

// Role says how an entity takes part in prediction.
type Role uint8

// The roles.
const (
	Abstract Role = iota // has no place, like a score; shown as the newest snapshot has it
	Scenery              // has a place, and only the server's rules change it
	Prop                 // moves in the shared step; one with an owner is drawn as that seat's projectile
	Avatar               // moves in the shared step, steered by its owner; at most one for each seat
)

// Field describes one integer of an entity.
type Field struct {
	Name      string
	Min, Max  int32   // the range, which must hold zero
	Scale     float64 // the worth of one unit, in metres or radians for instance; zero means 1
	Blend     Blend
	OwnerOnly bool // everyone else reads zero, and the value is not sent to them
	Ref       bool // it holds the id of an entity, or zero
	Padding   bool // it is a gap in a Go struct, which may hold anything until the state is clamped
}

// Unit returns the worth of one unit of the field.
func (f *Field) Unit() float64 {
	if f.Scale == 0 {
		return 1
	}
	return f.Scale
}

// Round returns the value of the field that is nearest to a worth. An angle wraps.
func (f *Field) Round(worth float64) int32 {
	if f.Scale != 0 {
		worth /= f.Scale
	}
	value := int32(worth + math.Copysign(0.5, worth))
	if f.Blend == Angle && (value < f.Min || value > f.Max) {
		return f.wrap(value)
	}
	return value
}

// wrap brings an angle into the field's range.
func (f *Field) wrap(value int32) int32 {
	span := int64(f.Max) - int64(f.Min) + 1
	return f.Min + int32(((int64(value)-int64(f.Min))%span+span)%span)
}

// Difference returns how far the field is drawn to move from one worth to another: not at all if it steps, and the short
// way if it is an angle.
func (f *Field) Difference(from, to float64) float64 {
	switch f.Blend {
	case Linear:
		return to - from
	case Angle:
		turn := (float64(f.Max) - float64(f.Min) + 1) * f.Unit()
		return math.Remainder(to-from, turn)
	default:
		return 0
	}
}

// Blend says how a field is drawn between two ticks.
type Blend uint8

// The ways to blend.
const (
	Step   Blend = iota // keeps the earlier value
	Linear              // moves in a straight line
	Angle               // turns the short way; Max + 1 is the same as Min
)

// Control describes one integer of an input.
type Control struct {
	Name     string
	Min, Max int32 // the range, which must hold zero; zero is neutral
	Mode     Mode
	Scale    float64 // as for a Field
	Ref      bool    // likewise
}

// Mode says how long a control acts, and so what stands in for it when an input is missing.
type Mode uint8

// The modes.
const (
	Held    Mode = iota // repeats for a short while, then goes neutral: a direction key
	Sticky              // repeats for ever: an aim
	Pulse               // acts on one tick and never repeats: a jump
	Trigger             // a Pulse that is judged against what the player saw, and gets a verdict
)

// Input holds one tick's value of each control.
type Input [MaxControls]int32

// Validate reports the first thing that is wrong with the schema.
func (s *Schema) Validate() error {
	if len(s.Kinds) == 0 || len(s.Kinds) > MaxKinds || len(s.Controls) > MaxControls {
		return fmt.Errorf("a schema needs 1 to %d kinds and at most %d controls", MaxKinds, MaxControls)
	}
	for _, k := range s.Kinds {
		if err := k.validate(); err != nil {
			return fmt.Errorf("kind %q: %w", k.Name, err)
		}
	}
	for _, c := range s.Controls {
		if c.Min > 0 || c.Max < 0 {
			return fmt.Errorf("control %q: its range must hold zero", c.Name)
		}
	}
	for _, w := range s.WideControls {
		if err := w.validate(s.controlFields()); err != nil {
			return fmt.Errorf("controls: %w", err)
		}
	}
	return nil
}

func (k *Kind) validate() error {
	if len(k.Fields) > MaxFields {
		return fmt.Errorf("it has more than %d fields", MaxFields)
	}
	if k.Role != Abstract && (len(k.Fields) < 2 || k.Fields[0].OwnerOnly || k.Fields[1].OwnerOnly) {
		return errors.New("its first two fields must be x and y, and public")
	}
	if k.Contested && k.Role != Prop {
		return errors.New("only a Prop can be Contested")
	}
	if k.Carrier != 0 && !k.canBeCarried() {
		return errors.New("only a Prop can have a Carrier, and that must be a public field after x and y that is not blended")
	}
	if k.Joint && !k.canBeJoint() {
		return errors.New("only an Abstract kind can be a Joint, and it must start with the public fields of one")
	}
	if !k.hasSoundSize() {
		return errors.New("only a Prop or an Avatar can have a Width and a Height, and they must be finite and not negative")
	}
	for _, f := range k.Fields {
		if f.Min > 0 || f.Max < 0 {
			return fmt.Errorf("the range of field %q must hold zero", f.Name)
		}
	}
	for _, w := range k.Wides {
		if err := w.validate(k.Fields); err != nil {
			return err
		}
	}
	return k.Forecast.validate(k.Fields)
}

func (k *Kind) canBeCarried() bool {
	if k.Role != Prop || k.Carrier < 2 || k.Carrier >= len(k.Fields) {
		return false
	}
	carrier := &k.Fields[k.Carrier]
	return !carrier.OwnerOnly && carrier.Blend == Step
}

func (k *Kind) hasSoundSize() bool {
	if k.Role < Prop {
		return k.Width == 0 && k.Height == 0
	}
	return k.Width >= 0 && k.Height >= 0 && !math.IsInf(k.Width+k.Height, 0)
}

// Fingerprint sums up the schema, so that two programs can tell whether they would understand each other's states.
// It leaves out the forecasts, which concern only the wire, and what concerns only stored files.
func (s *Schema) Fingerprint() uint64 {
	// Each value is named, and written as a number, so that neither a new field nor a String method changes the sum.
	var text []byte
	for _, k := range s.Kinds {
		fields := make([]string, len(k.Fields))
		for i, f := range k.Fields {
			fields[i] = fmt.Sprintf("{%s %d %d %g %d %t}", f.Name, f.Min, f.Max, f.Scale, f.Blend, f.OwnerOnly)
		}
		text = fmt.Appendf(text, "%s %d %s\n", k.Name, k.Role, fields)
		if k.Carrier != 0 {
			text = fmt.Appendf(text, "carried by %d\n", k.Carrier)
		}
		if k.Contested {
			text = append(text, "contested\n"...)
		}
		if k.Joint {
			text = append(text, "joint\n"...)
		}
		if k.Width != 0 || k.Height != 0 {
			text = fmt.Appendf(text, "size %.3f %.3f\n", k.Width, k.Height)
		}
		for _, w := range k.Wides {
			text = fmt.Appendf(text, "wide %d %t %d %d\n", w.Low, w.Signed, w.Min, w.Max)
		}
	}
	controls := make([]string, len(s.Controls))
	for i, c := range s.Controls {
		controls[i] = fmt.Sprintf("{%s %d %d %d}", c.Name, c.Min, c.Max, c.Mode)
	}
	h := fnv.New64a()
	_, _ = fmt.Fprintf(h, "%s%s", text, controls) // a hash never fails to write
	return h.Sum64()
}

// Contested returns the first entity in a state of a kind that is so, or nil.
func (s *Schema) Contested(state *State) *Entity {
	for i := range state.Entities {
		if e := &state.Entities[i]; s.Kinds[e.Kind].Contested {
			return e
		}
	}
	return nil
}

// Clamp brings every field of the state into its range. Angles wrap. It panics on a kind or an owner that cannot be.
func (s *Schema) Clamp(state *State) {
	for i := range state.Entities {
		e := &state.Entities[i]
		if int(e.Kind) >= len(s.Kinds) || e.Owner > MaxSeat {
			panic(s.Check(&State{Tick: state.Tick, Entities: []Entity{*e}}))
		}
		kind := &s.Kinds[e.Kind]
		for _, w := range kind.Wides {
			w.clamp(e)
		}
		fields := kind.Fields
		for j := range fields {
			f, v := &fields[j], e.Fields[j]
			switch {
			case v >= f.Min && v <= f.Max:
			case f.Blend == Angle:
				e.Fields[j] = f.wrap(v)
			default:
				e.Fields[j] = min(max(v, f.Min), f.Max)
			}
		}
	}
}

// Avatar returns the entity that seat steers in state, or nil.
func (s *Schema) Avatar(state *State, seat Seat) *Entity {
	for i := len(state.Entities) - 1; i >= 0 && seat != 0; i-- {
		if e := &state.Entities[i]; e.Owner == seat && s.Kinds[e.Kind].Role == Avatar {
			return e
		}
	}
	return nil
}

// Fires reports whether the input pulls a trigger.
func (s *Schema) Fires(in Input) bool {
	for i, c := range s.Controls {
		if c.Mode == Trigger && in[i] != 0 {
			return true
		}
	}
	return false
}

// Idle returns what is left of an input when the player lets go of everything: only its Sticky controls.
func (s *Schema) Idle(last Input) (in Input) {
	for i, c := range s.Controls {
		if c.Mode == Sticky {
			in[i] = last[i]
		}
	}
	return in
}
