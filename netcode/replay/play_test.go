package replay

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/recordtest"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// news lists when each verdict and event comes into a history, as an overlay or a renderer would find that out.
func news(frames []*core.Frame) (list [][2]int64) {
	for i := 1; i < len(frames); i++ {
		for _, s := range frames[i].Shots {
			if s.Verdict != nil && !slices.ContainsFunc(frames[i-1].Shots, func(old core.Shot) bool { return old.Verdict == s.Verdict }) {
				list = append(list, [2]int64{int64(frames[i].At), -int64(s.Verdict.ID)})
			}
		}
		for _, e := range frames[i].Events {
			list = append(list, [2]int64{int64(frames[i].At), int64(e.ID)})
		}
	}
	return list
}

func TestSeekingGivesWhatStraightPlaybackDoes(t *testing.T) {
	const back, step = 2 * time.Second, 310 * time.Millisecond
	long := looped(t, 20*60) // longer than the cache reaches
	for name, c := range map[string]struct {
		data []byte
		as   schema.Seat
	}{"server": {long, 0}, "as a player": {long, 1}, "client": {contents(t, clientFixture), 0}} {
		t.Run(name, func(t *testing.T) {
			straight := mustRead(t, c.data)
			jumping := mustRead(t, c.data)
			dice := rand.New(rand.NewPCG(1, 1))
			var want [][]*core.Frame
			for at := time.Duration(0); at <= straight.Info().Duration; at += step {
				want = append(want, straight.Frames(at, back, c.as))
			}
			told := 0
			for _, i := range dice.Perm(len(want))[:min(len(want), 16)] {
				if dice.IntN(3) == 0 {
					jumping.Frames(time.Duration(i)*step, 0, 2) // someone else's view in between
				}
				at := time.Duration(i) * step
				got := jumping.Frames(at, back, c.as)
				last := got[len(got)-1]
				if last.At != at || got[0].At < at-back || got[0].At > max(at-back, 0)+17*time.Millisecond {
					t.Fatalf("for %v the frames run from %v to %v", at, got[0].At, last.At)
				}
				sameFrame := func(a, b *core.Frame) bool { return a.At == b.At && slices.Equal(a.Items, b.Items) }
				if !slices.EqualFunc(got, want[i], sameFrame) || !reflect.DeepEqual(got[len(got)-1], want[i][len(got)-1]) {
					t.Fatalf("at %v, a seek gives another picture", at)
				}
				list := news(got)
				told += len(list)
				if !slices.Equal(list, news(want[i])) {
					t.Fatalf("at %v, a seek gives the effects %v, and playback %v", at, list, news(want[i]))
				}
				verdicts := map[int64]bool{}
				for _, n := range list {
					if n[1] < 0 && verdicts[n[1]] {
						t.Fatalf("at %v, verdict %d is new twice", at, -n[1])
					}
					verdicts[n[1]] = true
				}
			}
			if told == 0 {
				t.Error("nothing happened")
			}
		})
	}
}

func TestSlowMotionIsSmooth(t *testing.T) {
	for _, c := range []struct {
		path string
		as   schema.Seat
	}{{serverFixture, 0}, {serverFixture, 1}, {clientFixture, 0}} {
		r := fixture(t, c.path)
		var last *core.Frame
		// A tenth of the speed, across the end of a chunk.
		for at := 1600 * time.Millisecond; at < 2*time.Second; at += time.Second / 600 {
			f := r.Frames(at, 0, c.as)[0]
			moved := last == nil
			for i := 0; last != nil && i < len(f.Bodies); i++ {
				now := findItem(f.Items, f.Bodies[i].ID)
				before := findItem(last.Items, f.Bodies[i].ID)
				if before == nil || before.Life != now.Life {
					continue
				}
				step := now.At().Dist(before.At())
				moved = moved || step > 0
				if step > 0.06 { // 36 m/s
					t.Fatalf("%s as %d: at %v, body %d jumps %.3f m", c.path, c.as, at, now.ID, step)
				}
			}
			last = f
			if !moved {
				t.Fatalf("%s as %d: at %v, the picture stands still", c.path, c.as, at)
			}
		}
	}
}

