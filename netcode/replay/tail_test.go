package replay

import (
	"errors"
	"io"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
)

const testKeep = 4 * time.Second

// longMatch returns 20 s of a server's ticks.
func longMatch(t *testing.T) (Meta, []*core.Record) {
	r := mustRead(t, looped(t, 1200))
	return r.Meta, recordsOf(r)
}

// roundOn returns a round that is written to a disk.
func roundOn(out *disk, meta Meta) *Round {
	return &Round{recorder: startRecorder(meta, func(w *writer) (io.WriteCloser, error) {
		w.keep = testKeep
		return out, nil
	})}
}

// wantTail checks that a tail has some ticks as they were.
func wantTail(t *testing.T, tail *Tail, want []*core.Record) {
	t.Helper()
	got, err := tail.Between(want[0].State.Tick, want[len(want)-1].State.Tick)
	same := func(a, b *core.Record) bool {
		return reflect.DeepEqual(a.State, b.State) && len(a.Shots) == len(b.Shots)
	}
	if err != nil || !slices.EqualFunc(got, want, same) {
		t.Errorf("got %d ticks and the error %v, want the %d that were recorded", len(got), err, len(want))
	}
}

func TestTailHasTheLastSecondsAndNoMore(t *testing.T) {
	meta, records := longMatch(t)
	round := roundOn(&disk{room: 1 << 30}, meta)
	recordings := map[string]interface {
		Add(*core.Record)
		Tail() *Tail
	}{"a round": round, "a loop": NewLoop(meta.Game, testKeep)}
	for name, recording := range recordings {
		var early *Tail
		for i, rec := range records[:1000] {
			recording.Add(rec)
			if i == 299 {
				early = recording.Tail()
			}
		}
		wantTail(t, early, records[60:300])
		wantTail(t, recording.Tail(), records[760:1000])
		all, _ := recording.Tail().Between(0, maxTick)
		if most := int(meta.Game.Ticks(testKeep + 2*chunkSpan)); len(all) > most {
			t.Errorf("%s keeps %d ticks, want at most %d", name, len(all), most)
		}
	}
	round.Finish()
	<-round.Done()
	wantTail(t, round.Tail(), records[760:1000])
}

func TestTailOutlastsAFullDisk(t *testing.T) {
	meta, records := longMatch(t)
	out := &disk{stuck: make(chan struct{})}
	round := roundOn(out, meta)
	for _, rec := range records[:200] {
		round.Add(rec)
	}
	asked := round.Tail()
	close(out.stuck)
	if _, err := round.Wait(); err == nil {
		t.Fatal("the disk did not fail")
	}
	wantTail(t, asked, records[1:200])
	wantTail(t, round.Tail(), records[1:200])
}

func TestTailSaysThatTheDiskIsTooSlow(t *testing.T) {
	meta, records := longMatch(t)
	synctest.Test(t, func(t *testing.T) {
		out := &disk{room: 1 << 30, stuck: make(chan struct{})}
		round := roundOn(out, meta)
		wantSlow := func(when string, from int) {
			if _, err := round.Tail().Between(records[from].State.Tick, maxTick); !errors.Is(err, ErrSlowDisk) {
				t.Errorf("%s the error is %v, want %v", when, err, ErrSlowDisk)
			}
		}
		round.Add(records[0])
		wantSlow("while the disk is stuck", 0)
		for _, rec := range records[1:1100] {
			round.Add(rec)
		}
		wantSlow("with a full queue", 0)
		close(out.stuck)
		synctest.Wait()
		for _, rec := range records[1100:] {
			round.Add(rec)
		}
		wantSlow("for ticks that were dropped", 1090)
		wantTail(t, round.Tail(), records[1100:])
		round.Finish()
	})
}
