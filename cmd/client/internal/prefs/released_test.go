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
