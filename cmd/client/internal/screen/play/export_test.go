package play

import (
	"time"

	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
)

// The tests drive the real window, which imports this package, so they stand outside it.

const KillcamLead = killcamLead

func (p *Screen) Last() *netcode.Frame { return p.history.Last() }

func (p *Screen) Status() netcode.Status { return p.session.Client.Status() }

func (p *Screen) Invite() string { return p.invite }

func (p *Screen) Friends() int { return p.friends() }

func (p *Screen) UnderSheet() bool { return p.sheet != noSheet }

// Killcam returns the clip that is playing, or nil.
func (p *Screen) Killcam() *match.Killcam { return p.killcam.clip }

// KillcamMoment returns the time of the clip that is on show once the killcam has played for a while.
func (p *Screen) KillcamMoment(played time.Duration) time.Duration {
	return (&killcam{clip: p.killcam.clip, played: played}).moment()
}

func (p *Screen) Camera() paint.Camera { return p.arena.Camera }

// AgeHistory makes every frame so far older by a time.
func (p *Screen) AgeHistory(by time.Duration) {
	for _, f := range p.history {
		f.At -= by
	}
}

// FreezeAtOnce freezes as a fast machine does, on which the inspector is ready before another frame is drawn.
func (p *Screen) FreezeAtOnce() {
	p.overlay.Freeze(p.history)
	p.startInspection()
	made := <-p.inspection.made
	p.inspection.made <- made
}
