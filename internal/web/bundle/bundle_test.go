package bundle

import (
	"errors"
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
		if found := regexp.MustCompile(`\w+://\S*|(stun|turn):[^$]\S*|innerHTML`).Find(data); found != nil {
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
