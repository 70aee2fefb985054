package nettest

import (
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
)

// Verify makes a server's recording a test: it runs the game's Move over the file, and fails the test at the first value
// that differs, or if the file cannot be verified. It logs whatever was skipped, and returns how many ticks it compared.
// See [replay.Recording.Verify]. It needs no virtual time.
func Verify(t testing.TB, game *core.Game, path string) (ticks int64) {
	t.Helper()
	r, err := replay.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	result, err := r.Verify(t.Context(), game)
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	if result.Notice != "" {
		t.Logf("%s: %s", path, result.Notice)
	}
	if result.First != nil {
		t.Errorf("%s: %s.", path, result.First)
	}
	return result.Ticks
}
