package lab

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/controls"
)

// gameSteers reports whether the game's own input is reading the controls now. The lab's keys then yield to its actions.
func (s *labScreen) gameSteers() bool { return s.config.Input == nil && s.guide == nil && !s.paused() }

// gameHas reports whether the game's own input may read a key in free play.
func (s *labScreen) gameHas(key ebiten.Key) bool {
	a, bound := s.env.Keys.Owner(controls.Button(key))
	return s.config.Input == nil && bound && !a.IsTool()
}

// keyPressed reports whether one of the lab's own keys went down, and uses that up.
func (s *labScreen) keyPressed(key ebiten.Key) bool {
	return !s.yields(key) && s.env.UI.Key(key)
}

func (s *labScreen) yields(key ebiten.Key) bool { return s.guide == nil && s.gameHas(key) }

// withKey returns a button's label with its key, unless that is the game's.
func (s *labScreen) withKey(label string, key ebiten.Key) string {
	if s.yields(key) {
		return label
	}
	return label + " (" + keyLabel(key) + ")"
}

func keyLabel(key ebiten.Key) string { return strings.TrimPrefix(controls.Label(key), "Digit") }

// padPressed is keyPressed for the gamepad.
func (s *labScreen) padPressed(button controls.PadButton) bool {
	has := func(a *controls.Action) bool { return slices.Contains(a.Pad, button) }
	taken := s.gameSteers() && slices.ContainsFunc(s.env.Keys.Actions(), has)
	return !taken && s.env.Pad.Pressed(button)
}
