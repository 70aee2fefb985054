// Package input names what the keys do. Keys are physical positions, so they are the same under any layout.
package input

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

// Action is something that a key does.
type Action uint8

// The actions.
const (
	Up Action = iota
	Left
	Down
	Right
	Dash
	Claim
	Buy
	Give
	Scores
	Menu
	Help
	Overlay
	Unplug
	Freeze
	FullScreen
)

// Laptops hide their function keys, so each of those has an ordinary key beside it.
var bindings = [...][]ebiten.Key{
	Up:         {ebiten.KeyW, ebiten.KeyArrowUp},
	Left:       {ebiten.KeyA, ebiten.KeyArrowLeft},
	Down:       {ebiten.KeyS, ebiten.KeyArrowDown},
	Right:      {ebiten.KeyD, ebiten.KeyArrowRight},
	Dash:       {ebiten.KeySpace},
	Claim:      {ebiten.KeyE},
	Buy:        {ebiten.KeyB},
	Give:       {ebiten.KeyG},
	Scores:     {ebiten.KeyTab},
	Menu:       {ebiten.KeyEscape},
	Help:       {ebiten.KeyF1, ebiten.KeyH},
	Overlay:    {ebiten.KeyF3, ebiten.KeyO},
	Unplug:     {ebiten.KeyF4, ebiten.KeyU},
	Freeze:     {ebiten.KeyF5, ebiten.KeyP},
	FullScreen: {ebiten.KeyF11, ebiten.KeyM},
}

// Pressed reports whether one of the action's keys went down during this frame, and uses that up.
func (a Action) Pressed(ui *widget.UI) bool { return ui.Key(bindings[a]...) }

// Held reports whether one of the action's keys is down.
func (a Action) Held() bool { return slices.ContainsFunc(bindings[a], ebiten.IsKeyPressed) }

// Key returns what is printed on the action's first key.
func (a Action) Key() string { return label(bindings[a][0]) }

// Keys returns what is printed on each of the action's keys.
func (a Action) Keys() string {
	var labels []string
	for _, k := range bindings[a] {
		labels = append(labels, label(k))
	}
	return strings.Join(labels, " or ")
}

func label(k ebiten.Key) string {
	if name := ebiten.KeyName(k); utf8.RuneCountInString(strings.TrimSpace(name)) == 1 {
		return strings.ToUpper(name)
	}
	if k == ebiten.KeyEscape {
		return "Esc"
	}
	return k.String()
}

// Direction returns the way that the movement keys point, or zero.
func Direction() physics.Vec { return direction(Action.Held) }

// DirectionOf is Direction for two players at one keyboard: set 0 is the letters, and set 1 the arrows.
func DirectionOf(set int) physics.Vec {
	return direction(func(a Action) bool { return ebiten.IsKeyPressed(bindings[a][set]) })
}

func direction(held func(Action) bool) (way physics.Vec) {
	for a, v := range [...]physics.Vec{Up: {Y: -1}, Left: {X: -1}, Down: {Y: 1}, Right: {X: 1}} {
		if held(Action(a)) {
			way = way.Add(v)
		}
	}
	return way
}
