package schema_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/netcode/schema"
)

func sample() *schema.Schema {
	return &schema.Schema{
		Kinds: []schema.Kind{
			{Name: "ship", Role: schema.Avatar, Fields: []schema.Field{
				{Name: "x", Min: -10, Max: 10}, {Name: "y", Max: 10}, {Name: "turn", Min: -4, Max: 3, Blend: schema.Angle},
			}},
			{Name: "score"},
		},
		Controls: []schema.Control{{Name: "jump", Max: 1, Mode: schema.Pulse}, {Name: "fire", Max: 1, Mode: schema.Trigger}},
	}
}

func TestValidateNamesWhatIsWrongAndTheFingerprintNoticesIt(t *testing.T) {
	sound := sample().Fingerprint()
	if err := sample().Validate(); err != nil || sample().Fingerprint() != sound {
		t.Fatalf("a sound schema gave %v, or two fingerprints", err)
	}
	for want, spoil := range map[string]func(*schema.Schema){
		"1 to 32 kinds":       func(s *schema.Schema) { s.Kinds = nil },
		"at most 16 controls": func(s *schema.Schema) { s.Controls = make([]schema.Control, schema.MaxControls+1) },
		"more than 25 fields": func(s *schema.Schema) { s.Kinds[1].Fields = make([]schema.Field, schema.MaxFields+1) },
		`kind "score"`:        func(s *schema.Schema) { s.Kinds[1].Role = schema.Prop },
		"and public":          func(s *schema.Schema) { s.Kinds[0].Fields[1].OwnerOnly = true },
		`field "y"`:           func(s *schema.Schema) { s.Kinds[0].Fields[1].Min = 1 },
		"needs two":           func(s *schema.Schema) { s.Kinds[0].Wides = []schema.Wide{{Low: 2}} },
		"cannot blend":        func(s *schema.Schema) { s.Kinds[0].Wides = []schema.Wide{{Low: 1}} },
		"fit its sign":        func(s *schema.Schema) { s.Kinds[0].Wides = []schema.Wide{{Min: -1}} },
		`control "fire"`:      func(s *schema.Schema) { s.Controls[1].Max = -1 },
	} {
		s := sample()
		spoil(s)
		if err := s.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
		if s.Fingerprint() == sound {
			t.Errorf("%s: the fingerprint is unchanged", want)
		}
	}
}

func TestClampLimitsFieldsAndWrapsAngles(t *testing.T) {
	type fields = [schema.MaxFields]int32
	for from, want := range map[fields]fields{{-10, 10, 3}: {-10, 10, 3}, {-11, 11, 4}: {-10, 10, -4}, {99, -1, -21}: {10, 0, 3}} {
		state := schema.State{Entities: []schema.Entity{{ID: 1, Fields: from}}}
		sample().Clamp(&state)
		if state.Entities[0].Fields != want {
			t.Errorf("%v became %v, want %v", from[:3], state.Entities[0].Fields[:3], want[:3])
		}
	}
}

func TestAvatarIsTheSeatsOwnAndNobodyHasNone(t *testing.T) {
	state := &schema.State{Entities: []schema.Entity{{ID: 1}, {ID: 2, Owner: 1}, {ID: 3, Kind: 1, Owner: 1}, {ID: 4, Kind: 1, Owner: 2}}}
	if s := sample(); s.Avatar(state, 1) != state.Find(2) || s.Avatar(state, 2) != nil || s.Avatar(state, 0) != nil {
		t.Error("want entity 2 for seat 1, and none for seats 2 and 0")
	}
}

func TestOnlyATriggerFires(t *testing.T) {
	if s := sample(); s.Fires(schema.Input{1, 0}) || !s.Fires(schema.Input{0, 1}) {
		t.Error("want fire to fire, and jump not to")
	}
}

func TestStateKeepsOneEntityForEachIDInOrder(t *testing.T) {
	var state, saved schema.State
	for _, id := range []schema.ID{5, schema.MaxID, 1, 3} {
		state.Put(schema.Entity{ID: id})
	}
	saved.CopyFrom(&state)
	state.Put(schema.Entity{ID: 5, Life: 1})
	state.Remove(3)
	state.Remove(4)
	if want := []schema.Entity{{ID: 1}, {ID: 5, Life: 1}, {ID: schema.MaxID}}; !slices.Equal(state.Entities, want) || state.Find(3) != nil {
		t.Errorf("got %v", state.Entities)
	}
	if saved.Equal(&state) || saved.Find(5).Same(state.Find(5)) || !saved.Find(1).Same(state.Find(1)) || saved.Find(3).Same(nil) {
		t.Errorf("the copy %v must keep the old lives", saved.Entities)
	}
}

func TestPutRefusesAnIDThatTheWireCannotCarry(t *testing.T) {
	for _, id := range []schema.ID{0, schema.MaxID + 1} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("id %d: no panic", id)
				}
			}()
			new(schema.State).Put(schema.Entity{ID: id})
		}()
	}
}

func TestAWideNumberIsCheckedAndClampedAsAWholeAndPaddingIsCleared(t *testing.T) {
	half := func(name string) schema.Field {
		return schema.Field{Name: name, Min: math.MinInt32, Max: math.MaxInt32}
	}
	gold := schema.Wide{Low: 1, Signed: true, Min: -5, Max: 1 << 32}
	s := &schema.Schema{Kinds: []schema.Kind{{
		Name:   "purse",
		Fields: []schema.Field{{Name: "gap", Padding: true}, half("gold_low"), half("gold_high")},
		Wides:  []schema.Wide{gold},
	}}}
	for given, want := range map[int64]int64{-6: -5, -5: -5, 1 << 31: 1 << 31, 1<<32 + 1: 1 << 32, math.MinInt64: -5} {
		state := &schema.State{}
		e := state.Put(schema.Entity{ID: 1, Fields: [schema.MaxFields]int32{77, int32(given), int32(given >> 32)}})
		err := s.Check(state)
		named := err != nil && strings.Contains(err.Error(), fmt.Sprintf("has gold = %d, ", given))
		if given == want && err != nil || given != want && !named {
			t.Errorf("%d: Check gave %v, want an error that names the value if it is not %d", given, err, want)
		}
		s.Clamp(state)
		if got := int64(gold.Bits(e)); got != want || e.Fields[0] != 0 {
			t.Errorf("%d became %d after a gap of %d, want %d after 0", given, got, e.Fields[0], want)
		}
	}
}
