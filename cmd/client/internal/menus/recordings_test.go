package menus_test

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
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

// stored is a file for the folder of recordings.
type stored struct {
	name string
	data []byte
}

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
func recordRound(t *testing.T, stopAfter time.Duration) stored {
	return recordRoundIn(t, t.TempDir(), stopAfter)
}

// recordRoundIn is recordRound, into a folder that has no files yet.
func recordRoundIn(t *testing.T, dir string, stopAfter time.Duration) stored {
	options := match.Defaults()
	options.Bots = 0
	options.Round = game.MinRound
	options.Record = dir
	synctest.Test(t, func(t *testing.T) {
		world := nettest.New(t, 1, must(match.Host(netcode.ServerConfig{Log: slog.New(slog.DiscardHandler)}, options)))
		for _, name := range []string{"Ada", "Bob"} {
			world.Join(netcode.ClientConfig{Name: name}, arenatest.Link(t, "lan"))
		}
		world.Run(stopAfter)
		world.Server.Close(time.Now())
	})
	name := must(os.ReadDir(options.Record))[0].Name()
	return stored{name, must(os.ReadFile(filepath.Join(options.Record, name)))}
}

func clipOf(t *testing.T, data []byte, from, to time.Duration) []byte {
	var clip bytes.Buffer
	if err := must(replay.Read(bytes.NewReader(data), int64(len(data)))).Clip(&clip, from, to); err != nil {
		t.Fatal(err)
	}
	return clip.Bytes()
}

// folder is the window on its list of recordings.
type folder struct {
	*windowtest.Window
	t   *testing.T
	dir string
}

// openList lists files in the order given, and waits until those on the screen have been read.
func openList(t *testing.T, files ...stored) folder {
	w := windowtest.Open(t, nil)
	f := folder{w, t, host.ReplayDir(w.Env().Data)}
	for i, file := range files {
		f.put(file, time.Date(2026, 1, 1, 0, -i, 0, 0, time.UTC))
	}
	f.open()
	return f
}

// openOwnRound lists a round that was recorded into the window's own folder.
func openOwnRound(t *testing.T) (folder, stored) {
	w := windowtest.Open(t, nil)
	f := folder{w, t, host.ReplayDir(w.Env().Data)}
	round := recordRoundIn(t, f.dir, time.Second)
	f.open()
	return f, round
}

func (f folder) open() {
	f.Click("Replays")
	f.See("drop a recording")
	f.Until("the rows to be read", func() bool { return !f.shows("Reading…") })
}

// marked returns how many rows are marked as temporary. The note above them has the word too.
func (f folder) marked() int { return strings.Count(f.Text(), "temporary") - 1 }

func (f folder) put(file stored, saved time.Time) {
	f.t.Helper()
	path := filepath.Join(f.dir, file.name)
	for _, err := range []error{os.MkdirAll(f.dir, 0o700), os.WriteFile(path, file.data, 0o600), os.Chtimes(path, saved, saved)} {
		if err != nil {
			f.t.Fatal(err)
		}
	}
}

func (f folder) shows(text string) bool { return strings.Contains(f.Text(), text) }

// holds fails the test unless the folder has exactly these files, in the order of their names.
func (f folder) holds(want ...stored) {
	f.t.Helper()
	var names, wantNames []string
	for _, e := range must(os.ReadDir(f.dir)) {
		names = append(names, e.Name())
	}
	for _, file := range want {
		wantNames = append(wantNames, file.name)
	}
	if !slices.Equal(names, wantNames) {
		f.t.Fatalf("the folder holds %q, want %q", names, wantNames)
	}
	for _, file := range want {
		if got := must(os.ReadFile(filepath.Join(f.dir, file.name))); !bytes.Equal(got, file.data) {
			f.t.Fatalf("%s has %d bytes, want the %d that were stored", file.name, len(got), len(file.data))
		}
	}
}
