package input_test

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/physics"
)

func TestBindingATakenKeySwapsAndSurvivesTheFile(t *testing.T) {
	var keys input.Keys
	keys.Bind(input.Dash, ebiten.KeyE)
	keys.Bind(input.Help, ebiten.KeyH)
	keys.Bind(input.Up, ebiten.KeyI)
	names := keys.Names()
	for action, want := range map[string][]string{"dash": {"E"}, "claim": {"Space"}, "help": {"H", "F1"}, "up": {"I", "ArrowUp"}} {
		if !slices.Equal(names[action], want) {
			t.Errorf("%s has %v, want %v", action, names[action], want)
		}
	}
	if read, err := input.ParseKeys(names); err != nil || !reflect.DeepEqual(read.Names(), names) {
		t.Errorf("read back %v, %v", read.Names(), err)
	}
}

func TestNoTwoActionsShareAKey(t *testing.T) {
	owners := map[string]string{}
	for action, keys := range new(input.Keys).Names() {
		for _, key := range keys {
			if owners[key] != "" {
				t.Errorf("%s is the key of %s and of %s", key, action, owners[key])
			}
			owners[key] = action
		}
	}
}

func TestAStickAtRestDoesNothingAndAHeldOneRepeatsInMenus(t *testing.T) {
	var pad input.Pad
	now := time.Now()
	pad.Update(input.PadState{Left: physics.Vec{X: 0.2}, Right: physics.Vec{Y: -0.25}}, now)
	if _, aiming := pad.Aim(); aiming || pad.InUse() || len(pad.MenuKeys()) > 0 {
		t.Error("a drifting stick counts as input")
	}
	var keys []ebiten.Key
	for range 100 {
		now = now.Add(10 * time.Millisecond)
		pad.Update(input.PadState{Left: physics.Vec{X: 0.3, Y: 0.9}}, now)
		keys = append(keys, pad.MenuKeys()...)
	}
	if !slices.Equal(keys, slices.Repeat([]ebiten.Key{ebiten.KeyArrowDown}, 6)) {
		t.Errorf("a second of leaning down gave %v", keys)
	}
}
