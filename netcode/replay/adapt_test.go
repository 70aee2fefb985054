package replay

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/schema"
)

// later returns a schema as a later version might have it: the kinds and the controls the other way round, no crates,
// a new kind, a new field before the others of each, and places in finer units.
func later(old *schema.Schema) *schema.Schema {
	s := &schema.Schema{Kinds: []schema.Kind{{Name: "weather"}}, Controls: slices.Clone(old.Controls)}
	slices.Reverse(s.Controls)
	s.Events = slices.Clone(old.Events)
	slices.Reverse(s.Events)
	for _, k := range slices.Backward(old.Kinds) {
		k.Fields = slices.Insert(slices.Clone(k.Fields), 2, schema.Field{Name: "new", Max: 9})
		if x := &k.Fields[0]; k.Role != schema.Abstract {
			x.Min, x.Max, x.Scale = 2*x.Min, 2*x.Max, x.Scale/2
		}
		k.IDs.First++
		if k.Name != "crate" {
			s.Kinds = append(s.Kinds, k)
		}
	}
	return s
}

type namedValue struct {
	id          schema.ID
	kind, field string
	value       float64
}

// byName lists what a frame holds of the kinds and fields that both schemas have, and anything else that is not zero.
func byName(s *schema.Schema, f *core.Frame) (values []namedValue) {
	add := func(id schema.ID, kind uint8, field string, value float64) {
		if name := s.Kinds[kind].Name; name != "crate" && (field != "new" || value != 0) {
			values = append(values, namedValue{id, name, field, value})
		}
	}
	items := slices.Clone(f.Items)
	for _, state := range []*schema.State{f.Truth, f.Guess.Unpack(), f.Head.Unpack()} {
		if state != nil {
			items = picture.Moment{From: state, To: state}.AppendItems(items, s)
		}
	}
	for _, it := range items {
		for i, field := range s.Kinds[it.Kind].Fields {
			add(it.ID, it.Kind, field.Name, it.Values[i])
		}
	}
	for _, b := range f.Bodies {
		add(b.ID, b.Kind, "body", b.Authoritative.At.X)
	}
	for _, shot := range f.Shots {
		poses := shot.Seen.Poses
		if v := shot.Verdict; v != nil {
			poses = slices.Concat(poses, v.Trace.Poses)
			aim := slices.IndexFunc(s.Controls, func(c schema.Control) bool { return c.Name == "aim" })
			values = append(values, namedValue{field: "aim", value: float64(v.Input[aim])})
		}
		for _, p := range poses {
			add(p.ID, p.Kind, "pose", p.At.X)
		}
	}
	return values
}

func TestAdaptedRecordingAndItsClipsPlayTheSameByName(t *testing.T) {
	for _, path := range []string{serverFixture, clientFixture} {
		own, adapted := fixture(t, path), fixture(t, path)
		adapted.Adapt(later(own.Game.Schema))
		var file bytes.Buffer
		if err := adapted.Clip(&file, 0, time.Hour); err != nil {
			t.Fatal(err)
		}
		clip := mustRead(t, file.Bytes())
		for at := time.Second; at < own.Info().Duration; at += time.Second {
			want := byName(own.Game.Schema, own.Frames(at, 0, 17)[0])
			for what, r := range map[string]*Recording{"adapted": adapted, "clipped": clip} {
				got := byName(r.Game.Schema, r.Frames(at, 0, 17)[0])
				if len(want) == 0 || !slices.EqualFunc(got, want, func(a, b namedValue) bool {
					off := a.value - b.value
					a.value = b.value
					return a == b && off*off < 1e-6
				}) {
					t.Fatalf("%s, %s, at %v:\n got %v\nwant %v", path, what, at, got, want)
				}
			}
		}
	}
}

func TestRecordingKeepsItsOwnForecastsWhenOnlyThoseHaveChanged(t *testing.T) {
	r := fixture(t, serverFixture)
	records := recordsOf(r)
	plain, hinted := r.Game.Schema, *r.Game.Schema
	hinted.Kinds = slices.Clone(hinted.Kinds)
	for i := range hinted.Kinds {
		hinted.Kinds[i].Forecast.Timers = []int{0}
	}
	r.Game.Schema = &hinted
	var file bytes.Buffer
	w := newWriter(&file, r.Meta)
	for _, rec := range records {
		w.add(row{record: rec})
	}
	if err := w.close(); err != nil {
		t.Fatal(err)
	}
	adapted := mustRead(t, file.Bytes())
	adapted.Adapt(plain)
	got := recordsOf(adapted.Clone())
	if !slices.EqualFunc(got, records, func(a, b *core.Record) bool { return a.State.Equal(&b.State) }) {
		t.Errorf("the %d states that were read differ from the %d that were written", len(got), len(records))
	}
}
