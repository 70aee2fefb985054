package netcode

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/schema"
)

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
	Truth, Guess, Head *schema.State
	Input              schema.Tick // the newest that was sent
	InputAcked         schema.Tick // the newest that the server has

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

// Spot is a place and an angle, if Known.
type Spot struct {
	At    Point
	Angle float64
	Known bool
}

// Spot returns the place of an item whose kind has one, and the value of its first angle field.
func (it *Item) Spot(s *schema.Schema) Spot {
	spot := Spot{At: it.At(), Known: true}
	if i := slices.IndexFunc(s.Kinds[it.Kind].Fields, func(f schema.Field) bool { return f.Blend == schema.Angle }); i >= 0 {
		spot.Angle = it.Values[i]
	}
	return spot
}

const profileInterval = 250 * time.Millisecond

// inspector holds what Capture carries from frame to frame.
type inspector struct {
	last  Frame
	shown []*schema.State // first predictions, from the newest snapshot on
	items []Item
}

// Capture returns the last rendered view as a Frame that may be kept. Call it right after Render, on that goroutine.
func (c *Client) Capture() *Frame {
	x := &c.painter
	last := &x.inspector.last
	f := &Frame{View: x.view, At: x.at.Sub(c.start), Took: x.took, Profile: last.Profile, ProfileAt: last.ProfileAt}
	if f.Profile == nil || f.At-f.ProfileAt >= profileInterval {
		f.Profile, f.ProfileAt = new(c.Profile()), f.At
	}
	f.Items, f.Events = slices.Clone(f.Items), slices.Clone(f.Events)
	f.Tickets, f.Corrections = share(last.Tickets, f.Tickets), share(last.Corrections, f.Corrections)
	if slices.EqualFunc(last.Shots, f.Shots, func(a, b Shot) bool {
		return a.Tick == b.Tick && a.Verdict == b.Verdict && a.Expected == b.Expected
	}) {
		f.Shots = last.Shots
	} else {
		f.Shots = slices.Clone(f.Shots)
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	f.Settings, f.Input, f.InputAcked = c.settings, c.inputs.committed, c.header.Input
	if len(f.Items) > 0 {
		c.captureStates(f)
		c.captureBodies(f)
	}
	*last = *f
	return f
}

// share returns old if it equals list, or else a copy of list.
func share[T comparable](old, list []T) []T {
	if slices.Equal(old, list) {
		return old
	}
	return slices.Clone(list)
}

func cloneState(s *schema.State) *schema.State {
	return &schema.State{Tick: s.Tick, Entities: slices.Clone(s.Entities)}
}

func (c *Client) captureStates(f *Frame) {
	in, p := &c.painter.inspector, c.predictor
	f.Truth = in.last.Truth
	if f.Truth == nil || f.Truth.Tick != p.base {
		f.Truth = cloneState(&p.at(p.base).state)
	}
	in.shown = slices.DeleteFunc(in.shown, func(s *schema.State) bool { return s.Tick < p.base || s.Tick > p.head })
	for t := p.base; t <= p.head; t++ {
		state := &p.at(t).state
		if t > p.base && (len(in.shown) == 0 || t > in.shown[len(in.shown)-1].Tick) {
			first := cloneState(state)
			// Between two frames a replay may already have changed it. For the avatar, the very first is on record.
			if shown := p.blame.at(t); shown.tick == t && shown.avatar.ID != 0 {
				first.Put(shown.avatar)
			}
			in.shown = append(in.shown, first)
		}
		if avatar := p.avatar(state); avatar != nil {
			f.Path = append(f.Path, c.game.place(avatar))
		}
	}
	if n := len(in.shown); n > 0 {
		f.Head = in.shown[n-1]
		if !f.Head.Equal(&p.at(p.head).state) {
			f.Head = cloneState(&p.at(p.head).state) // a replay has changed it since
		}
		if in.shown[0].Tick == p.base {
			f.Guess = in.shown[0]
		}
	}
}

func (c *Client) captureBodies(f *Frame) {
	x, s := &c.painter, c.game.Schema
	x.inspector.items = AppendItems(x.inspector.items[:0], s, f.Truth, f.Truth, 0)
	past, ahead, truth := x.past, x.unsmoothed, x.inspector.items
	spot := func(list *[]Item, it *Item) Spot {
		if found := seek(list, it); found != nil {
			return found.Spot(s)
		}
		return Spot{}
	}
	f.Bodies = make([]Body, 0, len(x.inspector.last.Bodies))
	for i := range f.Items {
		if it := &f.Items[i]; c.game.role(it.Kind) >= schema.Prop {
			f.Bodies = append(f.Bodies, Body{it.ID, it.Kind, it.Owner, spot(&ahead, it), spot(&past, it), spot(&truth, it)})
		}
	}
}
