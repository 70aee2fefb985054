// Package play is the screen of a match. Its Update gives the order of a frame: send the input, capture a frame, draw it.
package play

import (
	"fmt"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/cmd/client/internal/sound"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/screen"
)

// Screen is a match.
type Screen struct {
	session    *screen.Session
	world      *game.World
	history    overlay.History
	live       game.Scene
	arena      render.Arena
	overlay    *overlay.Overlay
	reader     input.Reader
	aim        float64 // as of this frame
	killcam    killcam
	rerun      rerun
	chat       chat
	spectator  spectator
	inspection inspection
	recorder   clientRecorder
	carrier    string // of a page's packets, as the log last named it
	invite     string // the address to tell friends, when hosting

	sheet sheet
	menu  *playMenu
}

// New returns the match of a live session, which it will close.
func New(env *screen.Env, s *screen.Session) *Screen {
	p := &Screen{session: s}
	p.recorder = clientRecorder{client: s.Client, store: env.Store(), toasts: env.Toasts}
	p.arena.Keys = &env.Keys
	p.chat.muted = map[string]bool{}
	env.Client.Log.Info("keyboard", "thrust", env.Keys.MoveLabels())
	config := p.arena.OverlayConfig()
	config.Client = s.Client
	config.Link = s.Link
	config.Zoomable = true
	if s.Socket != nil {
		config.Path = func() overlay.Path { return pathOf(s.Socket.Carrier()) }
	}
	p.overlay = overlay.New(config)
	p.overlay.Open = env.OpenOverlay
	if s.Venue.Hosted {
		p.invite = discovery.Addresses(s.Server.Addr())[0].String()
		env.Toasts.Tell(fmt.Sprintf("Friends can choose Find games, or join %s.", p.invite), nil)
	}
	if s.Paged() {
		p.open(inviteSheet)
	}
	return p
}

// Live returns the match as the newest frame has it, whatever is on show.
func (p *Screen) Live() *game.Scene { return &p.live }

// Close ends any recording, and leaves the match.
func (p *Screen) Close() {
	p.thaw()
	p.recorder.stop()
	p.session.Close()
}

// Update runs a frame of the match.
func (p *Screen) Update(env *screen.Env) screen.Screen {
	p.readCommands(env)
	p.session.Clock.SetPaused(p.session.Venue.Solo() && p.sheet != noSheet)
	now := p.session.Clock.Now()
	attending := p.sheet == noSheet && !p.overlay.Frozen() && !p.chat.open // nothing else has the keys
	playing := attending && !p.killcam.running() && !p.rerun.running() && !p.session.Venue.Spectate
	p.sendInput(env, now, playing)
	if sound.Speaker != nil {
		sound.Speaker.SetVolume(float64(prefs.Of(env.Settings).Volume) / 100)
	}
	f := p.capture(sound.Speaker, now)
	p.noteCarrier(env)
	p.updateKillcam(env, f)
	p.updateRerun(env, f, attending)
	if f.Status.Spectator && p.spectator.update(env, p, attending) {
		return p.rejoin(env)
	}
	if p.showInspection(env, f.Status) {
		return p
	}
	area := p.draw(env, f.Status, playing)
	if f.Status.Phase == netcode.Closed && !p.overlay.Frozen() {
		return env.Go.Failed(screen.Failure{What: "Disconnected", Err: f.Status.Err, Retry: &p.session.Venue})
	}
	return p.showSheet(env, area)
}

// HoldsSeat implements screen.Match.
func (*Screen) HoldsSeat() {}

// rejoin comes back to the same room: a player as a spectator, and a spectator as a player.
func (p *Screen) rejoin(env *screen.Env) screen.Screen {
	venue := p.session.Venue
	venue.Room = p.history.Last().Status.Room
	venue.Spectate = !venue.Spectate
	p.session.MayReturn = venue.Spectate
	return env.Go.Join(venue)
}
