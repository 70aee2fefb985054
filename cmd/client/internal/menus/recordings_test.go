package menus_test

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/replay"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// formatOne returns one of the recordings that every version must play.
func formatOne(name string) []byte {
	return must(os.ReadFile(filepath.Join("../../../../netcode/replay/testdata", name)))
}

// recordRound returns the file that a server makes of a round between Ada and Bob, who stand still. The server stops
// after a time, unless the round has ended before.
func recordRound(t *testing.T, stopAfter time.Duration) []byte {
	options := match.Defaults()
	options.Bots = 0
	options.Round = game.MinRound
	options.Record = t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		world := nettest.New(t, 1, must(match.Host(netcode.ServerConfig{Log: slog.New(slog.DiscardHandler)}, options)))
		for _, name := range []string{"Ada", "Bob"} {
			world.Join(netcode.ClientConfig{Name: name}, arenatest.Link(t, "lan"))
		}
		world.Run(stopAfter)
		world.Server.Close(time.Now())
	})
	name := must(os.ReadDir(options.Record))[0].Name()
	return must(os.ReadFile(filepath.Join(options.Record, name)))
}

func clipOf(t *testing.T, data []byte, from, to time.Duration) []byte {
	var clip bytes.Buffer
	if err := must(replay.Read(bytes.NewReader(data), int64(len(data)))).Clip(&clip, from, to); err != nil {
		t.Fatal(err)
	}
	return clip.Bytes()
}

// openList opens the list of recordings on one file, and waits until that has been read.
func openList(t *testing.T, data []byte) *windowtest.Window {
	w := windowtest.Open(t, nil)
	dir := host.ReplayDir(w.Env().Data)
	must(0, os.MkdirAll(dir, 0o700))
	must(0, os.WriteFile(filepath.Join(dir, "one.replay"), data, 0o600))
	w.Click("Replays")
	w.Until("the row to be read", func() bool { return !strings.Contains(w.Text(), "Reading…") })
	return w
}

func TestOnlyAWholeRoundFromAServerHasAWinnerOrIsADraw(t *testing.T) {
	t.Parallel()
	// The server that recorded this round, in format 1, logged Packet as its winner.
	old := must(os.ReadFile("testdata/won-v1.replay"))
	for name, c := range map[string]struct {
		data          []byte
		outcome, kind string
	}{
		"a round of format 1":      {old, "Packet won with 2 kills", "Round 1 Free-for-all on Foundry"},
		"a draw":                   {recordRound(t, 7*time.Second), "A draw at 0 kills", "Round 1 Free-for-all on Foundry"},
		"a round that was stopped": {recordRound(t, 3*time.Second), "No kills", "Round 1, in part"},
		"a clip of the start":      {clipOf(t, old, 0, 14900*time.Millisecond), "Packet led with 2 kills", "Round 1, in part"},
		"a clip with the result":   {clipOf(t, old, 2*time.Second, time.Minute), "Packet led with 2 kills", "Round 1, in part"},
		"a file that is cut short": {old[:len(old)/2], "No kills", "Round 1, cut short"},
		"a player's screen":        {formatOne("client-v1.replay"), "Tied at 1 kill", "Pilot 1's screen"},
	} {
		t.Run(name, func(t *testing.T) {
			text := openList(t, c.data).Text()
			if !strings.Contains(text, c.outcome) || !strings.Contains(text, c.kind) {
				t.Errorf("the list says %q, want %q and %q", text, c.outcome, c.kind)
			}
		})
	}
}

func TestARecordingIsTitledWithWhatWasPlayedUnlessSomeoneHasNamedIt(t *testing.T) {
	w := windowtest.Open(t, nil)
	dir := host.ReplayDir(w.Env().Data)
	must(0, os.MkdirAll(dir, 0o700))
	round := must(os.ReadFile("testdata/won-v1.replay"))
	automatic := []string{"local-20260314-201500-4f2a", "kept-auto-20260314-201500-4f2a-2", "clip-Ada-20260314-201500 (1)"}
	for _, name := range append(automatic, "The final of 20260314") {
		must(0, os.WriteFile(filepath.Join(dir, name+".replay"), round, 0o600))
	}
	w.Click("Replays")
	w.Until("the rows to be read", func() bool { return !strings.Contains(w.Text(), "Reading…") })
	w.Find("The final of 20260314")
	text := w.Text()
	if strings.Count(text, "Free-for-all on Foundry") != 4 || strings.Contains(text, "201500") {
		t.Errorf("the list says %q, want the mode and the map in each of four rows, and no file's name that a program gave", text)
	}
}
