package replay_test

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
)

// failures stands in for a test that is expected to fail.
type failures struct {
	testing.TB
	lines []string
}

func (f *failures) Errorf(format string, args ...any) {
	f.lines = append(f.lines, fmt.Sprintf(format, args...))
}

func (f *failures) Fatalf(format string, args ...any) {
	f.Errorf(format, args...)
	runtime.Goexit()
}

// failuresOf returns what nettest.Verify fails a test with.
func failuresOf(t *testing.T, game *netcode.Game, path string) string {
	f := &failures{TB: t}
	var test sync.WaitGroup
	test.Go(func() { nettest.Verify(f, game, path) })
	test.Wait()
	return strings.Join(f.lines, "\n")
}

// editedRink returns the rink with a changed copy of its schema.
func editedRink(edit func(*schema.Schema)) *netcode.Game {
	game := *rinkGame(tuning{})
	edited := *game.Schema
	edited.Controls = slices.Clone(edited.Controls)
	edited.Kinds = slices.Clone(edited.Kinds)
	for i := range edited.Kinds {
		edited.Kinds[i].Fields = slices.Clone(edited.Kinds[i].Fields)
	}
	edit(&edited)
	game.Schema = &edited
	return &game
}

func hits(s *schema.Schema) *schema.Field {
	fields := s.Kinds[skaters.Index()].Fields
	return &fields[slices.IndexFunc(fields, func(f schema.Field) bool { return f.Name == "hits" })]
}

func TestRecordedTestFailsOnceItComparesLessThanWasRecorded(t *testing.T) {
	t.Parallel()
	path := playRink(t, rinkGame(tuning{}), 1).paths[0]
	for want, edit := range map[string]func(*schema.Schema){
		"the field skater.hits is gone":     func(s *schema.Schema) { hits(s).Name = "blows" },
		"skater.hits can no longer hold 2":  func(s *schema.Schema) { hits(s).Max = 1 },
		"the kind dart is gone":             func(s *schema.Schema) { s.Kinds[darts.Index()].Name = "arrow" },
		"the control go_x is gone":          func(s *schema.Schema) { s.Controls[0].Name = "walk" },
		"has none of its entities, since t": func(s *schema.Schema) { s.Kinds[0].Name, s.Kinds[1].Name = "a", "b" },
	} {
		if got := failuresOf(t, editedRink(edit), path); !strings.Contains(got, want) || !strings.Contains(got, "name=OLD") {
			t.Errorf("got the failures %q, want %q and how to keep a name", got, want)
		}
	}
	if got := verify(t, open(t, path), editedRink(func(s *schema.Schema) { hits(s).Name = "blows" })); !got.Partial || got.First != nil {
		t.Errorf("with a renamed field, got %+v, want a partial result without a difference", got)
	}

	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	flipped := slices.Clone(data)
	flipped[len(data)/2] ^= 1
	for want, file := range map[string][]byte{"cut short": data[:len(data)*2/3], "skipped": flipped} {
		if err := os.WriteFile(path, file, 0o600); err != nil {
			t.Fatal(err)
		}
		if got := failuresOf(t, rinkGame(tuning{}), path); !strings.Contains(got, "is not whole") || !strings.Contains(got, want) {
			t.Errorf("got the failures %q, want word that the file is not whole, and %q", got, want)
		}
	}
}

func TestRecordedTestPassesWhatIsOrdinary(t *testing.T) {
	t.Parallel()
	game := rinkGame(tuning{})
	for _, path := range playRink(t, game, 1, changeMapAt(200)).paths {
		nettest.Verify(t, game, path)
	}
	path := playRink(t, game, 1).paths[0]
	nettest.Verify(t, laterRink(tuning{}), path)
	nettest.Verify(t, editedRink(func(s *schema.Schema) { s.Events = nil }), path)
	nettest.Verify(t, editedRink(func(s *schema.Schema) { hits(s).Max = 99 }), path)
	shared := path + ".shared"
	if err := os.WriteFile(shared, share(t, open(t, path), game, "coins").Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	nettest.Verify(t, game, shared)
}

func TestRecordingIsATestInOneCall(t *testing.T) {
	t.Parallel()
	path := playRink(t, rinkGame(tuning{}), 1).paths[0]
	if got, want := nettest.Verify(t, rinkGame(tuning{}), path), open(t, path).Info().Ticks; got != want {
		t.Errorf("it compared %d ticks, want %d", got, want)
	}
	changed := &failures{TB: t}
	nettest.Verify(changed, rinkGame(tuning{reload: 21}), path)
	if len(changed.lines) != 1 || !strings.HasSuffix(changed.lines[0], "has reload = 20 in the recording, and 21 today.") {
		t.Errorf("a changed timer fails the test with %q", changed.lines)
	}
}
