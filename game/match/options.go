package match

import (
	"time"

	"github.com/hindsight/hindsight/assets"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/netcode/host"
)

// Options are a host's choices. Start from [Defaults].
type Options struct {
	host.Options

	// Rotation is what is played, in turn. It needs at least one stage. Players vote among its next few stages.
	Rotation []rotation.Stage
	Round    time.Duration // from game.MinRound to game.MaxRound; zero is the mode's usual
	Limits   game.Limits   // the zero value plays each round for its time, and rounds without end
	Fog      bool          // walls hide players
	WarmUp   bool          // each evening opens with one, in a lobby, and each round with a countdown
	Skill    bot.Skill
	// DelayByFog takes the place of the config's SpectatorDelay: a room's spectators are held back by host.UsualDelay in
	// a round with fog, and watch any other live. In that time a hidden player can cross the map.
	DelayByFog bool

	Killcams bool // victims are sent their last moments, from the killer's side, and everyone each goal, the last kill and the best moments
}

// UsualSpectators is how many may watch a room, unless its host chooses otherwise.
const UsualSpectators = 16

const usualBots = 4

// Defaults returns the usual match.
func Defaults() Options {
	usual, _ := rotation.OpenMap(assets.DefaultMap) // it is built in
	return Options{
		Options:  host.Options{Bots: usualBots},
		Rotation: []rotation.Stage{{Mode: game.FreeForAll, Map: usual}},
		Round:    3 * time.Minute, Fog: true, Killcams: true,
	}
}
