package play

import (
	"cmp"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/physics"
)

// Screen is the match of a game that gives only an input function and a renderer.
type Screen struct {
	*Match
	renderer overlay.Renderer
	picture  overlay.Picture // as last drawn
	inputs   [2]schema.Input // as last sent, for the player and any partner
	followed schema.Seat     // by a spectator; zero shows the whole world
}

// New returns the screen of a live session, which it will close.
func New(env *screen.Env, s *screen.Session, config Config) *Screen {
	renderer := env.Game.NewRenderer(&env.Keys)
	config.Overlay = renderer.OverlayConfig()
	return &Screen{Match: NewMatch(env, s, config), renderer: renderer}
}

// Update runs a frame: it sends the input, captures a frame and draws it.
func (s *Screen) Update(env *screen.Env) screen.Screen {
	s.ReadKeys(env)
	now := s.Now()
	s.sendInput(env, now)
	s.Capture(env, now)
	if s.ShowFreeze(env, s.picture.Focus) {
		return s
	}
	area := s.Overlay.PlayArea(env.UI.Bounds())
	if s.Session.Venue.Spectate {
		s.showSpectatorBar(env, area.CutBottom(spectatorBarHeight))
	}
	s.draw(env, area)
	return s.Finish(env, s, area)
}

// sendInput gives the netcode this frame's inputs. The players have aimed by the picture on the screen, which is the last frame's.
func (s *Screen) sendInput(env *screen.Env, now time.Time) {
	for i := range s.inputs {
		s.inputs[i] = env.Game.Server.Game.Schema.Idle(s.inputs[i])
	}
	if s.Attending() && !s.Session.Venue.Spectate && s.picture.Camera.Zoom > 0 {
		for i, player := range s.Players(env, s.picture.Camera) {
			s.inputs[i] = env.Game.Input(&player)
		}
	}
	s.Session.Client.SetInput(now, s.inputs[0])
	if s.mayHavePartner(env) {
		s.Session.Client.Partner().SetInput(now, s.inputs[1])
	}
}

func (s *Screen) draw(env *screen.Env, area paint.Rect) {
	shown := s.Overlay.Shown(s.History)
	frame := shown.Last()
	hud := s.HUD(env)
	hud.Scores = !s.Covered() && (env.Held(controls.Scores) || env.Pad.Held(controls.Scores.Pad...))
	hud.Results = !s.Covered()
	s.picture = overlay.Picture{
		Canvas:  &env.UI.Canvas,
		Area:    area,
		History: shown,
		Model:   cmp.Or(frame.Model, s.picture.Model), // a frame has none while the next map is on its way
		Focus:   s.focus(env, area, frame),
		HUD:     &hud,
	}
	s.renderer.Draw(&s.picture)
	env.Strip = s.picture.Strip
	s.ShowOverlay(&env.UI, s.picture.Camera)
	s.renderer.DrawScores(&s.picture)
}

// focus returns the camera for the player whom a spectator follows, or for the overlay's close-up.
func (s *Screen) focus(env *screen.Env, area paint.Rect, f *core.Frame) *overlay.Focus {
	const followZoom = 1.7
	avatar := f.Avatar(env.Game.Server.Game.Schema, cmp.Or(f.Status.Seat, s.followed))
	switch {
	case avatar == nil:
		return nil
	case f.Status.Spectator:
		return &overlay.Focus{Centre: physics.Vec(avatar.At()), Zoom: followZoom}
	}
	return s.CloseUp(area, physics.Vec(avatar.At()))
}
