package menu

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// HowToPlay draws a sheet over an area, with the player's keys or the gamepad's buttons, and the game's Help under them.
func HowToPlay(env *screen.Env, area paint.Rect) {
	own, tools := keyLines(&env.Keys)
	if env.ByPad {
		own, tools = padLines(&env.Keys)
	}
	// The game's lines are at the left and the tools' at the right, unless the game has so many that they must share.
	lines := slices.Concat(own, tools)
	split := min(len(own), (len(lines)+1)/2)
	if len(own) == 0 {
		split = (len(lines) + 1) / 2
	}
	help := env.Game.Help
	if slices.Contains(env.Keys.Actions(), controls.Partner) {
		help = strings.TrimSpace(help + " " + partnerHelp)
	}
	if env.UI.ByTouch {
		TouchHelp(env, area, env.Game.Help)
		return
	}
	form.KeySheet(&env.UI.Canvas, area, "How to play", [2][]form.KeyLine{lines[:split], lines[split:]}, help)
}

const partnerHelp = "Two can play at this screen: where an action has two keys, the second is the second player's, " +
	"and Start on a second gamepad joins with that."

var moves = []*controls.Action{controls.Up, controls.Left, controls.Down, controls.Right}

func keyLines(keys *controls.Keys) (own, tools []form.KeyLine) {
	lacks := func(a *controls.Action) bool { return !slices.Contains(keys.Actions(), a) }
	movesFourWays := !slices.ContainsFunc(moves, lacks)
	if movesFourWays {
		own = append(own, form.KeyLine{Keys: keys.MoveLabels(), Does: keys.MoveTitle()})
	}
	if movesFourWays && slices.Contains(keys.Actions(), controls.Partner) {
		own = append(own, secondMoveLine(keys))
	}
	tools = append(tools, form.KeyLine{Keys: "Esc", Does: "Menu"})
	for _, a := range keys.Actions() {
		line := form.KeyLine{Keys: keys.Labels(a), Does: keys.Title(a)}
		switch {
		case a.IsTool():
			tools = append(tools, line)
		case !movesFourWays || !slices.Contains(moves, a):
			own = append(own, line)
		}
	}
	return own, tools
}

func secondMoveLine(keys *controls.Keys) form.KeyLine {
	second := controls.Player{Controls: &controls.Controls{Keys: *keys}, Share: controls.SecondKeys}
	var labels []string
	for _, a := range moves {
		labels = append(labels, second.Labels(a)...)
	}
	return form.KeyLine{Keys: cmp.Or(strings.Join(labels, " "), "no keys"), Does: "Move the second player"}
}

func padLines(keys *controls.Keys) (own, tools []form.KeyLine) {
	isMove := func(a *controls.Action) bool { return slices.Contains(moves, a) }
	if slices.ContainsFunc(keys.Actions(), isMove) {
		own = append(own, form.KeyLine{Keys: "Left stick", Does: keys.MoveTitle()})
	}
	tools = append(tools, form.KeyLine{Keys: "Start", Does: "Menu"})
	for _, a := range keys.Actions() {
		line := form.KeyLine{Keys: a.PadLabels(), Does: keys.Title(a)}
		switch {
		case line.Keys == "":
		case a.IsTool():
			tools = append(tools, line)
		default:
			own = append(own, line)
		}
	}
	return own, tools
}
