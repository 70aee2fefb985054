package visibility_test

import (
	"slices"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/schema"
)

// oddFog shows the entities with odd ids, and notes those that it is asked about.
type oddFog struct{ asked []schema.ID }

func (f *oddFog) Sees(_ schema.Seat, e *schema.Entity) bool {
	f.asked = append(f.asked, e.ID)
	return e.ID%2 == 1
}

func TestFogIsAskedOnlyAboutOthersEntitiesOfKindsThatAreNotPublic(t *testing.T) {
	game := &core.Game{Schema: &schema.Schema{Kinds: make([]schema.Kind, 2)}, Public: []uint8{1}}
	state := &schema.State{Entities: []schema.Entity{{ID: 2}, {ID: 4, Kind: 1}, {ID: 6, Owner: 1}, {ID: 701, Owner: 2}}}
	var fog oddFog
	var visible delta.Set
	visible.Add(2) // as on an earlier tick
	survey := visibility.NewSurvey(game, state)
	survey.Update(&visible, 1, &fog)
	if got, want := slices.Collect(visible.All()), []schema.ID{4, 6, 701}; !slices.Equal(got, want) {
		t.Errorf("seat 1 sees %v, want %v", got, want)
	}
	if want := []schema.ID{2, 701}; !slices.Equal(fog.asked, want) {
		t.Errorf("the fog was asked about %v, want %v", fog.asked, want)
	}
}
