package play

import (
	"cmp"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/sound"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
)

// capture renders a frame, and gives it to all that keeps or plays frames.
func (p *Screen) capture(speaker *sound.Player, now time.Time) *netcode.Frame {
	view := p.session.Client.Render(now)
	f := p.session.Client.Capture()
	if len(p.history) > 0 && f.At == p.history.Last().At && len(f.Events) == 0 {
		return f // the match is paused
	}
	if world, ok := f.Model.(*game.World); ok && world != p.world {
		p.world = world
		p.killcam.stop()
		p.rerun.stop()
	}
	p.history = p.history.Add(f)
	p.live.Read(p.world, cmp.Or(f.Status.Seat, f.Status.Watching), f.Items)
	p.chat.hear(f, &p.live, speaker)
	p.recorder.update(f, view)
	if speaker != nil {
		speaker.Frame(f, &p.live)
	}
	return f
}
