package replay_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/recordtest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

func verify(t *testing.T, r *replay.Recording, game *netcode.Game) replay.Verification {
	t.Helper()
	result, err := r.Verify(t.Context(), game)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// wantWhole fails unless every tick of a recording is compared, and none differs.
func wantWhole(t *testing.T, what string, r *replay.Recording, game *netcode.Game) {
	t.Helper()
	got := verify(t, r, game)
	if want := (replay.Verification{Ticks: r.Info().Ticks}); got != want {
		t.Errorf("%s: got %d ticks, the difference %v and the notice %q, want %d ticks and neither",
			what, got.Ticks, got.First, got.Notice, want.Ticks)
	}
}

func TestUnchangedGameGivesNoDifference(t *testing.T) {
	t.Parallel()
	for seed := range uint64(4) {
		game := rinkGame(tuning{})
		r := open(t, playRink(t, game, seed).paths[0])
		wantWhole(t, fmt.Sprint("seed ", seed), r, game)

		// The match must hold each thing that a record of the states alone would get wrong.
		var between, ruled, seats, stalls int
		var last *core.Record
		for rec := range r.Records() {
			if last != nil && !slices.Equal(rec.Step.Before, last.State.Entities) {
				between++
			}
			if last != nil && rec.State.Tick != last.State.Tick+1 {
				stalls++
			}
			if !slices.Equal(rec.Step.After, rec.State.Entities) {
				ruled++
			}
			if len(rec.Step.Inputs) != len(rec.Seats) {
				seats++
			}
			last = rec
		}
		if min(between, ruled, seats, stalls) == 0 {
			t.Errorf("seed %d: %d changes between ticks, %d by the rules, %d of seats and %d stalls, want some of each",
				seed, between, ruled, seats, stalls)
		}
	}
}

func TestStepsAreReadAsTheServerRanThem(t *testing.T) {
	t.Parallel()
	match := playRink(t, rinkGame(tuning{}), 1)
	read := slices.Collect(open(t, match.paths[0]).Records())
	if len(read) != len(match.records) {
		t.Fatalf("got %d ticks, want %d", len(read), len(match.records))
	}
	for i, rec := range read {
		got, want := rec.Step, match.records[i].Step
		if !slices.Equal(got.Before, want.Before) || !slices.Equal(got.Inputs, want.Inputs) || !slices.Equal(got.After, want.After) {
			t.Fatalf("the step of tick %d is %+v, want %+v", rec.State.Tick, got, want)
		}
	}
}

// firstWhere returns the first tick and entity of which something holds, going by the server's own records.
func firstWhere(t *testing.T, records []*core.Record, holds func(before, after *schema.Entity) bool) (schema.Tick, schema.ID) {
	t.Helper()
	for _, rec := range records {
		before, after := schema.State{Entities: rec.Step.Before}, schema.State{Entities: rec.Step.After}
		for id := range schema.MaxID {
			if holds(before.Find(id), after.Find(id)) {
				return rec.State.Tick, id
			}
		}
	}
	t.Fatal("nothing in the match would show the change")
	return 0, 0
}

func TestPlantedChangeIsFoundAtItsFirstTickEntityAndField(t *testing.T) {
	t.Parallel()
	match := playRink(t, rinkGame(tuning{}), 1)
	r := open(t, match.paths[0])
	thrown := func(before, after *schema.Entity) bool { return before == nil && darts.Of(after) != nil }
	for name, c := range map[string]struct {
		tuning          tuning
		shows           func(before, after *schema.Entity) bool
		kind, field     string
		recorded, today string
	}{
		"a constant": {
			tuning{thrust: 30},
			func(_, after *schema.Entity) bool { return skaters.Of(after) != nil && skaters.Of(after).GoX != 0 },
			"skater", "x", "", "",
		},
		"a timer": {
			tuning{reload: 21},
			func(_, after *schema.Entity) bool { return skaters.Of(after) != nil && skaters.Of(after).Reload == 20 },
			"skater", "reload", "20", "21",
		},
		"a 64-bit number": {
			tuning{stride: 1<<53 + 2},
			func(before, _ *schema.Entity) bool { return skaters.Of(before) != nil },
			"skater", "odometer", "9007199254740993", "9007199254740994",
		},
		"a spawned value": {tuning{fuse: 26}, thrown, "dart", "fuse", "25", "26"},
		"no spawn":        {tuning{dud: true}, thrown, "dart", replay.FieldExists, "true", "false"},
		"no removal": {
			tuning{immortal: true},
			func(before, after *schema.Entity) bool { return darts.Of(before) != nil && after == nil },
			"dart", replay.FieldExists, "false", "true",
		},
	} {
		tick, id := firstWhere(t, match.records, c.shows)
		result := verify(t, r, rinkGame(c.tuning))
		d := result.First
		if d == nil || d.Tick != tick || d.Entity != id || d.Kind != c.kind || d.Field != c.field {
			t.Errorf("%s: got %v, want tick %d, %s %d and %s", name, d, tick, c.kind, id, c.field)
			continue
		}
		if c.recorded != "" && (d.Recorded != c.recorded || d.Today != c.today) {
			t.Errorf("%s: got %s and today %s, want %s and %s", name, d.Recorded, d.Today, c.recorded, c.today)
		}
		ticks := 1 + slices.IndexFunc(match.records, func(rec *core.Record) bool { return rec.State.Tick == tick })
		if shown := r.TickAt(d.At); result.Ticks != int64(ticks) || shown != float64(tick) {
			t.Errorf("%s: got %d ticks and a time that shows tick %v, want %d and %d", name, result.Ticks, shown, ticks, tick)
		}
	}
}

func TestMissingWallIsFoundWhereABodyFirstMetIt(t *testing.T) {
	t.Parallel()
	r := open(t, playRink(t, rinkGame(tuning{}), 1).paths[0])
	d := verify(t, r, rinkGame(tuning{noPillar: true})).First
	if d == nil || d.RecordedItem == nil || d.TodayItem == nil {
		t.Fatalf("got %v, want a body that both sides have", d)
	}
	const reach = pillar/2 + 0.6
	if at := d.RecordedItem.At(); max(at.X, -at.X, at.Y, -at.Y) > reach || at == d.TodayItem.At() {
		t.Errorf("%v: it is at %v and today at %v, want two places at the pillar", d, at, d.TodayItem.At())
	}
}

func TestTickOnWhichTheRulesChangeTheMapIsSkipped(t *testing.T) {
	t.Parallel()
	game := rinkGame(tuning{})
	match := playRink(t, game, 1, changeMapAt(200))
	if len(match.paths) != 2 {
		t.Fatalf("got the files %q, want one for each map", match.paths)
	}
	for _, path := range match.paths {
		r := open(t, path)
		if string(r.Setup) != wideMap {
			wantWhole(t, "the first map", r, game)
			continue
		}
		got := verify(t, r, game)
		want := replay.Verification{Ticks: r.Info().Ticks - 1, Notice: "Ticks skipped because the file holds no step for them: 1."}
		if got != want {
			t.Errorf("on the second map, got %+v, want %+v", got, want)
		}
	}
}

func TestClipVerifiesAsItsPartOfTheOriginal(t *testing.T) {
	t.Parallel()
	game := rinkGame(tuning{})
	whole := open(t, playRink(t, game, 2).paths[0])
	var file bytes.Buffer
	if err := whole.Clip(&file, 1234*time.Millisecond, 5*time.Second); err != nil {
		t.Fatal(err)
	}
	clip := read(t, &file)
	wantWhole(t, "the clip", clip, game)
	if d := verify(t, clip, rinkGame(tuning{reload: 21})).First; d == nil || d.Field != "reload" {
		t.Errorf("a changed timer gives %v in the clip", d)
	}
}

func share(t *testing.T, r *replay.Recording, game *netcode.Game, fields ...string) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	if err := r.Share(&file, "", game, replay.Private{Fields: fields}); err != nil {
		t.Fatal(err)
	}
	return &file
}

