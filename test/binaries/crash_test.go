//go:build unix

package binaries_test

import (
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
)

// sceneOf returns what a client shows now.
func sceneOf(c *netcode.Client) (scene game.Scene) {
	match.Read(&scene, c.Render(time.Now()))
	return scene
}

// midWrite returns while a checkpoint is being written, or after a few have been.
func midWrite(data string) {
	for end := time.Now().Add(3 * time.Second); time.Now().Before(end); {
		if half, _ := filepath.Glob(filepath.Join(data, "checkpoints", "*", "*.new")); len(half) > 0 {
			return
		}
	}
}

func TestMatchOutlastsKillsAndAnUpgradeButNotAnEnd(t *testing.T) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	data := t.TempDir()
	address := "127.0.0.1:0"
	dice := rand.New(rand.NewPCG(1, 2))
	launch := func(onStop string) *exec.Cmd {
		cmd := command(t, "server", "-listen", address, "-data", data, "-on-stop", onStop)
		_, address, _ = strings.Cut(firstLine(t, cmd), "-connect ")
		return cmd
	}
	server := launch("keep")
	client := playIn(t, address, "attic")
	eventually(t, "some of the round to pass", func() bool {
		left := sceneOf(client).Round.Seconds
		return left > 0 && left <= 176
	})
	for _, stop := range []struct {
		signal     syscall.Signal
		midWrite   bool
		nextOnStop string
	}{
		{syscall.SIGKILL, false, "keep"},
		{syscall.SIGKILL, true, "keep"},
		{syscall.SIGKILL, false, "keep"},
		{syscall.SIGKILL, true, "keep"},
		{syscall.SIGTERM, false, "end"},
	} {
		time.Sleep(time.Duration(dice.IntN(1000)) * time.Millisecond)
		if stop.midWrite {
			midWrite(data)
		}
		before := sceneOf(client)
		resumes := client.Stats().Resumes
		send(t, server, stop.signal)
		_ = server.Wait()
		server = launch(stop.nextOnStop)
		eventually(t, "the client to resume", func() bool {
			return client.Stats().Resumes > resumes && sceneOf(client).Round.Paused && !client.Status().Stale
		})
		after := sceneOf(client)
		if after.Seat != before.Seat || len(after.Scores) != 4 || !carriesOn(before.Round, after.Round) {
			t.Fatalf("seat %d was in %+v, and seat %d is in %+v", before.Seat, before.Round, after.Seat, after.Round)
		}
	}
	send(t, server, syscall.SIGTERM)
	_ = server.Wait()

	left, _ := filepath.Glob(filepath.Join(data, "checkpoints", "*", "*checkpoint*"))
	rounds, _ := filepath.Glob(filepath.Join(data, "replays", "*"))
	if len(left) > 0 || len(rounds) != 1 {
		t.Fatalf("the checkpoints are %q and the recordings %q, want one recording alone", left, rounds)
	}
	info := output(t, "replay", "info", rounds[0])
	if !strings.Contains(info, "Gap ") || !strings.Contains(info, "Truncated    false") {
		t.Errorf("want a whole recording with gaps, got:\n%s", info)
	}
}

// carriesOn reports whether a restored round is where it was before a crash, give or take a checkpoint's age.
func carriesOn(before, after game.Round) bool {
	return after.Number == before.Number && after.Seconds <= before.Seconds+2 && after.Seconds >= before.Seconds-1
}
