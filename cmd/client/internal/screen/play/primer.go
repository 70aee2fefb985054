package play

import (
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/screen"
)

// primerTime is for how much of their first round a newcomer is shown the controls.
const primerTime = 15 * time.Second

// primer decides when the screen names the controls for someone who has not had the lesson.
type primer struct {
	played time.Duration // with a ship, in a round
}

func (p *primer) follow(f *netcode.Frame, live *game.Scene) {
	if live.Me() != nil && live.Round.Phase != game.WarmUp && !live.Round.Over {
		p.played += f.Took
	}
}

// wanted reports whether to name them: in any warm-up, and at the start of play.
func (p *primer) wanted(env *screen.Env, round game.Round) bool {
	return prefs.Of(env.Settings).Newcomer && (round.Phase == game.WarmUp || p.played < primerTime)
}
