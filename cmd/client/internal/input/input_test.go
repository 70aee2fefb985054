package input_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

func TestBindingsSurviveTheFile(t *testing.T) {
	var keys input.Keys
	keys.Bind(input.Dash, input.Mouse(ebiten.MouseButtonRight))
	keys.Bind(input.Up, input.Button(ebiten.KeyI))
	keys.Clear(input.Help)
	want := map[string][]string{"dash": {"MouseRight"}, "help": {"None"}, "up": {"I", "ArrowUp"}}
	if read, err := input.ParseKeys(keys.Names()); err != nil || !reflect.DeepEqual(read.Names(), want) || read.Labels(input.Throw) != "Q" {
		t.Errorf("read back %v, %v, with %s for a grenade", read.Names(), err, read.Labels(input.Throw))
	}
}

func TestASavedLetterKeepsItsActionThoughChatNowWantsIt(t *testing.T) {
	keys, err := input.ParseKeys(map[string][]string{"freeze": {"F5", "T"}})
	if owner, _ := keys.Owner(input.Button(ebiten.KeyT)); err != nil || owner != input.Freeze || keys.Labels(input.Chat) != "Enter" {
		t.Errorf("T does %q, and chat has %s (%v)", owner.Title(), keys.Labels(input.Chat), err)
	}
}

func TestAltAndMetaMakeAKeyTheSystems(t *testing.T) {
	for _, in := range []widget.Input{{}, {Alt: true}, {Meta: true}} {
		in.Keys = []ebiten.Key{ebiten.KeyF4}
		if c := (input.Controls{Input: &in}); c.Pressed(input.Unplug) == (in.Alt || in.Meta) {
			t.Errorf("wrong with %+v", in)
		}
	}
}

func TestNoTwoActionsShareAKeyAndNoLetterUnplugsFreezesOrRecords(t *testing.T) {
	var keys input.Keys
	owners := map[string]input.Action{}
	for action := range input.NumActions {
		for key := range strings.SplitSeq(keys.Labels(action), " or ") {
			if other, taken := owners[key]; taken {
				t.Errorf("%s is the key of %q and of %q", key, action.Title(), other.Title())
			}
			if owners[key] = action; len(key) == 1 && action >= input.Unplug && action <= input.Record {
				t.Errorf("%s is the key of %q", key, action.Title())
			}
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
