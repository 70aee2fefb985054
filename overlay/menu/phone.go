package menu

import (
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// This file is what the menus do differently on a phone.

// TouchHelp draws a sheet over an area, with the game's touch controls and a note under them.
func TouchHelp(env *screen.Env, area paint.Rect, note string) {
	form.KeySheet(&env.UI.Canvas, area, "How to play", TouchLines(env), note)
}

// TouchLines returns the game's touch controls, as the two columns of a sheet of help.
func TouchLines(env *screen.Env) [2][]form.KeyLine {
	thumbs, others := env.Keys.TouchHints()
	var lines []form.KeyLine
	for _, hint := range append(thumbs, others...) {
		lines = append(lines, form.KeyLine{Keys: hint.Control, Does: hint.Does})
	}
	split := (len(lines) + 1) / 2
	return [2][]form.KeyLine{lines[:split], lines[split:]}
}

// showOnPhone shows the main menu as one card. The choice of a match against bots is a second, which Play leads to.
func (m *mainMenu) showOnPhone(env *screen.Env) (next screen.Screen) {
	next = m
	if m.choosing {
		m.soloForm.Idle = false
		rows := func() {
			if m.soloForm.Button("Play") {
				next = m.play(env)
			}
			m.solo.Rows(&m.soloForm)
			m.choosing = !m.soloForm.Button("Back") && !env.Escaped()
		}
		PreviewSheet(env, &m.soloForm, "Against bots", "", m.solo.Preview, m.solo.RowCount()+2, rows)
		return next
	}
	title, note := env.Game.Server.Title, m.menus.config.Tagline
	if m.reason != "" {
		title, note = m.failure, m.reason
	}
	screen.Sheet(env, &m.Form, title, note, mainWidth, max(m.Rows(), 1), func() {
		next = m.choices(env)
		m.help = m.Button("How to play")
	})
	return next
}
