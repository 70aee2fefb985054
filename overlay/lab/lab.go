// Package lab shows a game's netcode at work: two players' screens beside the server's truth, over a timeline of every
// packet between them.
//
// A real server and two real clients run in the window's goroutine, over simulated links, on a clock of their own. A freeze
// stops that clock, so it can never cause a timeout, and slowing it gives slow motion. Only KCP keeps the wall clock's time,
// so it may resend a reliable message sooner than it would in play. The server has the game's rules and nothing else: no
// socket, no file, and none of a host's bots.
//
// Any game gets free play, and the comparison of each [Technique] off and on. A game may add [Lesson]s, and test them with
// [Rehearse]. Nothing here is safe for concurrent use.
package lab

import (
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/lab/internal/packets"
)

// Config is what a game adds to its lab. Every field is optional.
type Config struct {
	// Lessons are offered in this order. The first nine have the digit keys.
	Lessons []*Lesson
	// Buttons lie under the server's pane in free play. There is room for one or two.
	Buttons []Button

	// Setup and NewRules take the place of the game's own: for a smaller map, or a round that never ends.
	Setup    []byte
	NewRules func(*server.Room) server.Rules
	// Grounds take the place of those two while a technique is the subject, in a lesson or in free play: for a technique that
	// only one mode of the game uses.
	Grounds map[Technique]Ground
	// Prepare is called whenever the lab has started a server and both players have joined: for each lesson, and each time
	// that free play starts afresh. For free play, before is the record of the server that this one replaces, if any.
	Prepare func(s *Stage, before *Record)

	// Input takes the place of the game's own in free play, and Keys then gives the hint and the lines of help that say how
	// to play. The lab's own keys stay the lab's, whereas they yield to the actions that the game's own input reads.
	Input func(p Player, c *controls.Player) schema.Input
	Keys  func(*controls.Keys) (hint string, help []form.KeyLine)
	// Tips say, in the game's own words, what to do in free play to see the difference that a technique makes.
	Tips map[Technique]string

	// InputNews and TickNews return a word or two for the timeline if an input, or a tick on the server, stands out from the
	// one before, and else "". The defaults give the names of controls and of events.
	InputNews func(before, now schema.Input) string
	TickNews  func(before, now *core.Frame) string
}

// Ground is a map, and the rules that are played on it. NewRules is required.
type Ground struct {
	Setup    []byte
	NewRules func(*server.Room) server.Rules
}

// Button does something to the match in free play, such as opening a door on the server. Label and Press are required.
type Button struct {
	// Label returns the button's text, and whether it is lit.
	Label func(*Record) (text string, lit bool)
	Press func(*Stage)
	// If Help is set, Key presses the button too, and the help lists the two.
	Key  ebiten.Key
	Help string
}

// Player is one of the lab's two players.
type Player uint8

// The players.
const (
	Ada Player = iota
	Bo
)

var players = [...]Player{Ada, Bo}

// String returns the player's name.
func (p Player) String() string { return packets.Names[p] }

// usualRTT is slow enough to see, and quick enough for shots to be rewound in full.
const usualRTT = 200 * time.Millisecond

func (c *Config) validate() error {
	for i, l := range c.Lessons {
		if l == nil || l.Name == "" || l.Steps == nil {
			return fmt.Errorf("lesson %d needs a Name and Steps", i+1)
		}
	}
	for t, g := range c.Grounds {
		if g.NewRules == nil {
			return fmt.Errorf("the ground for %q needs NewRules", t)
		}
	}
	for i, b := range c.Buttons {
		if b.Label == nil || b.Press == nil {
			return fmt.Errorf("button %d needs a Label and Press", i+1)
		}
	}
	return nil
}
