package client

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/schema"
)

const profileInterval = 250 * time.Millisecond

// Capture returns the last rendered view as a Frame that may be kept. Call it right after Render, on that goroutine.
func (c *Client) Capture() *core.Frame {
	f := c.capturer.copyView(&c.presenter, c.start)
	if f.Profile == nil || f.At-f.ProfileAt >= profileInterval {
		f.Profile = new(c.Profile())
		f.ProfileAt = f.At
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	f.Settings = c.settings
	f.Input = c.inputs.committed
	f.InputAcked = c.snapshots.header.Input
	if len(f.Items) > 0 {
		c.capturer.addStates(f, c.predictor, c.truth())
		c.capturer.addBodies(f, &c.presenter)
	}
	c.capturer.last = *f
	if c.second {
		return f.AsPartner()
	}
	return f
}

// capturer holds what frames share, so that they are cheap to keep.
type capturer struct {
	last  core.Frame
	shown []*core.PackedState // first predictions, from the newest snapshot on
	items []core.Item         // scratch
	first schema.State        // scratch
}

func (x *capturer) copyView(p *presenter, start time.Time) *core.Frame {
	last := &x.last
	f := &core.Frame{View: p.view, At: p.at.Sub(start), Took: p.took, Profile: last.Profile, ProfileAt: last.ProfileAt}
	f.Items = slices.Clone(f.Items)
	f.Events = slices.Clone(f.Events)
	f.Tickets = share(last.Tickets, f.Tickets)
	f.PartnerTickets = share(last.PartnerTickets, f.PartnerTickets)
	f.Corrections = share(last.Corrections, f.Corrections)
	f.PropCorrections = share(last.PropCorrections, f.PropCorrections)
	sameShot := func(a, b core.Shot) bool {
		return a.Tick == b.Tick && a.Verdict == b.Verdict && a.Expected == b.Expected && a.Partner == b.Partner
	}
	if slices.EqualFunc(last.Shots, f.Shots, sameShot) {
		f.Shots = last.Shots
	} else {
		f.Shots = slices.Clone(f.Shots)
	}
	return f
}

// share returns old if it equals list, or else a copy of list.
func share[T comparable](old, list []T) []T {
	if slices.Equal(old, list) {
		return old
	}
	return slices.Clone(list)
}

func (x *capturer) addStates(f *core.Frame, p *predictor, truth *schema.State) {
	f.Truth = x.last.Truth
	if f.Truth == nil || f.Truth.Tick != p.base {
		f.Truth = picture.Clone(truth)
	}
	x.shown = slices.DeleteFunc(x.shown, func(s *core.PackedState) bool { return s.Tick < p.base || s.Tick > p.head })
	for t := p.base; t <= p.head; t++ {
		state := &p.ring.At(t).state
		if t > p.base && (len(x.shown) == 0 || t > x.shown[len(x.shown)-1].Tick) {
			x.first.CopyFrom(state)
			// Between two frames a resimulation may already have changed it. For the avatar, the very first is on record.
			for _, who := range p.seats {
				shown := who.tracker.shown.At(t)
				if shown.tick == t && shown.avatar.ID != 0 {
					x.first.Put(shown.avatar)
				}
			}
			x.shown = append(x.shown, core.Pack(&x.first))
		}
		if avatar := p.avatar(state); avatar != nil {
			f.Path = append(f.Path, picture.Place(p.game.Schema, avatar))
		}
	}
	if n := len(x.shown); n > 0 {
		f.Head = x.shown[n-1]
		head := core.Pack(&p.ring.At(p.head).state)
		if !f.Head.Equal(head) {
			f.Head = head // a resimulation has changed it since
		}
		if x.shown[0].Tick == p.base {
			f.Guess = x.shown[0]
		}
	}
}

func (x *capturer) addBodies(f *core.Frame, p *presenter) {
	s := p.game.Schema
	x.items = picture.At(f.Truth).AppendItems(x.items[:0], s)
	past := p.past
	ahead := p.unsmoothed
	authoritative := x.items
	spot := func(list *[]core.Item, it *core.Item) core.Spot {
		if found := picture.Seek(list, it); found != nil {
			return found.Spot(s)
		}
		return core.Spot{}
	}
	f.Bodies = make([]core.Body, 0, len(x.last.Bodies))
	for i := range f.Items {
		it := &f.Items[i]
		if s.Kinds[it.Kind].Role >= schema.Prop {
			f.Bodies = append(f.Bodies, core.Body{
				ID: it.ID, Kind: it.Kind, Owner: it.Owner,
				Predicted: spot(&ahead, it), Interpolated: spot(&past, it), Authoritative: spot(&authoritative, it),
			})
		}
	}
}
