// Package perf holds the benchmarks of whole clients and servers that docs/performance.md reports.
package perf

import (
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
)

// BenchmarkClientFrame times a minute of frames in a full room, at a round trip of 200 ms. It keeps only the frames
// that replayed a misprediction, which with everyone in view is nearly all.
func BenchmarkClientFrame(b *testing.B) {
	const frames = 60 * game.TickRate
	solo := arenatest.NewSolo(b, netcode.ServerConfig{}, "rtt=200ms")
	var times []time.Duration
	replayed := 0
	for b.Loop() {
		for range frames {
			took := solo.Frame()
			if ticks := solo.View.Stats.Resimulated; ticks > 0 {
				times, replayed = append(times, took), replayed+ticks
			}
		}
	}
	if solo.View.Status.Phase != netcode.Live || len(times) == 0 {
		b.Fatalf("the client is %v after %d replays", solo.View.Status.Phase, len(times))
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(times[len(times)/2].Microseconds()), "p50-µs")
	b.ReportMetric(float64(times[len(times)*99/100].Microseconds()), "p99-µs")
	b.ReportMetric(100*float64(len(times))/float64(b.N*frames), "%-replaying")
	b.ReportMetric(float64(replayed)/float64(len(times)), "ticks/replay")
}
