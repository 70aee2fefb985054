package play

import (
	"strings"

	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/widget"
)

// showChatByTouch is showChat for a phone, where the thumbs or the keyboard have the bottom of the screen.
func (p *Screen) showChatByTouch(env *screen.Env, area paint.Rect) {
	const underField, openHeight, leastBetweenThumbs = 76, 130, 200
	c, ui := &p.chat, &env.UI
	switch {
	case c.open:
		p.askForChat(env)
		area = paint.Rect{X: area.X, Y: underField, W: area.W, H: openHeight}
	case p.arena.Scene.Round.Over: // the lines must leave the vote in sight
		area = area.CutBottom(52)
	case p.Session.Venue.Spectate:
	case area.H < area.W && area.W > 2*controls.ThumbsWidth+leastBetweenThumbs:
		area.CutLeft(controls.ThumbsWidth - 70) // the left thumb has no buttons
		area.CutRight(controls.ThumbsWidth)
		area.CutBottom(widget.FingerSize) // for the small buttons
	default:
		area.CutBottom(controls.ThumbsHeight)
	}
	if !c.open && len(c.refused) > 0 {
		showUnsent(ui, &area, c.refused[0].reason)
	}
	c.talk.Draw(&ui.Canvas, area, p.History.Last().At, c.open)
}

// askForChat keeps the phone's text field open, and acts on what is done there.
func (p *Screen) askForChat(env *screen.Env) {
	c := &p.chat
	field := widget.Field{Label: "To all", Submit: "Send", Switch: p.live.Round.Mode.HasTeams()}
	c.draft.ToTeam = c.draft.ToTeam && field.Switch
	if c.draft.ToTeam {
		field.Label = "To team"
	}
	if c.reason != "" {
		field.Note = "Not sent: " + c.reason + "."
	}
	typed := c.editor.Ask(&env.UI, field, &c.draft.Text)
	switch {
	case typed.Switched:
		c.draft.ToTeam = !c.draft.ToTeam
	case typed.Closed:
		c.open = false // a stray tap closes the field, so the draft is kept
	case typed.Submitted && strings.TrimSpace(c.draft.Text) == "":
		c.close()
	case typed.Submitted:
		c.send(p.Session.Client)
	}
}
