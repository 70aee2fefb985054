package play

import (
	"time"

	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
)

// The tests drive the real window, which imports this package, so they stand outside it.

const KillcamLead = killcamLead

func (p *Screen) Last() *netcode.Frame { return p.History.Last() }

func (p *Screen) Status() netcode.Status { return p.Session.Client.Status() }

// Killcam returns the clip that is playing, or nil.
func (p *Screen) Killcam() *match.Killcam { return p.killcam.clip }

// KillcamMoment returns the time of the clip that is on show once the killcam has played for a while.
func (p *Screen) KillcamMoment(played time.Duration) time.Duration {
	return (&killcam{clip: p.killcam.clip, played: played}).moment()
}

func (p *Screen) Camera() paint.Camera { return p.arena.Camera }
