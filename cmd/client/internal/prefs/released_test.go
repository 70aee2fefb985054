package prefs_test

import (
	"os"
	"reflect"
	"testing"

	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
)

// The file is with the other released ones, and the test is here because only the client may import its reader.
func TestSettingsOfTheFirstReleaseAreRead(t *testing.T) {
	data := t.TempDir()
	if err := os.CopyFS(data, os.DirFS("../../../../test/compat/testdata/release1/data")); err != nil {
		t.Fatal(err)
	}
	want := prefs.Format().Defaults()
	want.Name = "Zoë"
	prefs.Edit(&want, func(p *prefs.Prefs) { p.Volume = 35 })
	want.FullScreen = true
	want.Delay = 120
	want.Address = "cellar.example:7421"
	want.Keys = map[string][]string{"dash": {"ShiftLeft", "Q"}, "full_screen": {"F10"}}
	if got, err := prefs.Format().Load(data); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestSettingsOfTheSecondReleaseAreRead(t *testing.T) {
	data := t.TempDir()
	if err := os.CopyFS(data, os.DirFS("../../../../test/compat/testdata/release2/data")); err != nil {
		t.Fatal(err)
	}
	got, err := prefs.Format().Load(data)
	if err != nil {
		t.Fatal(err)
	}
	if got.Name != "Zoë" || got.TextSize != 125 || got.Delay != 120 {
		t.Errorf("got %+v, want Zoë, a text size of 125 and a delay of 120", got)
	}
	own := prefs.Of(got)
	if own.Shake {
		t.Error("the picture shakes, want it still")
	}
	usual := prefs.Of(prefs.Format().Defaults()) // that release had no count of rounds
	solo := prefs.Match{Modes: "football", Map: "rink", Bots: 2, Skill: "hard", Minutes: 5, Rounds: usual.Solo.Rounds}
	host := prefs.Match{Modes: "ffa,teams", Map: "sluice", Bots: 8, Skill: "easy", Live: true, Web: true, Rounds: usual.Host.Rounds}
	if own.Solo != solo || own.Host != host {
		t.Errorf("got the matches %+v and %+v, want %+v and %+v", own.Solo, own.Host, solo, host)
	}
}