func TestCacheDoesNotGrowWithWhatHasBeenPlayed(t *testing.T) {
	r := mustRead(t, looped(t, 30*60))
	for at := time.Duration(0); at < 30*time.Second; at += time.Second {
		r.Frames(at, 2*time.Second, 0)
		if n := len(r.cache.chunks); n == 0 || n > 7 {
			t.Fatalf("at %v, %d chunks are held, want 1 to 7", at, n)
		}
	}
}

func TestClipHoldsExactlyItsPart(t *testing.T) {
	const from, to = 1500 * time.Millisecond, 3700 * time.Millisecond
	clip := func(r *Recording) *Recording {
		var file bytes.Buffer
		if err := r.Clip(&file, from, to); err != nil {
			t.Fatal(err)
		}
		return mustRead(t, file.Bytes())
	}
	server := fixture(t, serverFixture)
	part := clip(server)
	if !reflect.DeepEqual(recordsOf(part), recordsOf(server)[90:223]) {
		t.Error("the clip's ticks, with their inputs, fog, events and verdicts, are not the original's")
	}
	info := part.Info()
	if info.Duration != to-from || info.Date != server.Date.Add(from) || info.RoundID != server.RoundID || info.Notice != "" {
		t.Errorf("the clip is %+v", info)
	}

	client := fixture(t, clientFixture)
	want := slices.DeleteFunc(framesOf(client), func(f *core.Frame) bool { return f.At < from || f.At > to })
	zero := want[0].At
	for _, f := range want {
		f.At -= zero
		f.ProfileAt -= zero
	}
	if !reflect.DeepEqual(framesOf(clip(client)), want) {
		t.Error("the clip's frames are not the original's")
	}

	for _, span := range [][2]time.Duration{{-1, to}, {to, from}, {time.Hour, 2 * time.Hour}} {
		if err := server.Clip(&bytes.Buffer{}, span[0], span[1]); err == nil {
			t.Errorf("a clip from %v to %v was made", span[0], span[1])
		}
	}
}

func TestColumnsKeepAnyNumbers(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 2))
	for range 500 {
		want := track{rows: 1 + dice.IntN(40), width: 1 + dice.IntN(4)}
		spread := int64(1) << dice.IntN(60)
		rare := 1 + dice.IntN(20)
		for i := range want.rows * want.width {
			want.cells = append(want.cells, 0)
			if i >= want.width {
				want.cells[i] = want.cells[i-want.width]
			}
			if dice.IntN(rare) == 0 {
				want.cells[i] += dice.Int64N(spread) - spread/2
			}
		}
		out := &coder{}
		got := track{rows: want.rows, width: want.width, cells: make([]int64, len(want.cells))}
		var steps []cellStep
		for i := want.width; i < len(want.cells); i++ {
			if step := want.cells[i] - want.cells[i-want.width]; step != 0 {
				steps = append(steps, cellStep{int32(i / want.width), int32(i % want.width), step})
			}
		}
		new(columnWriter).write(out, &want, steps)
		in := &coder{reading: true, buf: out.buf}
		for column := want.width - 1; column >= 0; column-- {
			got.readColumn(in, column)
		}
		if in.finish() != nil || !slices.Equal(got.cells, want.cells) {
			t.Fatalf("%v came back as %v", want.cells, got.cells)
		}
	}
}

func TestExcerptDoesNotNumberItsEvents(t *testing.T) {
	whole := fixture(t, serverFixture)
	var file bytes.Buffer
	if err := Excerpt(&file, whole.Meta, recordtest.Pack(recordsOf(whole)...), 17, 18); err != nil {
		t.Fatal(err)
	}
	events := 0
	for _, rec := range recordsOf(mustRead(t, file.Bytes())) {
		for _, e := range rec.Events {
			events++
			if e.ID != 0 {
				t.Fatalf("an event has id %d, which counts the hidden ones", e.ID)
			}
		}
	}
	if events == 0 {
		t.Error("the excerpt has no events")
	}
}
