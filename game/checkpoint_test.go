package game_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"log/slog"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/physics"
)

// crashAtTheResult plays a short round, has the server crash at a moment, and restores it. It returns the server's log.
func crashAtTheResult(t *testing.T, when func(a *arenatest.Arena, log string) bool, then func(*arenatest.Arena, *arenatest.Player)) string {
	var log bytes.Buffer
	setup := arenatest.Setup{Bots: 2, Round: game.MinRound, Rotation: arenatest.Stages(t, game.FreeForAll, game.Teams)}
	setup.Server.Checkpoints = t.TempDir()
	setup.Server.Log = slog.New(slog.NewTextHandler(&log, nil))
	arenatest.Play(t, setup, func(_ *testing.T, a *arenatest.Arena) {
		p := a.Enter("Ada", "lan")
		a.Await("the moment", time.Minute, func() bool { return when(a, log.String()) })
		a.Crash()
		a.Run(time.Second)
		a.Revive()
		a.Await("the pause", time.Minute, func() bool { return p.Live() && p.Scene.Round.Paused })
		then(a, p)
	})
	return log.String()
}

func TestResultThatACrashKeptFromTheLogIsLoggedByTheNextServer(t *testing.T) {
	kept := func(a *arenatest.Arena, _ string) bool { return a.Rules.Round().Over && a.Room.Committed() }
	log := crashAtTheResult(t, kept, func(a *arenatest.Arena, _ *arenatest.Player) { a.Run(time.Second) })
	restored := regexp.MustCompile(`"restored a finished round".* round=1 winner=.* mode=ffa`)
	if len(restored.FindAllString(log, -1)) != 1 || strings.Count(log, "round over") > 1 {
		t.Errorf("got the log\n%s\nwant the restored result once, and \"round over\" at most once", log)
	}
}

func TestBallotIsOfferedDuringThePauseAfterARestore(t *testing.T) {
	logged := func(_ *arenatest.Arena, log string) bool { return strings.Contains(log, "round over") }
	crashAtTheResult(t, logged, func(a *arenatest.Arena, p *arenatest.Player) {
		p.Events = nil
		a.Run(1200 * time.Millisecond)
		offered := slices.ContainsFunc(p.Events, func(e netcode.Event) bool { return e.Kind == game.EventBallot })
		if !offered || !p.Scene.Round.Paused {
			t.Errorf("offered: %t, paused: %t; want both", offered, p.Scene.Round.Paused)
		}
	})
}

// moveCache rewrites a checkpoint with one cache as if the ids of caches had been further on by some amount. The rules
// remember the cache under the id that is given.
func moveCache(t *testing.T, path string, id, by, remembered int32) {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	body := arenatest.NewestCheckpoint(t, path)
	var err error
	var room map[string]json.RawMessage
	var entities [][]int32
	var rules []byte
	check(json.Unmarshal(body, &room))
	check(json.Unmarshal(room["entities"], &entities))
	check(json.Unmarshal(room["rules"], &rules))

	entities[slices.IndexFunc(entities, func(e []int32) bool { return e[0] == id })][0] += by
	slices.SortFunc(entities, slices.Compare)
	room["entities"], err = json.Marshal(entities)
	check(err)
	rules = bytes.Replace(rules, fmt.Appendf(nil, `"Caches":[{"ID":%d`, id), fmt.Appendf(nil, `"Caches":[{"ID":%d`, remembered), 1)
	room["rules"], err = json.Marshal(rules)
	check(err)
	const firstID = `"name":"cache","first_id":%d`
	var first int32
	_, rest, _ := strings.Cut(string(room["layout"]), `"name":"cache","first_id":`)
	_, err = fmt.Sscanf(rest, "%d", &first)
	check(err)
	room["layout"] = bytes.Replace(room["layout"], fmt.Appendf(nil, firstID, first), fmt.Appendf(nil, firstID, first+by), 1)

	body, err = json.Marshal(room)
	check(err)
	check(os.WriteFile(path, fmt.Appendf(nil, "hindsight checkpoint 2 %08x\n%s", crc32.ChecksumIEEE(body), body), 0o600))
}

func TestRestoredCacheFollowsItsKindToOtherIDs(t *testing.T) {
	const by = 800
	setup, log := arenatest.WithCheckpoints(t, arenatest.Field())
	arenatest.Play(t, setup, func(t *testing.T, a *arenatest.Arena) {
		id := crashWithACache(a)
		moveCache(t, arenatest.Checkpoints(setup, "*.checkpoint")[0], id, by, id+by)
		a.Revive()
		a.Run(time.Second)
		if caches := a.Truth().Caches; len(caches) != 1 || int32(caches[0].ID) != id {
			t.Fatalf("got the caches %+v, want one with the id %d; the log is\n%s", caches, id, log)
		}
		a.Await("the cache to be burnt", time.Minute, func() bool { return len(a.Truth().Caches) == 0 })
	})
}

func TestCheckpointThatRemembersAMissingCacheIsNotRestored(t *testing.T) {
	setup, log := arenatest.WithCheckpoints(t, arenatest.Field())
	arenatest.Play(t, setup, func(t *testing.T, a *arenatest.Arena) {
		a.ExpectFaults = true
		id := crashWithACache(a)
		moveCache(t, arenatest.Checkpoints(setup, "*.checkpoint")[0], id, 0, id+1)
		a.Revive()
		a.Run(time.Second)
		a.TakeViolations()
		if !strings.Contains(log.String(), "does not fit the room") {
			t.Errorf("got the log\n%s\nwant word that the memory does not fit", log)
		}
	})
}

// crashWithACache has the server crash once its checkpoint holds a cache, and returns the cache's id.
func crashWithACache(a *arenatest.Arena) int32 {
	ada, bob := a.Pair()
	id := a.Drop(ada.Seat(), bob.Seat(), physics.Vec{X: 10, Y: 10})
	a.Run(2 * time.Second)
	a.Crash()
	return id
}
