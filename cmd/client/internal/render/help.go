package render

import (
	"strings"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/menu"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// Help draws the controls, for whatever the player is using, and the rules.
func Help(env *screen.Env, area paint.Rect) {
	var rules []string
	for _, mode := range game.Modes() {
		help := art.OfMode(mode).Help
		if help != "" {
			rules = append(rules, help)
		}
	}
	note := strings.Join(rules, " ")
	switch {
	case env.UI.ByTouch:
		menu.TouchHelp(env, area, note)
	case env.ByPad:
		form.KeySheet(&env.UI.Canvas, area, "How to play", padHelp(), note)
	default:
		form.KeySheet(&env.UI.Canvas, area, "How to play", keyboardHelp(&env.Keys), note)
	}
}

func keyboardHelp(keys *controls.Keys) [2][]form.KeyLine {
	columns := [2][]form.KeyLine{{{Keys: keys.MoveLabels(), Does: "Thrust"}, {Keys: "Mouse", Does: "Aim"}}, {{Keys: "Esc", Does: "Menu"}}}
	column := 0
	for _, action := range keys.Actions() {
		switch action {
		case controls.Up, controls.Left, controls.Down, controls.Right:
			continue
		case input.Ready:
			column = 1
		}
		columns[column] = append(columns[column], form.KeyLine{Keys: keys.Labels(action), Does: action.Title})
	}
	return columns
}

func padHelp() [2][]form.KeyLine {
	columns := [2][]form.KeyLine{{{Keys: "Left stick", Does: "Thrust"}, {Keys: "Right stick", Does: "Aim"}}}
	column := 0
	for _, action := range input.Actions() {
		if action == input.Claim {
			column = 1
		}
		if action.PadLabels() != "" {
			columns[column] = append(columns[column], form.KeyLine{Keys: action.PadLabels(), Does: action.Title})
		}
	}
	columns[1] = append(columns[1], form.KeyLine{Keys: "Start", Does: "Menu: ready, sides and votes"})
	return columns
}
