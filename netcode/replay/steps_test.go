package replay

import (
	"slices"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
)

// FuzzSteps reads steps alone, which is far quicker than FuzzContents. Whatever is read must be written and read the same.
func FuzzSteps(f *testing.F) {
	r := fixture(f, "testdata/rink-v4.replay").AsRecorded()
	recorded := recordsOf(r)[:80]
	write := func(rows []*core.Record) []byte {
		c := &coder{}
		c.recordSteps(r.Game.Schema, nil, rows)
		return c.buf
	}
	read := func(data []byte) ([]*core.Record, error) {
		rows := blanks[core.Record](len(recorded))
		for i, rec := range recorded {
			*rows[i] = core.Record{State: rec.State, Seats: rec.Seats}
		}
		c := &coder{reading: true, buf: data}
		c.recordSteps(r.Game.Schema, nil, rows)
		return rows, c.finish()
	}
	sameStep := func(a, b *core.Record) bool {
		if a.Step == nil || b.Step == nil {
			return a.Step == b.Step
		}
		return slices.Equal(a.Step.Before, b.Step.Before) &&
			slices.Equal(a.Step.Inputs, b.Step.Inputs) &&
			slices.Equal(a.Step.After, b.Step.After)
	}
	seed := write(recorded)
	if rows, err := read(seed); err != nil || !slices.EqualFunc(rows, recorded, sameStep) {
		f.Fatalf("the fixture's steps do not read as they were written: %v", err)
	}
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		rows, err := read(data)
		if err != nil {
			return
		}
		again, err := read(write(rows))
		if err != nil || !slices.EqualFunc(again, rows, sameStep) {
			t.Fatalf("steps that were read do not survive being written: %v", err)
		}
	})
}
