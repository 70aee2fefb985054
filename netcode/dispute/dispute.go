// Package dispute lets a player mark a moment, so that everyone can watch it once it is no longer secret: the shooter's screen,
// the server's truth and the target's screen, with the verdict. It knows nothing of any game.
//
// Package host gives each room a [Server], and package play gives each window a [Client]. The two use requests of kind 101, and
// transfers and uploads of kinds 4 and 5.
//
// A screen is only its player's account. The server checks it, and passes on a copy of its own making. The verdict and the truth
// come from the server alone, and nothing here changes a room's state.
package dispute

import (
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// RequestKind is the kind of the request that marks a moment. It lies apart from those of a game's rules.
const RequestKind uint8 = 101

// The kinds of transfer, and of upload.
const (
	transferNotice uint8 = 4
	transferMoment uint8 = 5 // its tag is the dispute's id

	uploadFetch  uint8 = 4 // asks for a moment; its tag is the dispute's id
	uploadScreen uint8 = 5 // a seat, and its screen unless that is withheld; its tag is the dispute's id
)

// What a dispute covers.
const (
	lookBack  = 6 * time.Second // from a mark, for the shot that it is about
	lead      = 2500 * time.Millisecond
	aftermath = time.Second
	// lateness is how long after the key was pressed a mark may reach the server.
	lateness = 2 * time.Second

	// memory is how much of its latest play a room keeps.
	memory = lateness + lookBack + lead + aftermath
)

// Limits.
const (
	maxPerSeat = 3 // in a round; in a game without rounds, that are waiting to be shown
	maxPerRoom = 8 // likewise
	maxKept    = 8 // that can be watched
	keptFor    = 5 * time.Minute
	markPause  = 5 * time.Second // between two marks of a seat

	maxScreen = core.MaxUpload - 1 // bytes
	maxTruth  = 1 << 20            // bytes, with the map
)

// Why a mark is refused. The words are for the player.
const (
	RefusedNotShared   = "this server does not share its recordings"
	RefusedNotRecorded = "this server does not record its rounds"
	RefusedSecret      = "this game never shows what it has hidden"
	RefusedNoPlay      = "no round is being played"
	RefusedLate        = "that moment reached the server too late"
	RefusedTooSoon     = "you disputed something only moments ago"
	RefusedSeatLimit   = "you have used your three disputes for now"
	RefusedRoomLimit   = "the players have used all eight disputes for now"
)

// Config is what both ends know of a game.
type Config struct {
	Game *core.Game
	// Truth is what is left out of the server's truth, and Screen what is left out of a player's screen.
	Truth, Screen replay.Private
	// Delay holds a dispute back after the end of its round or, in a game without rounds, after its own last tick.
	Delay time.Duration
}

func (c *Config) ticks(d time.Duration) schema.Tick { return schema.Tick(c.Game.Ticks(d)) }
