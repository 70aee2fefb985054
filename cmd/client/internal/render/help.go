package render

import (
	"slices"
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

// Help draws the controls, for whatever the player is using, and the rules of every mode.
func Help(env *screen.Env, area paint.Rect) { drawHelp(env, area, rulesOf(game.Modes()...), nil) }

// HelpFor is Help for a match in a mode. It has only that mode's rules, and only the keys that act in it.
func HelpFor(env *screen.Env, area paint.Rect, mode game.Mode) {
	var titles map[string]string
	if !mode.Harms() {
		titles = harmlessTitles(mode)
	}
	drawHelp(env, area, rulesOf(mode), titles)
}

// rulesOf returns the rules of some modes. Those of combat follow the first mode that has it.
func rulesOf(modes ...game.Mode) string {
	var rules []string
	add := func(rule string) {
		if !slices.Contains(rules, rule) {
			rules = append(rules, rule)
		}
	}
	for _, mode := range modes {
		add(art.OfMode(mode).Help)
		if mode.Harms() {
			add(art.CombatHelp)
		}
	}
	return strings.Join(rules, " ")
}

// harmlessTitles returns what the usual titles of actions become in a mode without coins. An empty one is left out.
func harmlessTitles(mode game.Mode) map[string]string {
	titles := map[string]string{input.Coins.Title: "", input.Claim.Title: "", input.Buy.Title: "", input.Give.Title: ""}
	for weapon, title := range art.OfMode(mode).Titles {
		titles[weapon.Title] = title
	}
	return titles
}

func drawHelp(env *screen.Env, area paint.Rect, rules string, titles map[string]string) {
	columns := keyboardHelp(&env.Keys)
	switch {
	case env.UI.ByTouch:
		columns = menu.TouchLines(env)
	case env.ByPad:
		columns = padHelp()
	}
	form.KeySheet(&env.UI.Canvas, area, "How to play", retitled(columns, titles), rules)
}

func retitled(columns [2][]form.KeyLine, titles map[string]string) (changed [2][]form.KeyLine) {
	for i, lines := range columns {
		for _, line := range lines {
			if title, differs := titles[line.Does]; differs {
				line.Does = title
			}
			if line.Does != "" {
				changed[i] = append(changed[i], line)
			}
		}
	}
	return changed
}

func keyboardHelp(keys *controls.Keys) [2][]form.KeyLine {
	columns := [2][]form.KeyLine{{{Keys: keys.MoveLabels(), Does: "Thrust"}, {Keys: "Mouse", Does: "Aim"}}, {{Keys: "Esc", Does: "Menu"}}}
	column := 0
	for _, action := range keys.Actions() {
		switch action {
		case controls.Up, controls.Left, controls.Down, controls.Right:
			continue
		case input.Claim, input.Buy, input.Give:
			_, chosen := keys.Names()[action.Name]
			if !keys.Has(action) || !chosen && keys.Has(input.Coins) {
				continue
			}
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
		if action == input.Coins {
			column = 1
		}
		if action.PadLabels() != "" {
			columns[column] = append(columns[column], form.KeyLine{Keys: action.PadLabels(), Does: action.Title})
		}
	}
	columns[1] = append(columns[1], form.KeyLine{Keys: "Start", Does: "Menu: ready, sides and votes"})
	return columns
}
