package play

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/cmd/client/internal/sound"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/widget"
)

// chat is what has been said, and the line that the player is typing. It outlasts the frames of a map.
type chat struct {
	talk      render.Talk
	muted     map[string]bool // by name
	keptMutes string          // the name under which the window keeps those

	open   bool
	draft  game.Chat
	editor form.Editor
	reason string // why the draft was not sent

	awaited []sentLine   // that the server has yet to answer
	refused []unsentLine // that wait for the box, the oldest first
}

type sentLine struct {
	game.Chat
	request uint64
}

type unsentLine struct {
	game.Chat
	reason string
}

// settle takes back the lines that the server has refused, and forgets those that it has passed on.
func (c *chat) settle(tickets []netcode.Ticket) {
	for _, t := range tickets {
		i := slices.IndexFunc(c.awaited, func(l sentLine) bool { return l.request == t.ID })
		if i < 0 || !t.Settled {
			continue
		}
		if t.Refusal != "" {
			c.refused = append(c.refused, unsentLine{c.awaited[i].Chat, t.Refusal})
		}
		c.awaited = slices.Delete(c.awaited, i, i+1)
	}
}

// send sends the draft and closes the box. A line that cannot be sent stays there, with the reason.
func (c *chat) send(client *netcode.Client) {
	c.reason = c.draft.Refusal()
	if c.reason != "" {
		return
	}
	request, err := client.Request(c.draft.Request())
	if err != nil {
		c.reason = err.Error()
		return
	}
	c.awaited = append(c.awaited, sentLine{c.draft, request})
	c.close()
}

func (c *chat) close() {
	c.open = false
	c.draft.Text = ""
	c.reason = ""
}

// takeBack puts the oldest refused line into the box, if that is empty. A line for the team stays one.
func (c *chat) takeBack() {
	if c.draft.Text != "" || len(c.refused) == 0 {
		return
	}
	line := c.refused[0]
	c.refused = c.refused[1:]
	c.draft.Text = line.Text
	c.draft.ToTeam = c.draft.ToTeam || line.ToTeam
	c.reason = line.reason
}

func (c *chat) hear(f *netcode.Frame, scene *game.Scene, speaker *sound.Player) {
	c.settle(f.Tickets)
	me, _ := f.Player(f.Status.Seat)
	for i := range f.Events {
		e := &f.Events[i]
		muted := e.Kind == game.EventChat && c.muted[game.ChatOf(e).Name]
		ownArrival := e.Kind == game.EventJoined && game.NameOf(e) == me.Name
		if muted || ownArrival {
			continue
		}
		c.talk = c.talk.Add(e, f.At, scene)
		if e.Kind == game.EventChat && speaker != nil {
			speaker.Chat()
		}
	}
}

// openChat opens the box if one of the chat's keys was pressed, and reports whether one was.
func (p *Screen) openChat(env *screen.Env) bool {
	enter := slices.Contains(env.Input.Keys, ebiten.KeyEnter)
	toTeam := env.Pressed(input.TeamChat)
	if !toTeam && !env.Pressed(input.Chat) {
		return false
	}
	if p.Session.Venue.Spectate {
		env.Toasts.Tell("Spectators can read the chat, but not write in it.", nil)
		return true
	}
	if !enter && len(env.Input.Chars) > 0 {
		env.Input.Chars = env.Input.Chars[1:] // the key's own letter
	}
	p.chat.open = true
	p.chat.draft.ToTeam = toTeam
	p.chat.editor = form.Editor{Limit: game.MaxChat}
	p.chat.takeBack()
	return true
}

// showChat draws the talk at the bottom left of an area, above the line that is being typed.
func (p *Screen) showChat(env *screen.Env, area paint.Rect) {
	c, ui := &p.chat, &env.UI
	switch {
	case c.open:
		p.editChat(env, chatBox(ui, &area))
		showUnsent(ui, &area, c.reason)
	case len(c.refused) > 0:
		// The box does not open by itself, as it would take the keys from a player who is flying again.
		box := chatBox(ui, &area)
		box.CutLeft(ui.TextIn(env.Keys.Label(input.Chat)+" to edit:", box, paint.Strong(14, paint.Muted)) + 8)
		ui.TextIn(c.refused[0].Text, box, paint.Plain(14, paint.Muted))
		showUnsent(ui, &area, c.refused[0].reason)
	}
	c.talk.Draw(&ui.Canvas, area, p.History.Last().At, c.open)
}

// chatBox draws an empty box at the bottom of an area, and returns the room in it.
func chatBox(ui *widget.UI, area *paint.Rect) paint.Rect {
	box := area.CutBottom(36).Inset(8, 3)
	box.W = min(box.W, 1.4*render.TalkWidth)
	ui.Panel(box, 6)
	return box.Inset(10, 0)
}

// showUnsent says at the bottom of an area why a line was not sent, if there is a reason.
func showUnsent(ui *widget.UI, area *paint.Rect, reason string) {
	if reason == "" {
		return
	}
	text := "Not sent: " + reason + "."
	style := paint.Plain(13, paint.Amber)
	row := area.CutBottom(22).Inset(8, 0)
	row.W = min(row.W, style.Width(text)+24)
	ui.Fill(row, 4, paint.Night.Fade(0.72))
	ui.TextIn(text, row.Inset(10, 0), style)
}

// editChat gives this frame's keys to the open box.
func (p *Screen) editChat(env *screen.Env, box paint.Rect) {
	c, ui := &p.chat, &env.UI
	hint := "Enter sends, Esc cancels"
	if p.live.Round.Mode.HasTeams() {
		hint += ", Tab changes who reads it"
		if ui.Key(ebiten.KeyTab) {
			c.draft.ToTeam = !c.draft.ToTeam
		}
	} else {
		c.draft.ToTeam = false
	}
	prompt, colour := "To all:", paint.Bright
	if c.draft.ToTeam {
		prompt, colour = "To your team:", p.arena.Colour(p.live.Seat)
	}
	box.CutLeft(ui.TextIn(prompt, box, paint.Strong(14, colour)) + 8)
	c.editor.Edit(ui, box, &c.draft.Text, hint, paint.Plain(14, paint.Bright))
	entered := ui.Key(ebiten.KeyEnter, ebiten.KeyNumpadEnter)
	switch {
	case env.Escaped(), entered && strings.TrimSpace(c.draft.Text) == "":
		c.close()
	case entered:
		c.send(p.Session.Client)
	}
}
