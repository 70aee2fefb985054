package core

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/schema"
)

// View is everything that drawing code needs for one frame.
type View struct {
	Status Status
	// Setup is the map that the items are on, and Model what Game.NewModel made of it. They change together when the
	// room's map does. Read only what the model's Move never changes. A recording's frames have neither.
	Setup []byte
	Model Model

	Players []Player
	Items   []Item  // in id order; empty until the first snapshot
	Events  []Event // those that are due since the last frame; each comes once

	// The ticks that the two timelines show. Neither runs backward, except when the server's clock has fallen seconds
	// behind, as after its machine has slept: then both are set afresh.
	Predicted, Interpolated float64

	// The latest of each, oldest first.
	Tickets     []Ticket
	Shots       []Shot
	Corrections []Correction // the last of each player may still grow
	// PropCorrections are those of the contested prop, if there is one: see [schema.Kind].
	PropCorrections []Correction
	// PartnerTickets are the Tickets of Status.Partner. Their shots and corrections are in the lists above.
	PartnerTickets []Ticket

	Stats Stats
}

// Player returns the line of the roster for a seat.
func (v *View) Player(seat schema.Seat) (Player, bool) {
	for _, p := range v.Players {
		if p.Seat == seat {
			return p, true
		}
	}
	return Player{}, false
}

// Item returns the item with an id, or nil if it is not in the picture.
func (v *View) Item(id schema.ID) *Item { return findItem(v.Items, id) }

func findItem(items []Item, id schema.ID) *Item {
	if i, ok := slices.BinarySearchFunc(items, id, func(it Item, id schema.ID) int { return int(it.ID) - int(id) }); ok {
		return &items[i]
	}
	return nil
}

// Settings are the choices that a player may change during play. The zero value is the usual one. None of them
// gains an advantage or reveals anything.
type Settings struct {
	NoPrediction    bool // draw the player's own avatar where the server had it, like everything else
	NoSmoothing     bool // snap on every correction
	NoInterpolation bool // draw the newest snapshot as it is
	NoRewind        bool // have the player's shots judged against the server's present
	NoLead          bool // draw others between snapshots even when that is further back than a shot can be rewound
	NoWindUps       bool // predict without other players' wind-ups, so that each of their actions comes as a surprise
	NoSight         bool // have the player's pulls judged against the contested prop as the server has it: see [Sight]
	NoInputDelay    bool // show each input at once, however slow the link: see [InputDelay]
	Timeline        Timeline
	Delay           time.Duration // fixes the interpolation delay, at most 500 ms; zero adapts it to the link
	Reliable        bool          // send and receive everything over KCP
}

// Frame is one rendered View with the inner state that it was made from: what an overlay explains, and a recording
// keeps. It never changes, and frames share what did not change between them.
type Frame struct {
	View
	At       time.Duration // since the client started
	Took     time.Duration // since the frame before
	Settings Settings

	// Bodies says where each timeline had each entity that moves, in id order.
	Bodies []Body
	// Path is the player's avatar on each tick from the newest snapshot to the newest prediction.
	Path []Point

	// Truth is the newest snapshot, Guess what the player was first shown for that tick, and Head the newest
	// prediction. Each is nil if there is none.
	Truth       *schema.State
	Guess, Head *PackedState
	Input       schema.Tick // the newest that was sent
	InputAcked  schema.Tick // the newest that the server has

	// Profile is a recent reading, taken at ProfileAt.
	Profile   *Profile
	ProfileAt time.Duration
}

// Body is one moving entity on each timeline.
type Body struct {
	ID    schema.ID
	Kind  uint8
	Owner schema.Seat

	Predicted     Spot // before smoothing
	Interpolated  Spot
	Authoritative Spot // in the newest snapshot
}

// IsAvatarOf reports whether the item is the one that a seat steers.
func (it *Item) IsAvatarOf(s *schema.Schema, seat schema.Seat) bool {
	return it.Owner == seat && s.Kinds[it.Kind].Role == schema.Avatar
}

// Avatar returns the item that a seat steers, or nil if it is not in the view.
func (v *View) Avatar(s *schema.Schema, seat schema.Seat) *Item {
	for i := range v.Items {
		it := &v.Items[i]
		if it.IsAvatarOf(s, seat) {
			return it
		}
	}
	return nil
}
