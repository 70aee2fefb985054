package host

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/internal/moderation"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// Order is one verb that a server obeys, from its admin verb or from [server.Listener.Obey].
type Order struct {
	Verb string // one word, in small letters
	// Operand is what follows the verb, as the help shows it: empty if nothing may, and in brackets if it may be left out.
	Operand string
	Help    string
	// Do carries the order out, on a goroutine of its own. Its answer is lines of text, of at most 16 KiB.
	Do func(c Console, operand string) (answer string, err error)
}

// Console is how an order reaches the rooms.
type Console struct {
	shared *shared
	visit  func(func(server.Rules))
}

// Visit calls f with each open room and the game's rules for it, between that room's ticks. So f may do what the rules may.
func (c Console) Visit(f func(room *server.Room, rules server.Rules)) {
	c.each(func(h *hostedRules) { f(h.room, h.Rules) })
}

// Find returns the one person or bot on the server whom NAME or ROOM/NAME means.
func (c Console) Find(name string) (Person, error) { return c.rosters().Find(name) }

func (c Console) each(f func(*hostedRules)) {
	c.visit(func(rules server.Rules) { f(hostedOf(rules)) })
}

func (c Console) rosters() moderation.Rooms {
	return func(visit func(*moderation.Roster)) {
		c.each(func(h *hostedRules) { visit(h.roster) })
	}
}

var commonOrders = []Order{
	{"status", "", "list the rooms, with their players and spectators", Console.status},
	{"kick", "NAME", "remove a player or a spectator", Console.kick},
	{"ban", "NAME|ADDRESS", "keep out someone who is or was lately here, or an address or network, and remove who is here from there",
		Console.ban},
	{"unban", "NAME|ADDRESS", "let them in again", Console.unban},
	{"bans", "[PAGE]", "list those who are kept out, and any bad lines in their file", Console.bans},
}

// orders returns all that the game's server obeys.
func (g *Game) orders() []Order {
	orders := slices.Clone(g.Orders)
	for _, common := range commonOrders {
		if !slices.ContainsFunc(g.Orders, func(o Order) bool { return o.Verb == common.Verb }) {
			orders = append(orders, common)
		}
	}
	return orders
}

func (s *shared) obey(words []string, visit func(func(server.Rules))) (answer string, err error) {
	if len(words) == 0 {
		return "", errors.New("there is no order")
	}
	verb := strings.ToLower(words[0])
	operand := strings.TrimSpace(strings.Join(words[1:], " "))
	orders := s.game.orders()
	i := slices.IndexFunc(orders, func(o Order) bool { return o.Verb == verb })
	if i < 0 {
		return "", fmt.Errorf("there is no order %.40q", verb)
	}
	o := orders[i]
	if o.Operand == "" && operand != "" {
		return "", fmt.Errorf("%s takes nothing after it", verb)
	}
	if o.Operand != "" && operand == "" && !strings.HasPrefix(o.Operand, "[") {
		return "", fmt.Errorf("%s needs something after it", verb)
	}
	return o.Do(Console{s, visit}, operand)
}

func (c Console) kick(name string) (string, error) { return c.shared.moderator.Kick(c.rosters(), name) }

func (c Console) ban(text string) (string, error) { return c.shared.moderator.Ban(c.rosters(), text) }

func (c Console) unban(text string) (string, error) { return c.shared.moderator.Unban(text) }

func (c Console) bans(page string) (string, error) { return c.shared.moderator.List(page) }

func (c Console) status(string) (string, error) {
	var lines []string
	c.each(func(h *hostedRules) { lines = append(lines, h.describe()...) })
	if len(lines) == 0 {
		return "Nobody is here.", nil
	}
	return strings.Join(lines, "\n"), nil
}

// describe returns a line for the room, and one for everyone in it.
func (h *hostedRules) describe() []string {
	facts := []string{h.shared.game.Title}
	if h.room.Title() != "" {
		facts = append(facts, h.room.Title())
	}
	round := h.currentRound()
	switch {
	case round.WarmUp:
		facts = append(facts, "warming up")
	case round.Over:
		facts = append(facts, fmt.Sprintf("round %d, over", round.Number))
	case !round.Endless:
		facts = append(facts, fmt.Sprint("round ", round.Number))
	}
	return RoomStatus(h.room, strings.Join(facts, ", "), nil)
}

// RoomStatus returns what the order status says of a room: a line with a summary, and one for everyone in it. Each player's
// line ends in their standing, unless that is nil. It is for a game's own status, within [Console.Visit].
func RoomStatus(room *server.Room, summary string, standing func(schema.Seat) string) []string {
	lines := []string{fmt.Sprintf("Room %s: %s", room.Name(), summary)}
	for _, p := range room.Players() {
		who, _ := room.Member(p.Seat)
		connection := fmt.Sprintf("%v, %d ms", who.Addr, p.Ping.Milliseconds())
		if p.Bot {
			connection = "bot"
		} else if p.Away {
			connection = who.Addr.String() + ", away"
		}
		line := fmt.Sprintf("- %s (%s)", p.Name, connection)
		if standing != nil {
			line += ": " + standing(p.Seat)
		}
		lines = append(lines, line)
	}
	for _, who := range room.Spectators() {
		lines = append(lines, fmt.Sprintf("- %s (%v): watching", who.Name, who.Addr))
	}
	return lines
}

type (
	// Register is whom a server's host can act on. Present lists the people who are here, without the bots, and Gone those who
	// lately were and are not banned, the latest first. Bans lists the bans, and Faults the bad lines of their file.
	// Computer.Runs reports whether a player is at the server's own computer.
	Register = moderation.Register
	// Person is a player, a bot or a spectator: a [server.Member], with the Room, the Seat (zero for a spectator) and Bot.
	Person = moderation.Person
	// Ban keeps out the address or network From. Its Name is only a note.
	Ban = moderation.Ban
)
