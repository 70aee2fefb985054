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
}}

// drawState returns a state that keeps some of the entities of base, changes some, and adds others.
func drawState(t *rapid.T, base *schema.State) *schema.State {
	state := &schema.State{}
	for _, id := range []schema.ID{1, 2, 3, 500, 501, schema.MaxID} {
		e, fate := schema.Entity{ID: id}, rapid.IntRange(0, 3).Draw(t, "fate")
		if fate == 0 {
			continue
		} else if old := base.Find(id); old != nil && fate > 1 {
			e = *old
		} else {
			e.Kind, e.Owner = rapid.Uint8Max(2).Draw(t, "kind"), schema.Seat(rapid.Uint8Max(2).Draw(t, "owner"))
			e.Life = rapid.Uint8().Draw(t, "life")
		}
		for i, f := range kinds.Kinds[e.Kind].Fields {
			if rapid.Bool().Draw(t, "changes") {
				e.Fields[i] = rapid.Int32Range(f.Min, f.Max).Draw(t, "value")
			}
		}
		state.Put(e)
	}
	return state
}

// known returns what the reader may know of a state.
func known(state *schema.State) *schema.State {
	view := &schema.State{Entities: slices.Clone(state.Entities)}
	for i := range view.Entities {
		if e := &view.Entities[i]; e.Kind == 0 && e.Owner != reader {
			e.Fields[3] = 0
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

func TestReaderGetsTheStateLessOthersSecretsAndCountsTheSameBits(t *testing.T) {
	check(t, func(r *rapid.T) {
		base := drawState(r, &schema.State{})
		state, w := drawState(r, base), wire.Writer(nil)
		var written, read delta.Tally
		delta.Codec{Schema: kinds, Reader: reader, Tally: &written}.Write(w, base, state)

		got, c := &schema.State{}, wire.Reader(w.Bytes())
		delta.Codec{Schema: kinds, Reader: reader, Tally: &read}.Read(c, known(base), got)
		if err := c.Finish(); err != nil || !got.Equal(known(state)) || written != read {
			t.Fatalf("%v against %v was read as %v, %v", state, base, got, err)
		}
	})
}

func TestDamagedDeltaIsRefusedOrGivesAStateWithinTheSchema(t *testing.T) {
	codec := delta.Codec{Schema: kinds, Reader: reader}
	check(t, func(r *rapid.T) {
		base, w := drawState(r, &schema.State{}), wire.Writer(nil)
		codec.Write(w, base, drawState(r, base))
		data := w.Bytes()
		data[rapid.IntRange(0, len(data)-1).Draw(r, "at")] ^= rapid.ByteMin(1).Draw(r, "flip")

		var got, sound schema.State
		c := wire.Reader(data)
		if codec.Read(c, base, &got); c.Finish() != nil {
			return
		}
		for _, e := range got.Entities {
			sound.Put(e)
		}
		if kinds.Clamp(&sound); !sound.Equal(&got) {
			t.Fatalf("%x against %v was read as %v", data, base, got)
		}
	})
}

func TestUnchangedEntityCostsOneBitAndAnAngleGoesTheShortWay(t *testing.T) {
	bits := func(from, to int32) int {
		state := func(angle int32) *schema.State {
			return &schema.State{Entities: []schema.Entity{{ID: 1, Kind: 1, Fields: [schema.MaxFields]int32{angle}}}}
		}
		w := wire.Writer(nil)
		delta.Codec{Schema: kinds}.Write(w, state(from), state(to))
		return w.Pos() - 1 // less the number of added entities
	}
	if same, small, across := bits(7, 7), bits(7, 8), bits(65535, 0); same != 1 || across != small {
		t.Errorf("no change takes %d bits, a small one %d, and one across zero %d", same, small, across)
	}
}
