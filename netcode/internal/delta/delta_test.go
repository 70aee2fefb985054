package delta_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

const reader = 1

var kinds = &schema.Schema{Kinds: []schema.Kind{
	{Fields: []schema.Field{{Min: -2048, Max: 63487}, {Max: 1}, {}, {Max: 12, OwnerOnly: true}}},
	{Fields: []schema.Field{{Max: 65535, Blend: schema.Angle}, {Min: -3, Max: 3, Blend: schema.Angle}, {Min: math.MinInt32, Max: math.MaxInt32}}},
	{},
	kindCart: {
		Fields: []schema.Field{
			{Min: -9000, Max: 9000}, {Min: -500, Max: 500}, {Max: 4095, Blend: schema.Angle}, {Min: -1 << 20, Max: 1 << 20},
			{Min: -1, Max: 3}, {Max: 90}, {Min: -5, Max: 90, OwnerOnly: true},
		},
		Forecast: schema.Forecast{Timers: []int{5, 6}, Steering: 4, Axes: []schema.Axis{
			{Place: 0, Speed: 1, Keep: one, Travel: one, Thrust: []schema.Fixed{0, 10 * one, -10 * one}},
			{Place: 2, Speed: 3, Keep: one / 2, Travel: 64 * one},
		}},
	},
	kindPilot: {
		Role: schema.Avatar,
		Fields: []schema.Field{
			{Min: -9000, Max: 9000}, {Min: -500, Max: 500}, {Max: 1023, Blend: schema.Angle}, {Max: 1023, Blend: schema.Angle, OwnerOnly: true},
			{Max: 100}, {Max: 1}, {Max: 7, OwnerOnly: true}, {Max: 3}, {Max: 3}, {Max: 3},
		},
		Forecast: schema.Forecast{Axes: []schema.Axis{{Place: 0, Speed: 1, Keep: one, Travel: one}}},
	},
}}

const kindCart, kindPilot, one = 3, 4, schema.FixedOne

// drawState returns a state that keeps some of the entities of base, changes some, and adds others.
func drawState(t *rapid.T, base *schema.State) *schema.State {
	state := &schema.State{Tick: base.Tick + schema.Tick(rapid.IntRange(1, 90).Draw(t, "age"))}
	for _, id := range []schema.ID{1, 2, 3, 500, 501, schema.MaxID} {
		e, fate := schema.Entity{ID: id}, rapid.IntRange(0, 3).Draw(t, "fate")
		if fate == 0 {
			continue
		} else if old := base.Find(id); old != nil && fate > 1 {
			e = *old
		} else {
			e.Kind, e.Owner = rapid.Uint8Max(kindPilot).Draw(t, "kind"), schema.Seat(rapid.Uint8Max(2).Draw(t, "owner"))
			e.Life = rapid.Uint8().Draw(t, "life")
		}
		odds := rapid.SampledFrom([]int{1, 8}).Draw(t, "odds")
		for i, f := range kinds.Kinds[e.Kind].Fields {
			if rapid.IntRange(0, odds).Draw(t, "changes") == odds {
				e.Fields[i] = rapid.Int32Range(f.Min, f.Max).Draw(t, "value")
			}
		}
		state.Put(e)
	}
	return state
}

// known returns what the reader may know of a state.
func known(state *schema.State) *schema.State {
	view := &schema.State{Tick: state.Tick, Entities: slices.Clone(state.Entities)}
	for i := range view.Entities {
		e := &view.Entities[i]
		for j, f := range kinds.Kinds[e.Kind].Fields {
			if f.OwnerOnly && e.Owner != reader {
				e.Fields[j] = 0
			}
		}
	}
	return view
}

// check runs a property on cases that follow from fixed seeds.
func check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	cases := rapid.Custom(func(t *rapid.T) bool { property(t); return true })
	for seed := range 500 {
		cases.Example(seed)
	}
}

func TestReaderGetsTheStateLessOthersSecrets(t *testing.T) {
	codec := delta.Codec{Schema: kinds, Reader: reader}
	check(t, func(r *rapid.T) {
		base := drawState(r, &schema.State{})
		state, w := drawState(r, base), wire.Writer(nil)
		codec.Write(w, base, state)

		got, c := &schema.State{Tick: state.Tick}, wire.Reader(w.Bytes())
		codec.Read(c, known(base), got)
		if c.Finish() != nil || !got.Equal(known(state)) {
			t.Fatalf("%v against %v was read as %v", state, base, got)
		}
	})
}

// drawView hides some of a state. It also returns a state that holds only the rest.
func drawView(t *rapid.T, state *schema.State) (delta.View, *schema.State) {
	view, seen := delta.View{State: state, Seen: &delta.Set{}}, &schema.State{Tick: state.Tick}
	for _, e := range state.Entities {
		if rapid.IntRange(0, 3).Draw(t, "seen") > 0 {
			view.Seen.Add(e.ID)
			seen.Put(e)
		}
	}
	return view, seen
}

