package match

import (
	"time"

	"github.com/hindsight/hindsight/assets"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/netcode/replay"
)

// Options are a host's choices. Start from [Defaults].
type Options struct {
	// Rotation is what is played, in turn. It needs at least one stage. Players vote among its next few stages.
	Rotation []rotation.Stage
	Round    time.Duration // from game.MinRound to game.MaxRound; zero is the mode's usual
	Fog      bool          // walls hide players
	WarmUp   bool          // the match opens with one, and each round with a countdown
	Seed     uint64
	Bots     int // bots fill each room up to this many players
	Skill    bot.Skill
	// DelayByFog takes the place of the config's SpectatorDelay: a room's spectators watch live until it plays a round with
	// fog, and are held back by UsualDelay from then on.
	DelayByFog bool

	Record       string // the folder in which every round is recorded, such as [ReplayDir]; empty records none
	RecordBudget int64  // bytes of automatic recordings to keep there; the default is replay.DefaultBudget
	RecordSeries string // see replay.Archive
	RecordOwner  string // tells apart servers that share a key and a folder, such as by the address at which each listens
	// RecordFailed, if set, hears of each round that cannot be recorded. It runs on the room's goroutine, and must not block.
	RecordFailed func(error)
	ShareReplays bool // players may download the last finished round, if they played in it
	// Publish, if set, is given the archive of a server that records and shares its rounds. It returns the address of the
	// page that will serve them.
	Publish  func(*replay.Archive) (page string)
	Killcams bool   // victims are sent their last moments, from the killer's side, and everyone each goal and the last kill
	BanFile  string // in which bans are kept; without one they last until the server stops
}

// What a host allows spectators, unless they choose otherwise. In that time a hidden player can cross the map.
const (
	UsualSpectators = 16
	UsualDelay      = 8 * time.Second
)

// Defaults returns the usual match.
func Defaults() Options {
	usual, _ := rotation.OpenMap(assets.DefaultMap) // it is built in
	return Options{
		Rotation: []rotation.Stage{{Mode: game.FreeForAll, Map: usual}},
		Round:    3 * time.Minute, Fog: true, Bots: 4, ShareReplays: true, Killcams: true,
	}
}
