package nettest

import (
	"errors"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
)

const keepTheName = `After a rename, keep the old name: a field's or a control's with the tag net:"name=OLD", and a kind's where it is ` +
	"declared. If the change is meant, record another round."

// Verify makes a server's recording a test: it runs the game's Move over the file, and fails the test at the first value
// that differs. It also fails if the test has lost some of its reach: if the file is damaged, cut short or cannot be verified,
// or if the game no longer has a recorded kind, field or control. It only logs what is ordinary, such as a new field or a
// change of map. It returns how many ticks it compared, and needs no virtual time. See [replay.Recording.Verify].
func Verify(t testing.TB, game *core.Game, path string) (ticks int64) {
	t.Helper()
	r, err := replay.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	result, err := r.Verify(t.Context(), game)
	if err != nil {
		advice := ""
		if errors.Is(err, replay.ErrKindsGone) {
			advice = ". " + keepTheName
		}
		t.Fatalf("%s: %v%s", path, err, advice)
	}
	if result.Damaged {
		t.Errorf("%s is not whole, so restore it or record another. %s", path, result.Notice)
	} else if result.Notice != "" {
		t.Logf("%s: %s", path, result.Notice)
	}
	if result.Lost != "" {
		t.Errorf("%s is only partly verified, since %s. %s", path, result.Lost, keepTheName)
	}
	if result.First != nil {
		t.Errorf("%s: %s.", path, result.First)
	}
	return result.Ticks
}
