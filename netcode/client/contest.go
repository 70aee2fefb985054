package client

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is what a client does about a contested prop, beyond predicting it.

// withSighting returns an input that says where the screen has a seat's avatar and the contested prop, if it pulls a trigger.
// It says nothing if the room would not take its word.
func (c *Client) withSighting(input schema.Input, seat schema.Seat) schema.Input {
	s := c.game.Schema
	var seen core.Sighting
	compensated := !c.settings.NoSight && !c.settings.NoRewind && c.session.status.MaxRewind > 0
	if c.game.Sight != nil && compensated && s.Fires(input) {
		seen = sightingOf(s, &c.presenter.view, seat)
	}
	return c.game.WithSighting(input, seen)
}

// sightingOf returns that of a view, or zero unless it has both bodies on the predicted timeline.
func sightingOf(s *schema.Schema, view *core.View, seat schema.Seat) core.Sighting {
	avatar := view.Avatar(s, seat)
	for i := range view.Items {
		prop := &view.Items[i]
		if avatar != nil && s.Kinds[prop.Kind].Contested && prop.Weight == 1 {
			return core.Sighting{Avatar: avatar.At(), Prop: prop.At()}
		}
	}
	return core.Sighting{}
}

// windUpFilter carries out Settings.NoWindUps.
type windUpFilter struct{ filtered schema.State }

// withoutOthers returns a snapshot without the wind-ups of other players. That is a copy, which is valid until the next call.
func (f *windUpFilter) withoutOthers(game *core.Game, snapshot *schema.State, status *core.Status) *schema.State {
	f.filtered.CopyFrom(snapshot)
	for i := range f.filtered.Entities {
		e := &f.filtered.Entities[i]
		for _, w := range game.WindUps {
			if e.Kind == w.Kind && e.Owner != 0 && !status.IsLocal(e.Owner) {
				clear(e.Fields[w.Field:][:2])
			}
		}
	}
	return &f.filtered
}

// truth returns the snapshot that the prediction starts from, with any wind-ups that the filter has taken out of it.
func (c *Client) truth() *schema.State {
	p := c.predictor
	whole := c.snapshots.snapshots.find(p.base)
	if c.settings.NoWindUps && whole != nil {
		return &whole.Current
	}
	return &p.ring.At(p.base).state
}
