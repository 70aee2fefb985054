package server

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Rules is the half of a game that only the server runs. A room calls its methods one at a time, and they may use
// the room and change its state. Embed [BaseRules] and write the ones that you need.
type Rules interface {
	// Join is called for each new seat, a bot's too.
	Join(seat schema.Seat)
	// Away is called when a seat's player falls silent, stops hearing the server, or quits. Its inputs go neutral.
	Away(seat schema.Seat)
	// Resume is called when an away player is back.
	Resume(seat schema.Seat)
	// Leave is called when a seat is given up. Remove what it owns.
	Leave(seat schema.Seat)

	// Tick runs after each Model.Move. It sets the Trace of every ray that was fired, and applies the results. After those
	// come the hits of projectiles, which have Impact set and a trace already.
	Tick(fired []*core.Verdict)

	// Sees reports whether a seat may know of an entity that it does not own. What it may not know of is not sent
	// to it, in snapshots, events or verdicts. It must not change the state. It is not asked about the kinds
	// in Game.Public.
	Sees(seat schema.Seat, e *schema.Entity) bool

	// Handle carries out a request, or returns why not. It is called once for each, however often that is sent.
	Handle(seat schema.Seat, request core.Request) (refusal string)
}

// BaseRules does nothing, hides nothing and refuses every request.
type BaseRules struct{}

// Join does nothing.
func (BaseRules) Join(schema.Seat) {}

// Away does nothing.
func (BaseRules) Away(schema.Seat) {}

// Resume does nothing.
func (BaseRules) Resume(schema.Seat) {}

// Leave does nothing.
func (BaseRules) Leave(schema.Seat) {}

// Tick does nothing.
func (BaseRules) Tick([]*core.Verdict) {}

// Sees reports true.
func (BaseRules) Sees(schema.Seat, *schema.Entity) bool { return true }

// Handle refuses.
func (BaseRules) Handle(schema.Seat, core.Request) string { return "unknown request" }

// Checkpointer is Rules whose room can outlast its server: see Config.Checkpoints. The room itself saves its setup, state,
// seats and requests.
type Checkpointer interface {
	// Checkpoint returns what else the rules remember, in a form that later versions of them can read. It is called between
	// ticks, so it must be quick, and the bytes are the room's to keep. Put what is large and seldom changes last, since
	// an end that stays the same is not written again each time.
	Checkpoint() ([]byte, error)
	// Restore is called on rules that NewRules has just made, once the room is as it was. Join is not called for its seats, and
	// Away follows for each person who was present. Tick numbers have gone on by missed, with nothing happening: move any
	// deadlines on by that. An error ends the room.
	Restore(saved []byte, missed schema.Tick) error
}

// Prioritizer is Rules that say what matters most when a seat's view does not fit a packet, or its budget. Whatever
// could touch the player, or is their own, is then kept current, and the rest is updated in turn.
type Prioritizer interface {
	// Priority returns how fast an entity's claim to an update grows, from 0.01 to 100, or +Inf to keep it current.
	// nearness is the default: 1 close by and falling with distance, and four times that for an avatar. It must not
	// change the state or e.
	Priority(seat schema.Seat, e *schema.Entity, nearness float64) float64
}