func TestSharedCopyVerifiesAlthoughMoveReadsAndWritesWhatItLacks(t *testing.T) {
	t.Parallel()
	game := rinkGame(tuning{})
	own := open(t, playRink(t, game, 1).paths[0])
	shared := read(t, share(t, own, game, "coins", "odometer"))
	wantWhole(t, "the shared copy", shared, game)
	if d := verify(t, shared, rinkGame(tuning{reload: 21})).First; d == nil || d.Field != "reload" {
		t.Errorf("a changed timer gives %v in the shared copy", d)
	}

	originals := slices.Collect(own.Records())
	boosted := 0
	for i, rec := range slices.Collect(shared.Records()) {
		for _, s := range skaters.All(&schema.State{Entities: slices.Concat(rec.State.Entities, rec.Step.Before)}) {
			if s.Coins != 0 || s.Odometer != 0 {
				t.Fatalf("tick %d has %d coins and an odometer of %d, want neither", rec.State.Tick, s.Coins, s.Odometer)
			}
		}
		played := schema.State{Entities: originals[i].Step.After}
		for e, s := range skaters.All(&schema.State{Entities: rec.Step.After}) {
			if s.Coins != 0 || s.Odometer != defaultStride {
				t.Fatalf("after Move, tick %d has %d coins and an odometer of %d, want what follows from zeros",
					rec.State.Tick, s.Coins, s.Odometer)
			}
			if s.Body != skaters.Get(&played, e.ID).Body {
				boosted++
			}
		}
		for e, s := range skaters.All(&rec.State) {
			if want := skaters.Get(&originals[i].State, e.ID).Body; s.Body != want {
				t.Fatalf("tick %d plays a skater as %+v, want %+v", rec.State.Tick, s.Body, want)
			}
		}
	}
	if boosted == 0 {
		t.Error("coins moved nobody, so the match shows nothing")
	}
}

