package replay

import (
	"errors"
	"fmt"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// ErrUnverifiable is in every error by which [Recording.Verify] says that it cannot compare a recording with a game.
var ErrUnverifiable = errors.New("the recording cannot be verified")

// The usual reasons for [ErrUnverifiable].
var (
	ErrOtherGame = fmt.Errorf("%w: it is of another game", ErrUnverifiable)
	ErrClient    = fmt.Errorf("%w: it holds what one client drew, and only a server's has every input and state", ErrUnverifiable)
	ErrOldFormat = fmt.Errorf("%w: it is in an older format, which holds each state only after the rules have acted", ErrUnverifiable)
	ErrKillcam   = fmt.Errorf("%w: it is a killcam, which holds no inputs and only what one player may see", ErrUnverifiable)
	ErrKindsGone = fmt.Errorf("%w: today's game has none of its entities", ErrUnverifiable)
	ErrNoSteps   = fmt.Errorf("%w: it holds no steps, so it is a dispute, a copy of an older recording or of what one player may see, "+
		"or was recorded without the room's setup", ErrUnverifiable)
)

// Verification is the result of [Recording.Verify].
type Verification struct {
	Ticks  int64       // how many were compared, that of the first difference included
	First  *Difference // nil if there is none
	Notice string      // says in plain words what could not be compared, or may explain a difference; it may be empty

	// Partial says that something which was recorded could not be compared: the file is Damaged, the game has Lost something,
	// or a copy has left out the steps of some ticks. A change of map, a crash's gap and a new field do not count.
	Partial bool
	// Damaged says that a part of the file cannot be read, or that it is cut short.
	Damaged bool
	// Lost names the recorded kinds, fields and controls that today's game lacks or has no room for, or is empty.
	Lost string
}

// FieldExists is the Field of a [Difference] in which only one side has the entity.
const FieldExists = "exists"

// Difference is a value that today's Move makes otherwise than the recorded one did.
type Difference struct {
	Tick   schema.Tick
	At     time.Duration // of that tick in the recording
	Entity schema.ID
	Kind   string
	Owner  schema.Seat
	// Field is the name of a declared field. Otherwise it is [FieldExists], "kind", "owner" or "life".
	Field string
	// Recorded and Today are the two values as text. A number is in its field's unit, and has every digit.
	Recorded, Today string
	// RecordedItem and TodayItem are the whole entity as each Move left it, in the schema of the game that was given to
	// Verify. One is nil if that side lacks the entity.
	RecordedItem, TodayItem *core.Item
}

// String puts the difference into one sentence, without a full stop.
func (d *Difference) String() string {
	where := fmt.Sprintf("On tick %d, at %s, %s %d", d.Tick, clock(d.At), d.Kind, d.Entity)
	if d.Owner != 0 {
		where += fmt.Sprintf(" of seat %d", d.Owner)
	}
	switch {
	case d.TodayItem == nil:
		return where + " is in the recording, and missing today"
	case d.RecordedItem == nil:
		return where + " is there today, and not in the recording"
	}
	return fmt.Sprintf("%s has %s = %s in the recording, and %s today", where, d.Field, d.Recorded, d.Today)
}
