package match

import (
	"time"

	"github.com/hindsight/hindsight/netcode/host"
)

// delayByFog stands for the spectators' delay while nobody has chosen one: see Options.DelayByFog.
const delayByFog time.Duration = -1

// givenDelay returns the spectators' delay that a server starts with, given that of its config.
func (o *Options) givenDelay(configured time.Duration) time.Duration {
	if o.DelayByFog {
		return delayByFog
	}
	return configured
}

// delaySpectators keeps the spectators behind the tick that the rules have just run.
func (h *hosted) delaySpectators() {
	round := h.Round()
	switch {
	case h.settings.delay != delayByFog:
		h.room.SetSpectatorDelay(h.settings.delay)
	case round.Fog: // through its break too, so they see its end before a round without fog brings them up to date
		h.room.SetSpectatorDelay(host.UsualDelay)
	default:
		h.room.SetSpectatorDelay(0)
	}
	if round.Over || !round.Fog {
		h.room.Disclose()
	} else if round.Hold > 0 {
		h.room.HoldSpectators()
	}
}
