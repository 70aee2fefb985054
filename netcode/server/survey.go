package server

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/schema"
)

// survey is what every partial snapshot of a tick needs to know of each entity. It is worked out once for all viewers.
type survey struct {
	state   schema.State // a copy of the state that was surveyed last
	entries [schema.MaxID + 1]surveyEntry
}

// surveyEntry is what a survey says of one entity. An entity without a place has only the tick.
type surveyEntry struct {
	at core.Point
	// speed is how fast the entity may be moving within a viewer's horizon: as it is now, or as fast as bodies usually get.
	speed float64
	// since is the first surveyed tick on which the entity was as it is now.
	since schema.Tick
}

// take surveys a state, unless that has been done. before is the state of the tick before.
func (s *survey) take(game *core.Game, state, before *schema.State) {
	if s.state.Tick == state.Tick {
		return
	}
	for i := range state.Entities {
		e := &state.Entities[i]
		found := &s.entries[e.ID]
		last := s.state.Find(e.ID)
		unchanged := last != nil && *last == *e
		if !unchanged {
			found.since = state.Tick
		}
		if game.Schema.Kinds[e.Kind].Role == schema.Abstract {
			continue
		}
		found.at = picture.Place(game.Schema, e)
		found.speed = game.Speed
		old := before.Find(e.ID)
		if e.Same(old) {
			step := found.at.Dist(picture.Place(game.Schema, old))
			found.speed = max(step*float64(game.Rate()), game.Speed)
		}
	}
	s.state.CopyFrom(state)
}
