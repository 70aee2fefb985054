package input_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

func TestBindingsSurviveTheFile(t *testing.T) {
	var keys input.Keys
	keys.Bind(input.Dash, input.Mouse(ebiten.MouseButtonRight))
	keys.Bind(input.Up, input.Button(ebiten.KeyI))
	keys.Clear(input.Help)
	want := map[string][]string{"dash": {"MouseRight"}, "help": {"None"}, "up": {"I", "ArrowUp"}}
	read, err := input.ParseKeys(keys.Names())
	if err != nil || !reflect.DeepEqual(read.Names(), want) || read.Labels(input.AltFire) != "Q" {
		t.Errorf("read back %v, %v, with %s for a grenade", read.Names(), err, read.Labels(input.AltFire))
	}
}

func TestASavedLetterKeepsItsActionThoughChatNowWantsIt(t *testing.T) {
	keys, err := input.ParseKeys(map[string][]string{"freeze": {"F5", "T"}})
	owner, _ := keys.Owner(input.Button(ebiten.KeyT))
	if err != nil || owner != input.Freeze || keys.Labels(input.Chat) != "Enter" {
		t.Errorf("T does %q, and chat has %s (%v)", owner.Title(), keys.Labels(input.Chat), err)
	}
}

func TestAltAndMetaMakeAKeyTheSystems(t *testing.T) {
	for _, in := range []widget.Input{{}, {Alt: true}, {Meta: true}} {
		in.Keys = []ebiten.Key{ebiten.KeyF4}
		c := input.Controls{Input: &in}
		if c.Pressed(input.Unplug) == (in.Alt || in.Meta) {
			t.Errorf("wrong with %+v", in)
		}
	}
}

func TestNoTwoActionsShareAKeyAndNoLetterUnplugsFreezesOrRecords(t *testing.T) {
	var keys input.Keys
	owners := map[string]input.Action{}
	for _, action := range input.Actions() {
		for key := range strings.SplitSeq(keys.Labels(action), " or ") {
			other, taken := owners[key]
			if taken {
				t.Errorf("%s is the key of %q and of %q", key, action.Title(), other.Title())
			}
			owners[key] = action
			if len(key) == 1 && action >= input.Unplug && action <= input.Record {
				t.Errorf("%s is the key of %q", key, action.Title())
			}
		}
	}
}

func TestNoTwoActionsShareAGamepadButtonOrAName(t *testing.T) {
	owners := map[string]input.Action{}
	var keys input.Keys
	for _, action := range input.Actions() {
		keys.Clear(action)
		for button := range strings.SplitSeq(action.PadLabels(), " or ") {
			other, taken := owners[button]
			if taken && button != "" {
				t.Errorf("%s is the button of %q and of %q", button, action.Title(), other.Title())
			}
			owners[button] = action
		}
	}
	if len(keys.Names()) != len(input.Actions()) {
		t.Errorf("the settings file has the names %v, want %d different ones", keys.Names(), len(input.Actions()))
	}
}

func TestEachWeaponIsUsedByItsUsualKeysAndByTheKeyInTheSettings(t *testing.T) {
	scene := &game.Scene{}
	for _, weapon := range game.Weapons() {
		for _, key := range append([]string{"F12"}, weapon.Keys...) {
			keys, err := input.ParseKeys(map[string][]string{weapon.Action: {key}})
			if err != nil {
				t.Fatal(err)
			}
			controls := input.Controls{Input: pressing(t, key)}
			if key == "F12" {
				controls.Keys = keys
			}
			var reader input.Reader
			in, _ := reader.Read(&controls, input.Picture{Scene: scene}, time.Now())
			used := game.WeaponUsed(in.Pack())
			if used != weapon {
				t.Errorf("%s uses %v, want the %s", key, used, weapon.Name)
			}
		}
	}
}

// pressing returns a frame's input in which a key or a mouse button, named as in the settings, goes down.
func pressing(t *testing.T, name string) *widget.Input {
	t.Helper()
	mouse := map[string]ebiten.MouseButton{
		"MouseLeft": ebiten.MouseButtonLeft, "MouseRight": ebiten.MouseButtonRight, "MouseMiddle": ebiten.MouseButtonMiddle,
		"Mouse4": ebiten.MouseButton3, "Mouse5": ebiten.MouseButton4,
	}
	button, isMouse := mouse[name]
	if isMouse {
		return &widget.Input{Buttons: []ebiten.MouseButton{button}}
	}
	var key ebiten.Key
	if err := key.UnmarshalText([]byte(name)); err != nil {
		t.Fatal(err)
	}
	return &widget.Input{Keys: []ebiten.Key{key}}
}

func TestAStickAtRestDoesNothingAndAHeldOneRepeatsInMenus(t *testing.T) {
	var pad input.Pad
	now := time.Now()
	pad.Update(input.PadState{Left: physics.Vec{X: 0.2}, Right: physics.Vec{Y: -0.25}}, now)
	_, aiming := pad.Aim()
	if aiming || pad.InUse() || len(pad.MenuKeys()) > 0 {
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
