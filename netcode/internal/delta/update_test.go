package delta_test

import (
	"testing"

	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
	"pgregory.net/rapid"
)

func drawSet(t *rapid.T) (s delta.Set) {
	for range rapid.IntRange(0, 6).Draw(t, "runs") {
		first := rapid.IntRange(1, int(schema.MaxID)).Draw(t, "first")
		for id := first; id <= min(first+rapid.IntRange(0, 300).Draw(t, "more"), int(schema.MaxID)); id++ {
			s.Add(schema.ID(id))
		}
	}
	return s
}

func TestSetComesBackFromItsDifference(t *testing.T) {
	check(t, func(t *rapid.T) {
		base, want, w := drawSet(t), drawSet(t), wire.Writer(nil)
		want.Code(w, &base)
		got, r := drawSet(t), wire.Reader(w.Bytes())
		got.Code(r, &base)
		if r.Finish() != nil || got != want {
			t.Fatalf("got %v and %v, want %v", got, r.Finish(), want)
		}
	})
}

func TestUpdateComesBackAndIsReckonedWithinTheSchema(t *testing.T) {
	check(t, func(t *rapid.T) {
		before := drawState(t, &schema.State{})
		codec := delta.Codec{Schema: kinds, Reader: reader}
		for _, e := range known(drawState(t, before)).Entities {
			want, w := delta.NewUpdate(kinds, 7, &e, before.Find(e.ID)), wire.Writer(nil)
			codec.Update(w, &want)
			got, r := delta.Update{Tick: 7}, wire.Reader(w.Bytes())
			codec.Update(r, &got)
			if r.Finish() != nil || got != want || got.At(kinds, 7) != e {
				t.Fatalf("got %v and %v, want %v", got, r.Finish(), want)
			}
			later := got.At(kinds, 7+schema.Tick(rapid.IntRange(0, 1e6).Draw(t, "age")))
			clamped := schema.State{Entities: []schema.Entity{later}}
			kinds.Clamp(&clamped)
			if clamped.Entities[0] != later {
				t.Fatalf("%v is reckoned to become %v", got, later)
			}
		}
	})
}
