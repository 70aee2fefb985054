package render

import (
	"slices"
	"testing"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
)

func TestTheHelpListsTheKeysOfTheTools(t *testing.T) {
	keys, _ := controls.ParseKeys(input.Actions(), nil)
	want := form.KeyLine{Keys: "F5", Does: "Freeze and inspect"}
	if got := keyboardHelp(&keys)[1]; !slices.Contains(got, want) {
		t.Errorf("the second column is %v, want %v in it", got, want)
	}
}