func TestSharedCopyNeverPassesAChangedMoveOffAsTheRecordedOne(t *testing.T) {
	t.Parallel()
	game := rinkGame(tuning{})
	own := open(t, playRink(t, game, 1).paths[0])
	for name, sharer := range map[string]*netcode.Game{"a changed game": rinkGame(tuning{reload: 21}), "no game": nil} {
		got := verify(t, read(t, share(t, own, sharer, "coins")), game)
		if got.First != nil || !got.Partial || got.Ticks >= own.Info().Ticks || !strings.Contains(got.Notice, "skipped") {
			t.Errorf("shared by %s, got %d ticks, %v and %q, want no difference and some skipped", name, got.Ticks, got.First, got.Notice)
		}
	}
}

func TestLaterVersionIsComparedByName(t *testing.T) {
	t.Parallel()
	r := open(t, playRink(t, rinkGame(tuning{}), 1).paths[0])
	later := laterRink(tuning{})
	var clip bytes.Buffer
	r.Adapt(later.Schema)
	if err := r.Clip(&clip, 0, time.Hour); err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string]*replay.Recording{"the file": r, "a clip": read(t, &clip)} {
		got := verify(t, file, later)
		if got.First != nil || got.Ticks != r.Info().Ticks || !strings.Contains(got.Notice, "not compared: skater.age.") {
			t.Errorf("%s: got %d ticks, %v and %q, want all, no difference and word of the new field", name, got.Ticks, got.First, got.Notice)
		}
		if d := verify(t, file, laterRink(tuning{reload: 21})).First; d == nil || d.Field != "reload" || d.Today != "21" {
			t.Errorf("%s: a changed timer gives %v", name, d)
		}
	}
	wantWhole(t, "a copy that the later version shares", read(t, share(t, r, later)), later)
	if shape := r.Info().Geometry.Shape(1, laterSkaters.Index()); shape.Radius != 0.5 {
		t.Errorf("a skater has the shape %+v in the later version, want its circle", shape)
	}
}

