package controls_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

func TestAltAndMetaMakeAKeyTheSystems(t *testing.T) {
	for _, in := range []widget.Input{{}, {Alt: true}, {Meta: true}} {
		in.Keys = []ebiten.Key{ebiten.KeyF4}
		c := controls.Controls{Input: &in}
		if c.Pressed(controls.Unplug) == (in.Alt || in.Meta) {
			t.Errorf("wrong with %+v", in)
		}
	}
}

func TestAStickAtRestDoesNothingAndAHeldOneRepeatsInMenus(t *testing.T) {
	var pad controls.Pad
	now := time.Now()
	pad.Update(controls.PadState{Left: physics.Vec{X: 0.2}, Right: physics.Vec{Y: -0.25}}, now)
	_, aiming := pad.Aim()
	if aiming || pad.InUse() || len(pad.MenuKeys()) > 0 {
		t.Error("a drifting stick counts as input")
	}
	var keys []ebiten.Key
	for range 100 {
		now = now.Add(10 * time.Millisecond)
		pad.Update(controls.PadState{Left: physics.Vec{X: 0.3, Y: 0.9}}, now)
		keys = append(keys, pad.MenuKeys()...)
	}
	if !slices.Equal(keys, slices.Repeat([]ebiten.Key{ebiten.KeyArrowDown}, 6)) {
		t.Errorf("a second of leaning down gave %v", keys)
	}
}

func TestAGamesOwnKeyIsTakenFromATool(t *testing.T) {
	mine := &controls.Action{Name: "mine", Title: "Lay a mine", Keys: controls.Keyboard(ebiten.KeyM)}
	keys, err := controls.ParseKeys([]*controls.Action{mine}, nil)
	owner, _ := keys.Owner(controls.Button(ebiten.KeyM))
	if err != nil || owner != mine || keys.Labels(controls.FullScreen) != "F11" {
		t.Errorf("M does %q, and full screen has %s (%v); want the mine, and F11", owner.Title, keys.Labels(controls.FullScreen), err)
	}
}

func TestTwoPlayersAtOneKeyboardEachHaveTheirOwnKey(t *testing.T) {
	jump := &controls.Action{Name: "jump", Keys: controls.Keyboard(ebiten.KeySpace, ebiten.KeyEnter)}
	for share, want := range map[controls.Share]bool{controls.Whole: true, controls.FirstKeys: false, controls.SecondKeys: true} {
		devices := &controls.Controls{Input: &widget.Input{Keys: []ebiten.Key{ebiten.KeyEnter}}}
		player := controls.Player{Controls: devices, Share: share}
		if got := player.Pressed(jump); got != want {
			t.Errorf("for share %d, the second key is pressed: %t, want %t", share, got, want)
		}
	}
}

func TestUpAndThePointerFollowACameraThatFlipsY(t *testing.T) {
	for flipped, wantY := range map[bool]float64{false: -1, true: 1} {
		devices := &controls.Controls{Input: &widget.Input{Mouse: paint.Pt(50, 40)}}
		devices.Pad.Update(controls.PadState{Left: physics.Vec{Y: -1}}, time.Now())
		camera := paint.Camera{Area: paint.Rect{W: 100, H: 100}, Zoom: 10, FlipY: flipped}
		player := controls.Player{Controls: devices, Camera: camera}
		want := physics.Vec{Y: wantY}
		if player.Direction() != want || player.Pointer() != want {
			t.Errorf("flipped %t: up is %v and the pointer at %v, want %v", flipped, player.Direction(), player.Pointer(), want)
		}
	}
}

func TestAKeyThatIsHeldIsPressedOnlyOnce(t *testing.T) {
	held := []ebiten.Key{ebiten.KeyArrowUp}
	devices := &controls.Controls{Input: &widget.Input{Keys: slices.Clone(held), Repeats: held}}
	player := controls.Player{Controls: devices}
	if player.Pressed(controls.Up) {
		t.Error("a key that only repeats counts as a new press")
	}
}

func TestActionsThatTheSettingsCouldNotTellApartAreRefused(t *testing.T) {
	for cause, actions := range map[string][]*controls.Action{
		`two actions are named "freeze"`: {{Name: "Freeze", Title: "Freeze a foe"}},
		"needs a Name and a Title":       {{Title: "Jump"}},
		"is nil":                         {nil},
	} {
		if err := controls.Validate(actions); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %s", err, cause)
		}
	}
}

func TestAnActionThatCannotBeReboundKeepsItsKey(t *testing.T) {
	fixed := &controls.Action{Keys: controls.Keyboard(ebiten.KeySpace)}
	keys, err := controls.ParseKeys([]*controls.Action{controls.Up}, map[string][]string{"up": {"Space"}})
	if got := keys.Label(fixed); err != nil || got != "Space" {
		t.Errorf("it has %s (%v), want Space", got, err)
	}
}

func TestAKeyThatThePlayerHasBoundIsKeptFromANewTool(t *testing.T) {
	keys, err := controls.ParseKeys(nil, map[string][]string{"clip": {"F6"}})
	owner, _ := keys.Owner(controls.Button(ebiten.KeyF6))
	if err != nil || owner != controls.Clip || keys.Has(controls.Dispute) || len(keys.Displaced()) != 1 {
		t.Errorf("F6 does %q, and %v have no key (%v); want the clip, and the dispute", owner.Title, keys.Displaced(), err)
	}
}
