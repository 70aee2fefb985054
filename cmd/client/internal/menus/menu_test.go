package menus_test

import (
	"reflect"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/overlay/widget"
)

func TestAGamepadAloneWorksTheMenusAndTypes(t *testing.T) {
	w := windowtest.Open(t, nil)
	w.Lean(0, -1, 2)
	w.Tap(controls.PadA)
	w.See("Interpolation delay")
	w.Tap(controls.PadA)
	w.Lean(0, 1, 1)
	w.Tap(controls.PadA)
	w.Lean(1, 0, 3)
	w.Tap(controls.PadA, controls.PadB)
	w.Lean(0, 1, 2)
	w.Lean(-1, 0, 2)
	w.Lean(0, 1, 4)
	w.Lean(1, 0, 3)
	w.Tap(controls.PadB)
	w.See("Host a game")
	if s := w.Saved(); s.Name != "ad" || prefs.Of(s).Volume != 50 || s.Delay != 75 {
		t.Errorf("saved %+v", s)
	}
}

func TestAReboundKeyIsSavedAndShownAndAFlagIsNotSaved(t *testing.T) {
	w := windowtest.Open(t, func(o *shell.Options) {
		prefs.Edit(&o.Settings, func(p *prefs.Prefs) { p.Volume = 10 })
	})
	w.Click("Settings", "Keys", "Dash")
	w.See("press a key")
	w.Press(ebiten.KeyZ, ebiten.KeyArrowUp, ebiten.KeyArrowUp, ebiten.KeyArrowUp, ebiten.KeyEnter, ebiten.KeyL)
	w.Click("Scores")
	w.Press(ebiten.KeyEscape)
	w.Click("Scores")
	w.Press(ebiten.KeyE)
	w.See("That key is taken", "E is the key for “Coins")
	w.Click("Leave it as it is", "Coins: claim, buy or give")
	w.Step(widget.Input{Buttons: []ebiten.MouseButton{ebiten.MouseButtonMiddle}})
	w.Press(ebiten.KeyArrowDown, ebiten.KeyDelete)
	s := w.Saved()
	want := map[string][]string{"dash": {"Z"}, "right": {"L", "ArrowRight"}, "coins": {"MouseMiddle"}, "scores": {"None"}}
	if !reflect.DeepEqual(s.Keys, want) {
		t.Errorf("saved %v, want %v", s.Keys, want)
	}
	if prefs.Of(s).Volume != 70 {
		t.Errorf("saved the volume %v, want the file's own 70", prefs.Of(s).Volume)
	}
	w.Press(ebiten.KeyEscape, ebiten.KeyEscape, ebiten.KeyF1)
	w.See("Z Dash")
}
