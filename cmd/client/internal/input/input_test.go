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
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/widget"
)

func usualKeys() controls.Keys {
	keys, _ := controls.ParseKeys(input.Actions(), nil)
	return keys
}

func TestBindingsSurviveTheFile(t *testing.T) {
	keys := usualKeys()
	keys.Bind(input.Dash, controls.Mouse(ebiten.MouseButtonRight))
	keys.Bind(controls.Up, controls.Button(ebiten.KeyI))
	keys.Clear(controls.Help)
	want := map[string][]string{"dash": {"MouseRight"}, "help": {"None"}, "up": {"I", "ArrowUp"}}
	read, err := controls.ParseKeys(input.Actions(), keys.Names())
	if err != nil || !reflect.DeepEqual(read.Names(), want) || read.Labels(input.AltFire) != "Q" {
		t.Errorf("read back %v, %v, with %s for a grenade", read.Names(), err, read.Labels(input.AltFire))
	}
}

func TestASavedLetterKeepsItsActionThoughChatNowWantsIt(t *testing.T) {
	keys, err := controls.ParseKeys(input.Actions(), map[string][]string{"freeze": {"F5", "T"}})
	owner, _ := keys.Owner(controls.Button(ebiten.KeyT))
	if err != nil || owner != controls.Freeze || keys.Labels(input.Chat) != "Enter" {
		t.Errorf("T does %q, and chat has %s (%v)", owner.Title, keys.Labels(input.Chat), err)
	}
}

func TestNoTwoActionsShareAKeyAndNoLetterUnplugsFreezesOrRecords(t *testing.T) {
	risky := []*controls.Action{controls.Unplug, controls.Freeze, controls.Clip, controls.Record}
	keys := usualKeys()
	owners := map[string]*controls.Action{}
	for _, action := range keys.Actions() {
		for key := range strings.SplitSeq(keys.Labels(action), " or ") {
			other, taken := owners[key]
			if taken {
				t.Errorf("%s is the key of %q and of %q", key, action.Title, other.Title)
			}
			owners[key] = action
			if len(key) == 1 && slices.Contains(risky, action) {
				t.Errorf("%s is the key of %q", key, action.Title)
			}
		}
	}
}

func TestNoTwoActionsShareAGamepadButtonOrAName(t *testing.T) {
	owners := map[string]*controls.Action{}
	keys := usualKeys()
	for _, action := range keys.Actions() {
		keys.Clear(action)
		for button := range strings.SplitSeq(action.PadLabels(), " or ") {
			other, taken := owners[button]
			if taken && button != "" {
				t.Errorf("%s is the button of %q and of %q", button, action.Title, other.Title)
			}
			owners[button] = action
		}
	}
	if len(keys.Names()) != len(keys.Actions()) {
		t.Errorf("the settings file has the names %v, want %d different ones", keys.Names(), len(keys.Actions()))
	}
}

func TestEachWeaponIsUsedByItsUsualKeysAndByTheKeyInTheSettings(t *testing.T) {
	scene := &game.Scene{}
	for _, weapon := range game.Weapons() {
		for _, key := range append([]string{"F12"}, weapon.Keys...) {
			keys, err := controls.ParseKeys(input.Actions(), map[string][]string{weapon.Action: {key}})
			if err != nil {
				t.Fatal(err)
			}
			devices := controls.Controls{Input: pressing(t, key)}
			if key == "F12" {
				devices.Keys = keys
			}
			var reader input.Reader
			in, _ := reader.Read(&devices, input.Picture{Scene: scene}, time.Now())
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
