package replay

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
)

// yard is a model of crates a metre wide, whose Move only reports how many it was given.
type yard struct{ moved func(crates int) }

func (y yard) Move(step *core.Step) { y.moved(len(step.State.Entities)) }

func (yard) Geometry() *core.Geometry {
	corners := []core.Point{{X: -0.5, Y: -0.5}, {X: 0.5, Y: -0.5}, {X: 0.5, Y: 0.5}, {X: -0.5, Y: 0.5}}
	return &core.Geometry{Kinds: []core.Shape{{Corners: corners}}}
}

func yardGame(moved func(crates int)) *core.Game {
	crate := schema.Kind{Name: "crate", Role: schema.Prop, Fields: rigid.Fields(100, schema.Field{Name: "secret", Max: 1})}
	return &core.Game{
		Name: "yard", Schema: &schema.Schema{Kinds: []schema.Kind{crate}},
		NewModel: func([]byte) (core.Model, error) { return yard{moved}, nil },
	}
}

// crates returns some on a grid, with their centres a distance apart.
func crates(n int, apart float64) []schema.Entity {
	unit := rigid.Fields(100)[0].Unit()
	entities := make([]schema.Entity, n)
	for i := range entities {
		e := &entities[i]
		e.ID = schema.ID(i + 1)
		e.Fields[0] = int32(float64(i%32) * apart / unit)
		e.Fields[1] = int32(float64(i/32) * apart / unit)
		e.Fields[rigid.FirstField] = 1
	}
	return entities
}

// recordYard returns three ticks that play one state. The step of the second starts from another.
func recordYard(t *testing.T, played, before []schema.Entity) *Recording {
	t.Helper()
	var file bytes.Buffer
	w := newWriter(&file, Meta{Game: yardGame(nil)})
	for i, from := range [][]schema.Entity{played, before, played} {
		step := &core.StepRecord{Before: from, After: played}
		w.add(row{record: &core.Record{State: schema.State{Tick: schema.Tick(i + 2), Entities: played}, Step: step}})
	}
	if err := w.close(); err != nil {
		t.Fatal(err)
	}
	return mustRead(t, file.Bytes())
}

func TestAbsurdStepIsNeverRun(t *testing.T) {
	const most = int(schema.MaxID)
	few, heap := crates(3, 2), crates(most, 0.01)
	for name, c := range map[string]struct {
		played, before []schema.Entity
		want           string
	}{
		"in one step":       {few, heap, "starts with 1023 entities, where the match has 3"},
		"in what is played": {heap, heap, "heaped on one another"},
	} {
		game := yardGame(func(n int) {
			if n == most {
				t.Errorf("%s: Move was run on the heap", name)
			}
		})
		r := recordYard(t, c.played, c.before)
		var clip bytes.Buffer
		err := errors.Join(r.Clip(&clip, 0, maxLength), r.Share(io.Discard, "", game, Private{Fields: []string{"secret"}}))
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range []*Recording{r, mustRead(t, clip.Bytes())} {
			_, err := file.Verify(t.Context(), game)
			if !errors.Is(err, ErrUnverifiable) || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s: got %v, want %q", name, err, c.want)
			}
		}
	}
}

func TestFullWorldOfTightlyPackedBodiesVerifies(t *testing.T) {
	packed := crates(int(schema.MaxID), 0.98)
	got, err := recordYard(t, packed, packed).Verify(t.Context(), yardGame(func(int) {}))
	if want := (Verification{Ticks: 3}); err != nil || got != want {
		t.Errorf("got %+v and %v, want %+v", got, err, want)
	}
}

func TestCancellingStopsVerifyBeforeItsNextStep(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	steps := 0
	game := yardGame(func(int) {
		steps++
		cancel()
	})
	_, err := recordYard(t, crates(3, 2), crates(3, 2)).Verify(ctx, game)
	if !errors.Is(err, context.Canceled) || steps != 1 {
		t.Errorf("got %v after %d steps, want it cancelled after 1", err, steps)
	}
}

func TestStepsWithoutEntitiesAreNotTakenForAgreement(t *testing.T) {
	got, err := recordYard(t, nil, nil).Verify(t.Context(), yardGame(func(int) {}))
	if !errors.Is(err, ErrUnverifiable) || !strings.Contains(err.Error(), "no entity") {
		t.Errorf("got %+v and %v, want word that there is no entity to compare", got, err)
	}
}
