package game

import (
	"fmt"

	"github.com/rivo/uniseg"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// MaxChat is the most characters in a line of chat.
const MaxChat = 120

// maxChatBytes has room for that many characters of any script, and for most emoji.
const maxChatBytes = 16 * MaxChat

// A player may say four lines at once, and then one in two seconds.
const chatBurst, chatTicks = 4, 2 * TickRate

// Chat is a line of it.
type Chat struct {
	Name   string // of whoever said it; empty for the server
	Text   string
	ToTeam bool
}

// Request returns the request that says it. The server refuses that if [Chat.Refusal] does.
func (c Chat) Request() netcode.Request {
	return made(chatLines.Make(chatRequest{ToTeam: c.ToTeam, Text: []byte(netcode.CleanText(c.Text))}))
}

// Refusal returns why no server would pass the line on, or "" if one would.
func (c Chat) Refusal() string {
	text := netcode.CleanText(c.Text)
	switch {
	case text == "":
		return "there is nothing to say"
	case uniseg.GraphemeClusterCount(text) > MaxChat:
		return fmt.Sprintf("a line has at most %d characters", MaxChat)
	case len(text) > maxChatBytes:
		return "the line has too many emoji or accents, so send it in parts"
	}
	return ""
}

// ChatOf reads an EventChat.
func ChatOf(e *netcode.Event) Chat {
	line, _ := chatEvent.Read(e)
	return Chat{Name: line.Name, Text: netcode.CleanText(string(line.Text)), ToTeam: e.Among != 0}
}

// Say tells everyone something in the server's name. It returns why not.
func (r *Rules) Say(text string) (refusal string) { return r.say(0, Chat{Text: text}, 0) }

func (r *Rules) say(seat schema.Seat, c Chat, among schema.Group) (refusal string) {
	refusal = c.Refusal()
	if refusal != "" {
		return refusal
	}
	c.Text = netcode.CleanText(c.Text)
	if among == 0 { // a team's words are not for the log either
		r.room.Log().Info("chat", "seat", seat, "name", c.Name, "text", c.Text)
	}
	about := netcode.Event{Seat: seat, Among: among, OffRecord: among != 0}
	tell(r.room, chatEvent, about, chatLine{Name: c.Name, Text: []byte(c.Text)})
	return ""
}

func (r *Rules) chat(p *player, line chatRequest) (refusal string) {
	now, among := r.state.Tick, schema.Group(0)
	if p.quietAt > now+(chatBurst-1)*chatTicks {
		return "you are typing too fast"
	}
	if line.ToTeam && !r.mode.traits().teams {
		return "this mode has no teams"
	}
	for _, other := range r.players {
		if line.ToTeam && other.team == p.team {
			among = among.With(other.seat)
		}
	}
	p.quietAt = max(p.quietAt, now) + chatTicks
	return r.say(p.seat, Chat{Name: p.name, Text: string(line.Text)}, among)
}
