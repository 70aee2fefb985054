package server_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/brawltest"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

func TestRoomRemovesAJointWhoseBodyIsGoneOrSpawnedAfresh(t *testing.T) {
	t.Parallel()
	brawltest.Play(t, brawltest.Setting{Players: 1}, func(t *testing.T, b *brawltest.Bout) {
		var leash schema.ID
		b.Arrange(func() {
			var err error
			leash, err = brawltest.Hinges.Join(b.Rules.Room, 0, typed.Rope{Body: brawltest.Fighters.ID(1), Length: 30})
			if err != nil {
				t.Fatal(err)
			}
		})
		b.Run(time.Second)
		pivot, chain := brawltest.Hinges.IDAt(0), brawltest.Hinges.IDAt(1)
		if b.State().Find(leash) == nil || b.State().Find(pivot) == nil {
			t.Fatal("a joint is gone while its bodies are there")
		}
		b.Arrange(func() {
			b.Rules.Put(1, physics.Vec{})
			b.Rules.Room.Remove(brawltest.Seesaws.IDAt(0))
		})
		b.Run(time.Second)
		for id, want := range map[schema.ID]bool{leash: false, pivot: false, chain: true} {
			if kept, drawn := b.State().Find(id) != nil, b.Players[0].View.Item(id) != nil; kept != want || drawn != want {
				t.Errorf("joint %d: the server has it: %t, and the player sees it: %t; want %t", id, kept, drawn, want)
			}
		}
	})
}

// keptBrawl is the rules of a brawl that is recorded and checkpointed. All that matters is in the state.
type keptBrawl struct {
	server.Rules
	server.Observer
}

func (keptBrawl) Checkpoint() ([]byte, error) { return nil, nil }

func (keptBrawl) Restore([]byte, schema.Tick) error { return nil }

func keepBrawl(recordings, checkpoints string) func(*server.Config) {
	return func(config *server.Config) {
		newRules, archive, game := config.NewRules, &replay.Archive{Dir: recordings}, config.Game
		config.Checkpoints = checkpoints
		config.NewRules = func(room *server.Room) server.Rules {
			return keptBrawl{newRules(room), archive.Follow(room, replay.Meta{Game: game})}
		}
	}
}

func TestRecordingWithJointsVerifies(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	brawltest.Play(t, brawltest.Setting{Players: 2, Tweak: keepBrawl(folder, "")}, func(_ *testing.T, b *brawltest.Bout) {
		for i, p := range b.Players {
			p.Pilot = brawltest.NewPilot(uint64(i))
		}
		b.Run(10 * time.Second)
		b.Server.Close(time.Now())
	})
	files, _ := filepath.Glob(filepath.Join(folder, "*.replay"))
	if len(files) != 1 {
		t.Fatalf("got the recordings %q, want one", files)
	}
	if ticks := nettest.Verify(t, brawltest.NewGame(), files[0]); ticks < 600 {
		t.Errorf("%d ticks were compared, want at least 600", ticks)
	}
}

func TestPlayerStillHangsOnAJointAfterACrash(t *testing.T) {
	t.Parallel()
	brawltest.Play(t, brawltest.Setting{Players: 1, Tweak: keepBrawl(t.TempDir(), t.TempDir())}, func(t *testing.T, b *brawltest.Bout) {
		hanging := physics.Vec{X: 12, Y: -3}
		b.Arrange(func() {
			b.Rules.Put(1, hanging)
			_, err := brawltest.Hinges.Join(b.Rules.Room, 0, typed.Rope{Body: brawltest.Fighters.ID(1), Hook: physics.Vec{X: 12, Y: -8}})
			if err != nil {
				t.Fatal(err)
			}
		})
		b.Run(5 * time.Second)
		before := b.Rules
		b.Restart(b.Config())
		b.Run(5 * time.Second)
		if got := brawltest.Fighters.For(b.State(), 1).At(); b.Rules == before || got.Dist(hanging) > 0.01 {
			t.Errorf("the player is at %.3f, want %v in a new room", got, hanging)
		}
	})
}
