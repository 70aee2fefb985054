package main

import (
	"os"
	"reflect"
	"testing"

	"github.com/hindsight/hindsight/cmd/client/internal/settings"
)

// The file is with the other released ones, and the test is here because only the client may import its reader.
func TestSettingsOfTheFirstReleaseAreRead(t *testing.T) {
	data := t.TempDir()
	if err := os.CopyFS(data, os.DirFS("../../test/compat/testdata/release1/data")); err != nil {
		t.Fatal(err)
	}
	want := settings.Defaults()
	want.Name = "Zoë"
	want.Volume = 35
	want.FullScreen = true
	want.Delay = 120
	want.Address = "cellar.example:7421"
	want.Keys = map[string][]string{"dash": {"ShiftLeft", "Q"}, "full_screen": {"F10"}}
	if got, err := settings.Load(data); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}
