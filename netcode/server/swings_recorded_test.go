package server_test

import (
	"math"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/brawltest"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/server"
)

func TestRecordingHoldsEachFormAsItsShooterWasToldIt(t *testing.T) {
	archive := &replay.Archive{Dir: t.TempDir()}
	record := func(c *server.Config) {
		c.Observers = append(c.Observers, func(room *server.Room) server.Observer {
			return archive.Follow(room, replay.Meta{Game: c.Game, Title: "the pit"})
		})
	}
	var told []core.Shot
	brawltest.Play(t, brawltest.Setting{Seed: 1, Players: 3, Link: slowLink, Tweak: record}, func(_ *testing.T, b *brawltest.Bout) {
		for weapon, places := range [][]float64{{-4, -3.1, -2.2}, {-4, -2, -0.895}, {-4, -1.295, 1}, {-4, -1, 0.5}} {
			lineUp(b, places...)
			swing(b, int32(weapon))
		}
		told = slices.Clone(b.Players[0].View.Shots)
		b.Server.Close(time.Now())
	})
	paths, _ := filepath.Glob(filepath.Join(archive.Dir, "*.replay"))
	if len(paths) != 1 {
		t.Fatalf("the recordings are %q, want one", paths)
	}
	r, err := replay.Open(paths[0])
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	stored := r.Shots()
	if len(stored) != 4 || len(told) != 4 {
		t.Fatalf("%d shots were stored and %d told, want 4", len(stored), len(told))
	}
	samePose := func(a, b core.Pose) bool {
		return a.ID == b.ID && a.Hits == b.Hits && a.Spared == b.Spared && a.Blocker == b.Blocker && a.SeenHit == b.SeenHit &&
			a.Avatar == b.Avatar && math.Abs(a.Miss-b.Miss) < 1e-6
	}
	sameRay := func(a, b core.Ray) bool { return a.Hit == b.Hit && a.To.Dist(b.To)+a.Clear.Dist(b.Clear) < 1e-3 }
	for i := range stored {
		got, want := &stored[i].Verdict.Trace, &told[i].Verdict.Trace
		same := slices.EqualFunc(got.Poses, want.Poses, samePose) && slices.EqualFunc(got.Rays, want.Rays, sameRay)
		if !same || stored[i].Shape() != told[i].Shape() {
			t.Errorf("shot %d was stored as %+v, and told as %+v", i, got, want)
		}
	}
}
