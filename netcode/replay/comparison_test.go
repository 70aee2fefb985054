package replay

import (
	"bytes"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// leaving is a Move that gives the first entity some fields.
type leaving [schema.MaxFields]int32

func (l leaving) Move(step *core.Step) { step.State.Entities[0].Fields = l }

func gaugeGame(scale float64, result leaving) *core.Game {
	fields := []schema.Field{{Name: "level", Max: 1000, Scale: scale, Blend: schema.Linear}, {Name: "count", Max: 9}}
	return &core.Game{
		Name: "gauge", Schema: &schema.Schema{Kinds: []schema.Kind{{Name: "gauge", Fields: fields}}},
		NewModel: func([]byte) (core.Model, error) { return result, nil },
	}
}

func TestRoundingIsForgivenOnlyWhereItCanOccur(t *testing.T) {
	own, other := ownArithmetic(), "another processor"
	for name, c := range map[string]struct {
		arithmetic    string
		scale         float64
		today         leaving
		field, notice string
	}{
		"one unit on this processor": {own, 1, leaving{11, 5}, "level", ""},
		"one unit on another":        {other, 1, leaving{11, 5}, "", "rounds otherwise"},
		"two units on another":       {other, 1, leaving{12, 5}, "level", "rounds otherwise"},
		"a count on another":         {other, 1, leaving{10, 6}, "count", "rounds otherwise"},
		"within the old step":        {own, 0.25, leaving{43, 5}, "", "another scale"},
		"beyond the old step":        {own, 0.25, leaving{45, 5}, "level", "another scale"},
	} {
		var file, clip bytes.Buffer
		w := newWriter(&file, Meta{Game: gaugeGame(1, leaving{})})
		w.arithmetic = c.arithmetic
		after := []schema.Entity{{ID: 1, Fields: leaving{10, 5}}}
		step := &core.StepRecord{Before: []schema.Entity{{ID: 1}}, After: after}
		w.add(row{record: &core.Record{State: schema.State{Tick: 2, Entities: after}, Step: step}})
		if err := w.close(); err != nil {
			t.Fatal(err)
		}
		if err := mustRead(t, file.Bytes()).Clip(&clip, 0, maxLength); err != nil {
			t.Fatal(err)
		}
		got, err := mustRead(t, clip.Bytes()).Verify(t.Context(), gaugeGame(c.scale, c.today))
		field := ""
		if got.First != nil {
			field = got.First.Field
		}
		if err != nil || field != c.field || !strings.Contains(got.Notice, c.notice) {
			t.Errorf("%s: got %v, %q and %v, want the field %q and %q", name, got.First, got.Notice, err, c.field, c.notice)
		}
	}
}