func TestWhatCannotBeVerifiedSaysWhy(t *testing.T) {
	t.Parallel()
	game := rinkGame(tuning{})
	match := playRink(t, game, 1)
	r := open(t, match.paths[0])
	written := func(write func(*bytes.Buffer) error) *replay.Recording {
		var file bytes.Buffer
		if err := write(&file); err != nil {
			t.Fatal(err)
		}
		return read(t, &file)
	}
	old := open(t, "testdata/server-v3.replay").AsRecorded()
	oldGame := *old.Game
	oldGame.NewModel = func([]byte) (netcode.Model, error) { return still{}, nil }
	with := func(newModel func([]byte) (netcode.Model, error)) *netcode.Game {
		changed := *game
		changed.NewModel = newModel
		return &changed
	}
	for words, c := range map[string]struct {
		r    *replay.Recording
		game *netcode.Game
		want error
	}{
		"older format": {old, &oldGame, replay.ErrOldFormat},
		`another game, "hindsight-arena/2", and this one is "rink/1"`: {old, game, replay.ErrOtherGame},
		"what one client drew": {
			written(func(w *bytes.Buffer) error { return replay.SaveFrames(w, r.Meta, match.frames) }), game, replay.ErrClient,
		},
		"a killcam": {
			written(func(w *bytes.Buffer) error {
				return replay.Excerpt(w, r.Meta, recordtest.Pack(match.records...), 1, 2)
			}), game, replay.ErrKillcam,
		},
		"a copy of an older recording": {
			written(func(w *bytes.Buffer) error { return old.Clip(w, 0, time.Second) }), &oldGame, replay.ErrNoSteps,
		},
		"what one player may see": {
			written(func(w *bytes.Buffer) error { return r.Rewrite(w, "", func(*core.Record) {}) }), game, replay.ErrNoSteps,
		},
		"refuses its map: no such map": {
			r, with(func([]byte) (netcode.Model, error) { return nil, errors.New("no such map") }), replay.ErrUnverifiable,
		},
		"NewModel panicked: oops": {r, with(func([]byte) (netcode.Model, error) { panic("oops") }), replay.ErrUnverifiable},
		"Move panicked: a dart":   {r, rinkGame(tuning{panics: true}), replay.ErrUnverifiable},
		"needs a Schema":          {r, nil, replay.ErrUnverifiable},
	} {
		_, err := c.r.Verify(t.Context(), c.game)
		if !errors.Is(err, c.want) || !errors.Is(err, replay.ErrUnverifiable) || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.Verify(cancelled, game); !errors.Is(err, context.Canceled) {
		t.Errorf("once cancelled, got %v", err)
	}
}

func TestDamagedFileIsVerifiedAsFarAsItGoesAndSaysSo(t *testing.T) {
	t.Parallel()
	game := rinkGame(tuning{})
	path := playRink(t, game, 1).paths[0]
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	flipped := slices.Clone(data)
	flipped[len(data)/2] ^= 1
	all := open(t, path).Info().Ticks
	for words, file := range map[string][]byte{"cut short": data[:len(data)*2/3], "skipped": flipped} {
		got := verify(t, read(t, bytes.NewBuffer(file)), game)
		if got.First != nil || !got.Partial || got.Ticks == 0 || got.Ticks >= all || !strings.Contains(got.Notice, words) {
			t.Errorf("got %d of %d ticks, %v and %q, want some ticks and %q", got.Ticks, all, got.First, got.Notice, words)
		}
	}
}

func TestEveryRecordingButAKillcamHoldsTheGeometry(t *testing.T) {
	t.Parallel()
	game := rinkGame(tuning{})
	match := playRink(t, game, 1)
	model, err := game.NewModel(nil)
	if err != nil {
		t.Fatal(err)
	}
	want := core.GeometryOf(model)
	round := open(t, match.paths[0])
	var clip, frames, killcam bytes.Buffer
	err = errors.Join(
		round.Clip(&clip, 0, time.Second),
		replay.SaveFrames(&frames, replay.Meta{Game: game}, match.frames),
		replay.Excerpt(&killcam, round.Meta, recordtest.Pack(match.records...), 1, 2))
	if err != nil || len(want.Walls) != 1 {
		t.Fatalf("got %v, and the walls %v", err, want.Walls)
	}
	for name, r := range map[string]*replay.Recording{
		"round": round, "cut": read(t, &clip), "client's clip": read(t, &frames), "shared copy": read(t, share(t, round, game)),
	} {
		if info := r.AsRecorded().Info(); !reflect.DeepEqual(info.Geometry, want) || !info.Game.YUp {
			t.Errorf("the %s has YUp %t and the geometry %+v, want true and %+v", name, info.Game.YUp, info.Geometry, want)
		}
	}
	if got := read(t, &killcam).Info().Geometry; got != nil {
		t.Errorf("the killcam has the geometry %+v, want none", got)
	}
}
