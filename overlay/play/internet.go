package play

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/invite"
	"github.com/hindsight/hindsight/netcode/textfile"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

var standingColours = map[host.Standing]paint.Colour{
	host.Unreachable: paint.Red, host.Asking: paint.Muted, host.Untried: paint.Amber, host.Reachable: paint.Green,
}

// onInternet reports whether this process hosts the match for the internet.
func (m *Match) onInternet() bool {
	return m.Session.Server != nil && len(m.Session.Server.Reach().Ways) > 0
}

// invite returns the host's own, or the one that a guest came by with their room in it, or "".
func (m *Match) invite(env *screen.Env) string {
	if m.Session.Server != nil {
		return m.Session.Server.Invite()
	}
	in, err := invite.Parse(m.Session.Venue.Address)
	if err != nil || in.Check(env.Now) != nil {
		return ""
	}
	in.Room = m.History.Last().Status.Room
	return in.String()
}

// internetEntries returns the menu's rows on invites.
func (m *Match) internetEntries(env *screen.Env) (entries []Entry) {
	if line := m.invite(env); line != "" {
		entries = append(entries, Entry{Label: "Copy invite", Do: func() { copyInvite(env, line) }})
	}
	if m.onInternet() {
		entries = append(entries, Entry{Label: "Internet", Note: m.reachNote(), Do: func() { m.sheet = &internetSheet{} }})
	}
	return entries
}

// reachNote returns the server's summary, to follow other words.
func (m *Match) reachNote() string {
	summary := m.Session.Server.Reach().Summary
	return strings.ToLower(summary[:1]) + summary[1:]
}

// noteInvite tells a host when the invite that they have copied leads the wrong way.
func (m *Match) noteInvite(env *screen.Env) {
	if !m.onInternet() || m.Session.Server.Invite() == m.lastInvite {
		return
	}
	old, err := invite.Parse(m.lastInvite)
	m.lastInvite = m.Session.Server.Invite()
	now, _ := invite.Parse(m.lastInvite) // the server's own is sound
	old.Expires = now.Expires
	if err == nil && old.String() != now.String() {
		env.Toasts.Tell("The ways to this match have changed. Copy the invite again for new guests.", nil)
	}
}

// copyInvite puts it on the clipboard or, where there is none, in a file.
func copyInvite(env *screen.Env, line string) {
	path := filepath.Join(env.Data, "invite.txt")
	inPage := env.Page != nil
	env.Toasts.Background(func() (string, error) {
		err := form.Copy(line)
		if err == nil || inPage {
			return "Copied the invite. Paste it to your friends.", err
		}
		if notSaved := textfile.Replace(path, []byte(line+"\n")); notSaved != nil {
			return "", fmt.Errorf("the invite can be neither copied nor saved: %w", errors.Join(err, notSaved))
		}
		return "There is no clipboard to copy to, so the invite is in " + path, nil
	})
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
	reach, line := m.Session.Server.Reach(), m.invite(env)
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
