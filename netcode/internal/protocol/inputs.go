package protocol

import (
	"math"

	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// MaxCommands is how many inputs one message may hold.
const MaxCommands = 48

// FractionUnit is the worth, in ticks or spans, of one unit of a ViewTime's Fraction and Lead.
const FractionUnit = 1.0 / 256

// LagUnit is the worth, in ticks, of one unit of the lag that a recording keeps of the view times of a seat.
const LagUnit = 1.0 / 16

// MaxFraction is the highest Fraction: nearly eight spans.
const MaxFraction = 2047

// MinLead is the lowest Lead: a slow frame, and the longest input delay at the highest tick rate. A room allows each seat only
// what its game and its link account for.
const MinLead = -15 * 256

// ViewTime names what was on the screen when a trigger was pulled.
type ViewTime struct {
	From     schema.Tick // the earlier of the two snapshots that were blended
	Span     int         // ticks to the later one
	Fraction int         // of the span; beyond the whole, the client was extrapolating
	Lead     int         // how far the predicted timeline was into the input's tick; negative is before it
	Timeline uint8
	NoRewind bool // the player has turned lag compensation off
	Guessed  bool // the client had no snapshot of that time yet, and drew what it predicted
}

// Time returns the tick that the interpolated timeline showed.
func (s ViewTime) Time() float64 {
	return float64(s.From) + float64(s.Span)*float64(s.Fraction)*FractionUnit
}

// Command is one tick's input.
type Command struct {
	Tick  schema.Tick
	Input schema.Input
	View  ViewTime // only if the input fires
	Seen  Account  // likewise
}

// MaxAccounts is how many commands of one message have an account, so that it stays within a packet.
const MaxAccounts = 8

// Account is a shooter's word on what the server cannot know of their screen: where it had the bodies that it predicts.
// It goes into the explanation of a shot. In the judgement it only chooses among places that the server has worked out
// itself, and for a ray only close to the true one.
type Account struct {
	Given  bool
	From   [2]float64 // where it had the shooter
	Target schema.ID  // the contested prop if it hit that; else the player whom it hit or came closest to, or zero
	At     [2]float64
	Hit    bool

	// Shaped says that the shot is no ray. Its Sightings then take the place of Target, At and Hit.
	Shaped    bool
	Sightings [MaxSightings]Sighting // up to the first whose ID is zero
}

// MaxSightings is how many targets an account may name.
const MaxSightings = 8

// Sighting is where a shooter's screen had one target.
type Sighting struct {
	ID  schema.ID
	Hit bool
	At  [2]float32
}

// Sighted returns the sightings that are in use.
func (a *Account) Sighted() []Sighting {
	n := 0
	for a.Given && a.Shaped && n < MaxSightings && a.Sightings[n].ID != 0 {
		n++
	}
	return a.Sightings[:n]
}

// Place returns where the screen had a target, and whether the account says.
func (a *Account) Place(id schema.ID) (at [2]float64, ok bool) {
	for _, s := range a.Sighted() {
		if s.ID == id {
			return [2]float64{float64(s.At[0]), float64(s.At[1])}, true
		}
	}
	return a.At, id == a.Target
}

func (a *Account) codeSightings(c *wire.Coder) {
	for i := range a.Sightings {
		s := &a.Sightings[i]
		if !c.Flag(s.ID != 0) {
			return
		}
		wire.Ranged(c, &s.ID, 1, schema.MaxID)
		wire.Bool(c, &s.Hit)
		for axis := range s.At {
			place := float64(s.At[axis])
			wire.Float(c, &place)
			s.At[axis] = float32(place)
		}
	}
}

func (a *Account) code(c *wire.Coder) {
	wire.Bool(c, &a.Given)
	if !a.Given {
		return
	}
	wire.Float(c, &a.From[0])
	wire.Float(c, &a.From[1])
	if a.Shaped {
		a.codeSightings(c)
		return
	}
	wire.Ranged(c, &a.Target, 0, schema.MaxID)
	if a.Target != 0 {
		wire.Float(c, &a.At[0])
		wire.Float(c, &a.At[1])
		wire.Bool(c, &a.Hit)
	}
}

// Inputs carries every input that the server has not acknowledged, oldest first.
type Inputs struct {
	Reliable bool        // snapshots are to come over KCP
	Probes   bool        // the client predicts, and so wants its step checked
	Away     bool        // the player is not at the controls
	Snapshot schema.Tick // the newest that the client has, or zero
	// Taken says which snapshots before that one the client took in order: bit i for the tick i + 1 earlier. The server
	// needs it only while it is deferring entities, and it is zero otherwise.
	Taken    uint32
	Commands []Command
	// Rests says that the client will send nothing on the tick after the last command, if FallbackInput is right for it.
	Rests bool
}

// Code reads or writes the message. A reader widens ticks to the ones nearest to near.
func (m *Inputs) Code(c *wire.Coder, s *schema.Schema, near schema.Tick) {
	wire.Bool(c, &m.Reliable)
	wire.Bool(c, &m.Probes)
	wire.Bool(c, &m.Away)
	if c.Flag(m.Snapshot != 0) {
		shortTick(c, &m.Snapshot, near, tickBits)
	} else {
		m.Snapshot = 0
	}
	if c.Flag(m.Taken != 0) {
		wire.Ranged(c, &m.Taken, 0, math.MaxUint32)
	} else {
		m.Taken = 0
	}
	wire.Bool(c, &m.Rests)
	codeCommands(c, s, &m.Commands, near, m.Snapshot)
}

// codeCommands takes the tick of the snapshot that the message names, or zero.
func codeCommands(c *wire.Coder, s *schema.Schema, commands *[]Command, near, snapshot schema.Tick) {
	wire.Len(c, commands, MaxCommands)
	var previous *Command
	for i := range *commands {
		f := &(*commands)[i]
		if previous == nil {
			f.codeFirstTick(c, near, snapshot)
			f.codeInput(c, s, &schema.Input{}, false)
		} else {
			f.Tick = previous.Tick + 1 + schema.Tick(c.Number(uint64(f.Tick-previous.Tick-1), 0))
			f.codeInput(c, s, &previous.Input, true)
		}
		if s.Fires(f.Input) {
			f.codeView(c)
		}
		previous = f
	}
}

// codeFirstTick codes the tick of the oldest command, which is usually just after that of the snapshot.
func (f *Command) codeFirstTick(c *wire.Coder, near, snapshot schema.Tick) {
	const reach = 32 // ticks
	after := int64(f.Tick - snapshot)
	if snapshot == 0 || !c.Flag(after >= -reach && after <= reach) {
		shortTick(c, &f.Tick, near, tickBits)
		return
	}
	after = c.Signed(after, 3)
	c.Require(after >= -reach && after <= reach)
	f.Tick = snapshot + schema.Tick(after)
}

func isMomentary(control *schema.Control) bool {
	return control.Mode == schema.Pulse || control.Mode == schema.Trigger
}

// codeInput codes an input by how it differs from another, which is that of the command before if it follows one.
// Pulses and triggers are many and seldom used, so one bit says that all are zero.
func (f *Command) codeInput(c *wire.Coder, s *schema.Schema, before *schema.Input, follows bool) {
	if !c.Flag(f.Input != *before) {
		f.Input = *before
		return
	}
	for i := range s.Controls {
		control := &s.Controls[i]
		switch {
		case isMomentary(control):
		case !c.Flag(f.Input[i] != before[i]):
			f.Input[i] = before[i]
		case follows:
			codeChange(c, control, &f.Input[i], before[i])
		default:
			wire.Ranged(c, &f.Input[i], control.Min, control.Max)
		}
	}
	if !c.Flag(HasPulse(s, &f.Input)) {
		return
	}
	for i := range s.Controls {
		control := &s.Controls[i]
		if isMomentary(control) && c.Flag(f.Input[i] != 0) {
			wire.Ranged(c, &f.Input[i], control.Min, control.Max)
		}
	}
}

// codeChange codes the new value of a control. A wide one, such as an aim, has usually moved by a small step.
func codeChange(c *wire.Coder, control *schema.Control, v *int32, before int32) {
	const (
		smallStep = 28 // which takes up to 8 bits
		wide      = 9  // bits
	)
	step := int64(*v) - int64(before)
	if wire.Width(control.Min, control.Max) < wide || !c.Flag(step >= -smallStep && step <= smallStep) {
		wire.Ranged(c, v, control.Min, control.Max)
		return
	}
	value := int64(before) + c.Nonzero(step, 3)
	if c.Require(value >= int64(control.Min) && value <= int64(control.Max)) {
		*v = int32(value)
	}
}

func (f *Command) codeView(c *wire.Coder) {
	s := &f.View
	s.From = f.Tick - schema.Tick(c.Signed(int64(f.Tick-s.From), 4))
	wire.Ranged(c, &s.Span, 0, 63)
	wire.Ranged(c, &s.Fraction, 0, MaxFraction)
	wire.Ranged(c, &s.Lead, MinLead, 255)
	f.Seen.Shaped = CodeTimeline(c, &s.Timeline, f.Seen.Given && f.Seen.Shaped)
	wire.Bool(c, &s.NoRewind)
	wire.Bool(c, &s.Guessed)
	f.Seen.code(c)
}

// CodeTimeline reads or writes the timeline of a shot, and whether the shot has a shape other than a ray, which it returns.
// The one value that names no timeline says so, and the timeline then follows. That way a ray pays nothing.
func CodeTimeline[T ~uint8](c *wire.Coder, timeline *T, shaped bool) bool {
	const last, escape = 2, 3
	code := *timeline
	c.Require(c.Reading() || code <= last)
	if shaped {
		code = escape
	}
	wire.Ranged(c, &code, 0, escape)
	if code == escape {
		wire.Ranged(c, timeline, 0, last)
	} else if c.Reading() {
		*timeline = code
	}
	return code == escape
}

// How many of a tick's low bits travel. A delta needs fewer: if its tick is misread, so is its baseline's, which the
// reader then lacks. And a packet late enough to be read as the present is far outside the replay window.
const tickBits, deltaTickBits = 16, 12

// shortTick codes the low bits of a tick. A reader takes the tick nearest to near that has them.
func shortTick(c *wire.Coder, t *schema.Tick, near schema.Tick, bits int) {
	if low := c.Bits(uint64(*t), bits); c.Reading() {
		*t = near + (schema.Tick(low)-near)<<(64-bits)>>(64-bits)
	}
}

// CodeInput reads or writes every control of an input.
func CodeInput(c *wire.Coder, s *schema.Schema, input *schema.Input) {
	for i, control := range s.Controls {
		wire.Ranged(c, &input[i], control.Min, control.Max)
	}
}
