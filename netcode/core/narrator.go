package core

import (
	"fmt"
	"strings"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Narrator puts shots into words for one reader. Game and Name are required. It may be used from any goroutine.
type Narrator struct {
	Game *Game
	// World, unless nil, lets a sentence tell a one-way platform from a wall.
	World *Geometry
	// Reader is the seat that is called "you". With zero, everyone goes by their name.
	Reader schema.Seat
	Name   func(schema.Seat) string
}

// Explain says who did what to whom, by how much, and why, in a sentence or two without the last full stop. It speaks
// of the link only if that decided the shot. A ruling is the sentence that the rules gave.
func (n Narrator) Explain(shot *Shot) string {
	v := shot.Verdict
	if v == nil {
		return "The server had not answered yet"
	}
	s := newSentence(v, n.Game, n.Player(v.Shooter), v.Shooter == n.Reader, n.Body)
	s.world = n.World
	s.seen = &shot.Seen
	return s.String()
}

// Player returns a player's name, or "you".
func (n Narrator) Player(seat schema.Seat) string {
	if seat != 0 && seat == n.Reader {
		return "you"
	}
	return n.Name(seat)
}

// Whose returns "Ada's", or "your".
func (n Narrator) Whose(seat schema.Seat) string {
	if seat != 0 && seat == n.Reader {
		return "your"
	}
	return n.Name(seat) + "'s"
}

// Body returns the words for a body: its player, "a crate", or for the contested prop "the ball".
func (n Narrator) Body(p *Pose) string {
	kind := &n.Game.Schema.Kinds[p.Kind]
	switch {
	case kind.Role == schema.Avatar:
		return n.Player(p.Owner)
	case kind.Contested:
		return "the " + nounOf(kind)
	}
	return withArticle(nounOf(kind))
}

// Culprit returns the words for a correction's culprit, such as "Bo", "Bo's hook" or "a gate". They are empty if there is none.
func (n Narrator) Culprit(c Culprit) string {
	for i := range n.Game.Schema.Kinds {
		kind := &n.Game.Schema.Kinds[i]
		switch {
		case kind.Name != c.Kind:
		case kind.Role == schema.Avatar:
			return n.Player(c.Owner)
		case kind.Contested:
			return "the " + nounOf(kind)
		case kind.Role == schema.Abstract && !kind.Joint:
			return "the state of the " + nounOf(kind)
		case c.Owner != 0:
			return n.Whose(c.Owner) + " " + nounOf(kind)
		default:
			return withArticle(nounOf(kind))
		}
	}
	return ""
}

func withArticle(noun string) string {
	if strings.IndexAny(noun, "aeio") == 0 {
		return "an " + noun
	}
	return "a " + noun
}

// nounOf returns what a sentence calls a kind, such as "smoke bomb" for smoke_bomb.
func nounOf(kind *schema.Kind) string { return strings.ReplaceAll(kind.Name, "_", " ") }

// Length writes a distance, such as "4 mm", "93 cm" or "2.1 m". Every sentence and label uses it, so that one distance
// reads the same wherever it is shown.
func Length(metres float64) string {
	switch {
	case metres == 0:
		return "0 cm"
	case metres < 0.0095:
		return fmt.Sprintf("%.0f mm", max(1000*metres, 1))
	case metres < 0.995:
		return fmt.Sprintf("%.0f cm", 100*metres)
	}
	return fmt.Sprintf("%.1f m", metres)
}
