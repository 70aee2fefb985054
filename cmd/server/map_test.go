package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const mapWithABuriedPickup = `<map width="10" height="10" tilewidth="1" tileheight="1"><objectgroup>
<object type="wall" x="4" y="4" width="2" height="2"/><object type="ammo" x="5" y="5"/><object type="spawn" x="1" y="1"/>
</objectgroup></map>`

func writeMap(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "mine.tmx")
	if err := os.WriteFile(path, []byte(mapWithABuriedPickup), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestMapCommandShowsWarnings(t *testing.T) {
	const want = "so it is left out (at tile 5, 5)"
	for _, args := range [][]string{{writeMap(t)}, {writeMap(t), "-json"}} {
		var out strings.Builder
		if err := describeMap(t.Context(), args, &out, io.Discard); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("got %q (%v), want %q", &out, err, want)
		}
	}
}

func TestPictureOfAMapReplacesOnlyAPicture(t *testing.T) {
	path := writeMap(t)
	for range 2 {
		if err := describeMap(t.Context(), []string{path, "-png", path + ".png"}, io.Discard, io.Discard); err != nil {
			t.Fatal(err)
		}
	}
	err := describeMap(t.Context(), []string{path, "-png", path}, io.Discard, io.Discard)
	if kept, _ := os.ReadFile(path); err == nil || string(kept) != mapWithABuriedPickup {
		t.Errorf("got %v, and the map holds %.20q; want a refusal, and the map as it was", err, kept)
	}
}
