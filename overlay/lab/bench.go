package lab

import (
	"time"

	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/overlay/lab/internal/packets"
)

// longestStep keeps a stalled window from turning into a burst of play.
const longestStep = 200 * time.Millisecond

// bench is a stage with a clock that can be slowed, frozen and scrubbed, and that a lesson can drive. It is all of the lab
// but its screen.
type bench struct {
	game   host.Game // with the config's map and rules
	config Config

	stage    *Stage
	guide    *guide  // nil in free play
	speed    float64 // of free play: 1 is real time
	frozen   bool
	back     time.Duration    // how far the moment on show is behind the end of the record
	selected *packets.Message // the message that was last stepped to

	free      setup     // of free play
	picked    Technique // for free play to compare
	asked     bool      // the user wants a comparison
	comparing bool      // the user or the lesson wants one
}

// newBench returns a bench that has no stage until free play or a lesson starts.
func newBench(game host.Game, config Config) (*bench, error) {
	if config.Setup != nil {
		game.Setup = config.Setup
	}
	if config.NewRules != nil {
		game.NewRules = config.NewRules
	}
	game, err := game.WithDefaults()
	if err != nil {
		return nil, err
	}
	if err := config.validate(); err != nil {
		return nil, err
	}
	if config.InputNews == nil {
		config.InputNews = controlNews(game.Game.Schema)
	}
	if config.TickNews == nil {
		config.TickNews = eventNews(game.Game.Schema)
	}
	return &bench{game: game, config: config, speed: 1, picked: Prediction}, nil
}

// use puts a new stage in the place of the old.
func (b *bench) use(s *Stage) {
	b.close()
	b.stage = s
}

func (b *bench) close() {
	if b.stage != nil {
		b.stage.close()
	}
}

// update lets real time pass. It fails once the game's rules have.
func (b *bench) update(elapsed time.Duration) error {
	elapsed = min(elapsed, longestStep)
	switch {
	case b.paused():
	case b.guide == nil:
		b.stage.advance(time.Duration(b.speed * float64(elapsed)))
	default:
		b.perform(elapsed)
	}
	return b.stage.fault()
}

// paused reports whether the clock stands still: in a freeze, or at a caption.
func (b *bench) paused() bool { return b.frozen || b.guide.stop() != nil }

// freeze stops the clock, or starts it again from where it stopped.
func (b *bench) freeze(frozen bool) {
	b.frozen = frozen
	b.back = 0
	b.selected = nil
}

// shown returns the records on show: those of a caption, or else the stage's. off is nil if there is only one run.
func (b *bench) shown() (on, off *Record) {
	if s := b.guide.stop(); s != nil {
		return s.Record, s.Off
	}
	return b.stage.Record, b.stage.Off
}

// messages returns the packets of the record on show, in the order in which they were sent. In a comparison they are
// those of the run that has the technique on.
func (b *bench) messages() []*packets.Message {
	on, _ := b.shown()
	return on.messages
}
