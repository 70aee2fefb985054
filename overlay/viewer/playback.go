package viewer

import (
	"sync"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/viewer/internal/recording"
)

// playback is a recording with the moment on show and the angle on it. Its methods choose another moment or angle.
type playback struct {
	recording *recording.Recording
	config    *Config
	foreign   error // why the game cannot draw the recording, or nil if it can
	info      replay.Info
	frozen    bool
	dispute   *shownDispute  // nil unless it shows one
	readers   sync.WaitGroup // of the recordings, which must stay open for them

	shown     *core.Frame
	transport transport
	view      view
	picture   *picture
	list      shotList

	highlight        *replay.Mark // the one that was last jumped to
	highlightShownAt time.Duration
}

func newPlayback(env *screen.Env, opened *Recording, frozen bool) *playback {
	r := opened.lead
	p := &playback{recording: r, config: opened.config, foreign: opened.foreign, info: r.Info(), frozen: frozen}
	p.shown = &core.Frame{}
	p.transport = transport{length: p.info.Duration, tick: p.info.Game.Duration(1), speed: normalSpeed, playing: !frozen}
	p.view.Focus = wholeMap
	p.view.others = r.With
	p.picture = newPicture(env, opened, frozen)
	p.list.chosen = -1
	return p
}

func (p *playback) overlay() *overlay.Overlay { return p.picture.main.overlay }
