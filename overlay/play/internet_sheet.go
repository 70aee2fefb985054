package play

import (
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

var standingColours = map[host.Standing]paint.Colour{
	host.Unreachable: paint.Red, host.Asking: paint.Muted, host.Untried: paint.Amber, host.Reachable: paint.Green,
}

// internetSheet tells the host how guests can reach the match, and gives them the invite.
type internetSheet struct {
	form.Form
	hadInvite bool
}

// remark is a paragraph with a word beside it.
type remark struct {
	label, text string
	colour      paint.Colour // of the label
}

func (s *internetSheet) show(env *screen.Env, m *Match, _ paint.Rect) {
	const labelWidth, gap = 96, 10
	ui := &env.UI
	reach, line := m.Session.Server.Reach(), m.invitation.line(env, m.History.Last())
	remarks := remarksOn(reach, line, m.Session.Venue.Password != "")
	room := form.CardRoom(ui.Bounds())
	width := min(720, room.X)
	style := paint.Plain(14, paint.Bright)
	heightOf := func(r remark) float64 {
		return float64(len(style.Wrap(r.text, width-labelWidth)))*style.LineHeight() + gap
	}
	buttons := s.buttons(env, m, line)
	rowsHeight := float64(len(buttons)) * form.Pitch
	height := rowsHeight + gap
	for _, r := range remarks {
		height += heightOf(r)
	}
	area := form.Card(&ui.Canvas, ui.Bounds(), width, min(height, room.Y), reach.Summary, standingColours[reach.Standing])
	rows := area.CutBottom(rowsHeight)
	area.CutTop(gap / 2)
	ui.Clip(area, func() {
		for _, r := range remarks {
			text := area.CutTop(heightOf(r))
			label := text.CutLeft(labelWidth)
			ui.TextIn(r.label, label.CutTop(style.LineHeight()), paint.Strong(14, r.colour))
			ui.Paragraph(r.text, &text, style)
		}
	})
	s.Run(ui, rows, env.ByPad, func() {
		for _, b := range buttons {
			if s.Button(b.Label) {
				b.Do()
			}
		}
	})
}

func (s *internetSheet) buttons(env *screen.Env, m *Match, line string) (buttons []Entry) {
	if line != "" {
		buttons = append(buttons, Entry{Label: "Copy invite", Do: func() { copyInvite(env, line) }})
	}
	if line != "" && !s.hadInvite {
		s.hadInvite = true
		s.Focus = 0
	}
	return append(buttons, Entry{Label: "Back to the game", Do: func() { m.Resume(env) }})
}

func remarksOn(reach host.Reach, line string, locked bool) (remarks []remark) {
	for _, way := range reach.Ways {
		remarks = append(remarks, remark{way.Name, way.Text, standingColours[way.Standing]})
	}
	if line == "" {
		return append(remarks, remark{"Invite", "There will be one as soon as a way works. " +
			"Friends on this network can choose Find games meanwhile.", paint.Muted})
	}
	const use = "Friends paste it under Join by invite or address. It is good for a day, while you host."
	remarks = append(remarks, remark{"Invite", use, paint.Muted}, remark{"", line, paint.Muted})
	if locked {
		return append(remarks, remark{"Password", "Tell it to your friends yourself, since it is not in the invite.", paint.Muted})
	}
	const open = "There is none, so anyone who gets the invite or finds your address can join. The menu has the players, to remove one."
	return append(remarks, remark{"Password", open, paint.Amber})
}
