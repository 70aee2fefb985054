package game_test

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/physics"
)

func TestFullSnapshotAtEveryLimitFitsOnePacket(t *testing.T) {
	const (
		caches = 8
		// A packet of 1,200 bytes, less 40 for its framing and 60 for a snapshot header with all the evidence that it holds.
		limit = 1100
	)
	var objects []arenatest.Object
	for row, limit := range []struct {
		class string
		count int
	}{{"gate", level.MaxGates}, {"switch", level.MaxSwitches}, {"crate", level.MaxProps}, {"ammo", level.MaxPickups}, {"spawn", level.MaxSpawns - 1}} {
		for i := range limit.count {
			objects = append(objects, arenatest.Object{Class: limit.class, X: 5 + 1.8*float64(i), Y: 5 + 5*float64(row), W: 1, H: 1})
		}
	}
	setup := arenatest.Setup{Map: arenatest.Map(level.MaxSide, level.MaxSide, objects...), Bots: game.MaxPlayers}
	arenatest.Play(t, setup, func(t *testing.T, a *arenatest.Arena) {
		p := a.Start(netcode.ClientConfig{Name: "reader", Tokens: nettest.Tokens{}}, "")
		a.Await("a full room", 5*time.Second, func() bool { return len(p.Scene.Players) == game.MaxPlayers })
		for i, other := range a.Room.Players() {
			a.Rules.Kill(other.Seat, p.Seat())
			a.Rules.Place(other.Seat, physics.Vec{X: 5 + 7*float64(i), Y: 100})
		}
		p.Crash()
		p.Relaunch() // with no baseline
		a.Await("a snapshot", time.Second, func() bool { return p.Client.Stats().Snapshots > 0 })
		if truth := a.Truth(); len(truth.Players) != game.MaxPlayers || len(truth.Caches) != caches {
			t.Fatalf("staged %d players and %d caches", len(truth.Players), len(truth.Caches))
		}
		size := p.Client.Stats().SnapshotBytes
		t.Logf("%d entities take %d bytes", len(a.Room.State().Entities), size)
		if size < limit/2 || size > limit {
			t.Errorf("want a full snapshot of at most %d bytes", limit)
		}
		if most := game.New().SnapshotSize(a.Room.State()); int64(most) < size || most > netcode.MaxSnapshotSize {
			t.Errorf("with the fullest header it takes %d bytes, and a packet holds %d", most, netcode.MaxSnapshotSize)
		}
	})
}