func TestSharedEncoderWritesNoTraceOfWhatIsHiddenOrOfOtherReaders(t *testing.T) {
	check(t, func(r *rapid.T) {
		shared, states := delta.Encoder{Schema: kinds}, []*schema.State{{}}
		for range 3 {
			state := drawState(r, states[len(states)-1])
			for _, seat := range []schema.Seat{2, reader, 3, reader} {
				base, baseSeen := drawView(r, rapid.SampledFrom(states).Draw(r, "base"))
				view, seen := drawView(r, state)
				got, want := wire.Writer(nil), wire.Writer(nil)
				shared.Write(got, seat, 0, base, view)
				delta.Codec{Schema: kinds, Reader: reader}.Write(want, known(baseSeen), known(seen))
				if seat == reader && !slices.Equal(got.Bytes(), want.Bytes()) {
					t.Fatalf("%v against %v was written as %x, want %x", seen, baseSeen, got.Bytes(), want.Bytes())
				}
			}
			states = append(states, state)
		}
	})
}

func TestDamagedDeltaIsRefusedOrGivesAStateWithinTheSchema(t *testing.T) {
	codec := delta.Codec{Schema: kinds, Reader: reader}
	check(t, func(r *rapid.T) {
		base, w := drawState(r, &schema.State{}), wire.Writer(nil)
		state := drawState(r, base)
		codec.Write(w, base, state)
		data := w.Bytes()
		data[rapid.IntRange(0, len(data)-1).Draw(r, "at")] ^= rapid.ByteMin(1).Draw(r, "flip")

		got, sound := schema.State{Tick: state.Tick}, schema.State{Tick: state.Tick}
		c := wire.Reader(data)
		codec.Read(c, base, &got)
		if c.Finish() != nil {
			return
		}
		for _, e := range got.Entities {
			sound.Put(e)
		}
		kinds.Clamp(&sound)
		if !sound.Equal(&got) {
			t.Fatalf("%x against %v was read as %v", data, base, got)
		}
	})
}

type values = [schema.MaxFields]int32

// cost returns the bits that it takes to say what became of an entity in 8 ticks.
func cost(kind uint8, from, to values) int {
	state := func(tick schema.Tick, v values) *schema.State {
		return &schema.State{Tick: tick, Entities: []schema.Entity{{ID: 1, Kind: kind, Fields: v}}}
	}
	w := wire.Writer(nil)
	delta.Codec{Schema: kinds}.Write(w, state(1, from), state(9, to))
	return w.Pos()
}

func TestAngleGoesTheShortWay(t *testing.T) {
	small, across := cost(1, values{7}, values{8}), cost(1, values{65535}, values{0})
	if across != small {
		t.Errorf("a small change takes %d bits, and one across zero %d", small, across)
	}
}

func TestEntityOnCourseCostsNoMoreThanOneAtRest(t *testing.T) {
	// Eight ticks of thrust add 80 to the speed, and 10 + 20 + ... + 80 to the place. The timers run down.
	still, moving := cost(kindCart, values{}, values{}), cost(kindCart, values{0, 0, 0, 0, 1, 20, 3}, values{360, 80, 0, 0, 1, 12, 0})
	if moving != still || still > 4 {
		t.Errorf("at rest takes %d bits, and on course %d", still, moving)
	}
}

func TestTurnCostsTheSameWheneverItCame(t *testing.T) {
	for ticks := int32(1); ticks <= 8; ticks++ {
		const want = 15
		got := cost(kindCart, values{}, values{-5 * ticks * (ticks + 1), -10 * ticks, 0, 0, 2})
		if got != want {
			t.Errorf("a turn %d ticks ago takes %d bits, want %d", ticks, got, want)
		}
	}
}

func TestAimAloneCostsOneBitBesideItsError(t *testing.T) {
	const order = 5 // of a field of 10 bits, after 8 ticks
	extra := cost(kindPilot, values{}, values{2: 3}) - cost(kindPilot, values{}, values{})
	if want := 1 + wire.SignedLen(3, order); extra != want {
		t.Errorf("a change of aim takes %d bits, want %d", extra, want)
	}
}

func TestViewExceedsASizeOnlyByWhatItSees(t *testing.T) {
	state := &schema.State{Tick: 1}
	var seen delta.Set
	for id := schema.ID(1); id <= 10; id++ {
		state.Put(schema.Entity{ID: id, Kind: kindCart})
		if id <= 4 {
			seen.Add(id)
		}
	}
	each := delta.LeastBits(kinds)[kindCart]
	e := delta.Encoder{Schema: kinds}
	for bits, want := range map[int]bool{4*each - 1: true, 4 * each: false, 10 * each: false} {
		if got := e.Exceeds(delta.View{State: state, Seen: &seen}, bits); got != want {
			t.Errorf("four entities of %d bits exceed %d: got %v, want %v", each, bits, got, want)
		}
	}
}

func TestEntityThatHasChangedOnlyInSecretCostsOthersNothing(t *testing.T) {
	for kind, secret := range map[uint8]values{kindCart: {6: 50}, kindPilot: {3: 50, 6: 5}} {
		if got, want := cost(kind, values{}, secret), cost(kind, values{}, values{}); got != want {
			t.Errorf("kind %d takes %d bits, want the %d of one at rest", kind, got, want)
		}
	}
}
