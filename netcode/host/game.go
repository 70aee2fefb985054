// Package host is a server for any game. Around the game's rules it puts bots, kicks and bans, a recording of every round
// that its players can download, checkpoints, and the game as a page. It never links Ebitengine.
//
// A game describes itself in a [Game]. [Main] is then its whole headless program, with flags, signals, monitoring and the
// verbs sim, admin, front and replay. [Start] runs the same server inside another program, such as the game's window, and
// [Config] returns it as a bare config for package nettest.
//
// The server takes requests of kind 100 and transfers of kinds 1 and 2 for downloads. It takes requests of kind 101, and
// transfers and uploads of kinds 4 and 5, for disputes. A game must use others.
package host

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/recorder"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/migrate"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/server"
)

// Game is all that a server needs to know of a game. Only Game and NewRules are required.
type Game struct {
	// Title is the game's name for people, as in the help and on the page. The default is Game.Name, up to any slash.
	Title string
	// Game is what the server and its clients share.
	Game *core.Game
	// Setup is the map that each room opens with, for Game.NewModel, and Map is its name.
	Setup []byte
	Map   string

	// NewRules starts the game in a new room. The rules may also be a [server.Observer], a [server.Prioritizer], a
	// [server.Checkpointer], a [server.Receiver], a [RoundKeeper] or a [DisputeListener]. They need do nothing about recording,
	// disputes, bans or bots.
	NewRules func(room *server.Room) server.Rules
	// Stateless says that the rules remember nothing outside the room's state. Their rooms then survive a crash, although the
	// rules are no [server.Checkpointer].
	Stateless bool

	// NewBot returns a player for an empty seat, or for one of sim's clients. The default presses keys at random.
	NewBot func(seed uint64) Bot
	// OwnBots says that the rules add and steer bots themselves, so the server adds none.
	OwnBots bool

	// The defaults of the flags -bots, -max-players (16 if zero) and -spectators. Spectators see every entity, 8 s late.
	Bots, MaxPlayers, Spectators int

	// Sharing says what is in the copy of a recording that leaves the server.
	Sharing Sharing
	// ResultEvent, if set, is the kind of the events that tell each player their result, on the first tick on which a round
	// is over. The round's recording has them even if the server crashes on that tick.
	ResultEvent *uint8
	// Outcome, if set, says how one of this game's recordings ended, for the window's list of recordings and the page's list of
	// rounds. It runs in the background, on files from anywhere and of any version of the game. It returns the zero value if it
	// cannot tell.
	Outcome func(*replay.Recording) Outcome

	// Orders are the game's own, beside status, kick, ban, unban and bans. One with such a verb takes its place.
	Orders []Order
	// OrderMemory, if set, is what those orders change outside the rooms.
	OrderMemory server.OrderMemory

	// Folder is the name of the data folder, within the user's config folder. The default is "hindsight-" and Game.Name, up
	// to any slash.
	Folder string
	// Window is the import path of the main package that is built as the page. The default is the running program if it has
	// a window, and else the package in the folder above the running program's.
	Window string
}

// Outcome is how things stood when a recording ended.
type Outcome struct {
	Mode string // such as "Football"; empty in a game that has only one
	Text string // such as "Ada won" or "Blue led 3–1"
	// Final says that the recording holds a round from its start to its result. Any other with a Text is listed as a part.
	Final bool
}

// WithDefaults returns the game with its Title, Folder, MaxPlayers and NewBot filled in, or else what it lacks.
func (g Game) WithDefaults() (Game, error) {
	if err := g.Game.Validate(); err != nil {
		return g, err
	}
	if len(g.Game.Schema.Requests) > int(recorder.RequestKind) {
		return g, fmt.Errorf("a hosted game has at most %d kinds of request", recorder.RequestKind)
	}
	if g.NewRules == nil {
		return g, errors.New("a hosted game needs NewRules")
	}
	name := cmp.Or(migrate.Title(g.Game.Name), "game")
	g.Title = cmp.Or(g.Title, name)
	g.Folder = cmp.Or(g.Folder, "hindsight-"+cli.OneWord(name))
	g.MaxPlayers = cmp.Or(g.MaxPlayers, 16)
	if g.NewBot == nil {
		g.NewBot = randomBots(g.Game.Schema)
	}
	return g, g.Sharing.validate(g.Game.Schema)
}

// RoundKeeper is Rules that play in rounds. Each round gets a recording, which its players can download once it is over, and a
// server that is draining waits for its end.
//
// Without it a match is recorded in parts of three minutes. A player who asks for a download gets the latest: see
// [AskForRound]. A server that is draining ends such a match after ten seconds.
type RoundKeeper interface {
	// CurrentRound is called after each tick.
	CurrentRound() Round
}

// Round is how far a room's match has come.
type Round struct {
	Number int  // differs from one round to the next
	WarmUp bool // no round has begun, and nothing is recorded
	Over   bool // from the tick that brings the results, until the next round begins
	Paused bool // the world stands still, so a dispute is about the play before that
}
