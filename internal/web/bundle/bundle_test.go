package bundle

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestWithoutGoTheErrorSaysSo(t *testing.T) {
	for _, name := range []string{"PATH", "XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	if _, err := Load(t.Context(), ""); !errors.Is(err, ErrNoGo) {
		t.Errorf("the error is %v", err)
	}
}

func TestPageNamesNoOtherHost(t *testing.T) {
	files := Page("Game")
	delete(files, "icon.svg") // its namespace looks like an address
	if len(files) < 3 {
		t.Fatalf("the page has only %d files", len(files))
	}
	for name, data := range files {
		if found := regexp.MustCompile(`\w+://\S*|stun:\S*|innerHTML`).Find(data); found != nil {
			t.Errorf("%s has %s", name, found)
		}
	}
}

func TestPageHasTheGamesTitleAsText(t *testing.T) {
	index := string(Page("Cops & <b>Robbers")["index.html"])
	if strings.Count(index, ">Cops &amp; &lt;b&gt;Robbers<") != 2 || strings.Contains(index, "Hindsight") {
		t.Errorf("got %s, want the escaped title in the tab and on the cover, and no other game's", index)
	}
}

// The page would lose every script but Latin, Greek and Cyrillic.
func TestTheFaceThatIsKeptIsTheOneThatIsDrawnWith(t *testing.T) {
	const root = "../../.."
	drawing, _ := os.ReadFile(filepath.Join(root, "overlay", "paint", "text.go"))
	library, err := goCommand(t.Context(), root, "list", "-f", "{{.Dir}}", fontModule)
	declared, _ := os.ReadFile(filepath.Join(library, "font.go"))
	faces := regexp.MustCompile(`bitmapfont\.(Face\w*)`).FindAllSubmatch(drawing, -1)
	if err != nil || len(faces) == 0 {
		t.Fatalf("found the faces %q: %v", faces, err)
	}
	for _, face := range faces {
		if !regexp.MustCompile(`\b` + string(face[1]) + ` = .*/` + usedFace).Match(declared) {
			t.Errorf("%s does not come from %s", face[1], usedFace)
		}
	}
}
