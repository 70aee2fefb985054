package menu_test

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

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/overlay/shell/shelltest"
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

// formatOne returns one of the recordings that every version must play. They are of another game than these tests'.
func formatOne(name string) []byte {
	return must(os.ReadFile(filepath.Join("../../netcode/replay/testdata", name)))
}

// recordRound returns the file that a server makes of a second in which Ada and Bob sit still.
func recordRound(t *testing.T) stored { return recordRoundIn(t, t.TempDir(), newGame().Server) }

// recordRoundIn is recordRound for any game, into a folder that has no files yet.
func recordRoundIn(t *testing.T, dir string, game host.Game) stored {
	options := host.Options{Record: dir, Server: server.Config{Log: slog.New(slog.DiscardHandler)}}
	synctest.Test(t, func(t *testing.T) {
		world := nettest.New(t, 1, must(host.Config(game, options)))
		for _, name := range []string{"Ada", "Bob"} {
			world.Join(client.Config{Name: name}, link.Config{})
		}
		world.Run(time.Second)
		world.Server.Close(time.Now())
	})
	name := must(os.ReadDir(dir))[0].Name()
	return stored{name, must(os.ReadFile(filepath.Join(dir, name)))}
}

// folder is the window on its list of recordings.
type folder struct {
	*shelltest.Window
	t   *testing.T
	dir string
}

// openList lists files in the order given, and waits until those on the screen have been read.
func openList(t *testing.T, files ...stored) folder { return listIn(t, open(t, nil), files...) }

func listIn(t *testing.T, w *shelltest.Window, files ...stored) folder {
	f := folder{w, t, host.ReplayDir(w.Env().Data)}
	for i, file := range files {
		f.put(file, time.Date(2026, 1, 1, 0, -i, 0, 0, time.UTC))
	}
	f.open()
	return f
}

// openOwnRound lists a round that was recorded into the window's own folder.
func openOwnRound(t *testing.T) (folder, stored) {
	w := open(t, nil)
	f := folder{w, t, host.ReplayDir(w.Env().Data)}
	round := recordRoundIn(t, f.dir, newGame().Server)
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
