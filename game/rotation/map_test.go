package rotation_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/internal/arenatest"
)

func TestOpenMapTakesANameOrACheckedFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mine.tmj")
	wantError := func(want string) {
		t.Helper()
		_, err := rotation.OpenMap(path)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
	write := func(data []byte) {
		t.Helper()
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	wantError("the built-in maps are: canyon, citadel, foundry")
	write([]byte("<map/>"))
	wantError("mine.tmj: this is not a Tiled map")
	write(arenatest.Map(40, 20))
	for name, want := range map[string]string{path: "mine", "FOUNDRY": "Foundry"} {
		m, err := rotation.OpenMap(name)
		if err != nil {
			t.Fatal(err)
		}
		if m.Level.Name != want {
			t.Errorf("%s is the map %q, want %q", name, m.Level.Name, want)
		}
	}
}
