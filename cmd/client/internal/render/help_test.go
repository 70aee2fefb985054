package render

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/game"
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

func TestFootballsHelpDescribesFootball(t *testing.T) {
	keys, _ := controls.ParseKeys(input.Actions(), nil)
	got := fmt.Sprint(retitled(keyboardHelp(&keys), harmlessTitles(game.Football)), rulesOf(game.Football))
	for word, want := range map[string]bool{"Kick the ball": true, "kick-off": true, "rail": false, "coin": false, "kill": false} {
		if strings.Contains(got, word) != want {
			t.Errorf("the help is %q; want %q in it: %t", got, word, want)
		}
	}
}

func TestAModesHelpHasNoOtherModesWayToWin(t *testing.T) {
	ways := map[game.Mode]string{
		game.FreeForAll: "most kills", game.Teams: "most kills", game.Football: "most goals", game.CaptureTheFlag: "their flag",
	}
	for _, mode := range game.Modes() {
		got := rulesOf(mode)
		for _, way := range ways {
			if want := way == ways[mode]; strings.Contains(got, way) != want {
				t.Errorf("the help of %v is %q; want %q in it: %t", mode, got, way, want)
			}
		}
	}
}
