package replay

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

const ticksAMinute = 60 * 60

// BenchmarkWriteMinute writes a minute of 16 players, and reports its size.
func BenchmarkWriteMinute(b *testing.B) { benchmarkWrite(b, func(*core.Record) {}) }

func benchmarkWrite(b *testing.B, edit func(*core.Record)) {
	r := mustRead(b, looped(b, ticksAMinute))
	records := recordsOf(r)
	for _, rec := range records {
		edit(rec)
	}
	var file bytes.Buffer
	for b.Loop() {
		file.Reset()
		w := newWriter(&file, r.Meta)
		for _, rec := range records {
			w.add(row{record: rec})
		}
		if err := w.close(); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(file.Len())/1000, "kB/min")
	if file.Len() > 300_000 {
		b.Error("a minute may take 300 kB")
	}
}

func heapMB() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

func wantUnder(b *testing.B, limit time.Duration) {
	if each := b.Elapsed() / time.Duration(b.N); each > limit {
		b.Errorf("it takes %v, and may take %v", each, limit)
	}
}

func BenchmarkMinute(b *testing.B) { benchmarkPlayback(b, 1) }

func BenchmarkHour(b *testing.B) { benchmarkPlayback(b, 60) }

func benchmarkPlayback(b *testing.B, minutes int) {
	const back = 10 * time.Second
	path := filepath.Join(b.TempDir(), "file")
	if err := os.WriteFile(path, looped(b, minutes*ticksAMinute), 0o600); err != nil {
		b.Fatal(err)
	}
	open := func(b *testing.B) *Recording {
		r, err := Open(path)
		if err != nil {
			b.Fatal(err)
		}
		return r
	}
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			open(b).Close()
		}
		wantUnder(b, 200*time.Millisecond)
	})
	for as, name := range []string{"seek", "seek as a player"} {
		b.Run(name, func(b *testing.B) {
			before := heapMB()
			r := open(b)
			dice := rand.New(rand.NewPCG(1, 1))
			defer r.Close()
			for b.Loop() {
				r.cache = cache{} // so that no seek is lucky
				r.Frames(back+time.Duration(dice.Int64N(int64(r.summary.length-back))), back, schema.Seat(as))
			}
			wantUnder(b, 20*time.Millisecond)
			b.ReportMetric(heapMB()-before, "MB-held")
		})
	}
	b.Run("play", func(b *testing.B) {
		r, at := open(b), back
		defer r.Close()
		for b.Loop() {
			at = (at + time.Second/144) % r.summary.length
			r.Frames(at, back, 1)
		}
	})
	b.Run("marks", func(b *testing.B) {
		for b.Loop() {
			r := open(b)
			r.Marks()
			r.Close()
		}
		before, r := heapMB(), open(b)
		defer r.Close()
		r.Marks()
		b.ReportMetric(heapMB()-before, "MB-held")
	})
}

// BenchmarkRewriteMinute makes a copy of a minute of 16 players, as a server does of a round that it shares.
func BenchmarkRewriteMinute(b *testing.B) {
	r := mustRead(b, looped(b, ticksAMinute))
	for b.Loop() {
		if err := r.Rewrite(io.Discard, "", func(*core.Record) {}); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkWriteMinuteWithoutSteps is BenchmarkWriteMinute without what verifying needs, to show what that costs.
func BenchmarkWriteMinuteWithoutSteps(b *testing.B) {
	benchmarkWrite(b, func(rec *core.Record) { rec.Step = nil })
}
