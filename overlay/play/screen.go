package play

import (
	"cmp"
	"time"

	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/physics"
)

// Screen is the match of a game that gives only an input function and a renderer.
type Screen struct {
	*Match
	renderer  overlay.Renderer
	picture   overlay.Picture // as last drawn
	inputs    [2]schema.Input // as last sent, for the player and any partner
	spectator Spectator
	eye       *physics.Vec // where the player's avatar last was
}

// New returns the screen of a live session, which it will close.
func New(env *screen.Env, s *screen.Session, config Config) *Screen {
	renderer := env.Game.NewRenderer(&env.Keys)
	config.Overlay = renderer.OverlayConfig()
	match := &Screen{renderer: renderer}
	match.spectator = Spectator{Keys: usualSpectatorKeys, Focus: overlay.Focus{Zoom: 1.7}}
	match.spectator.Locate = func(seat schema.Seat) (physics.Vec, bool) { return match.locate(env, seat) }
	if s.Venue.Spectate {
		config.Help = func(env *screen.Env, area paint.Rect) { match.spectator.Help(env, area, env.Game.Help) }
	}
	match.Match = NewMatch(env, s, config)
	return match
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
	area := s.Area(env)
	if s.Session.Venue.Spectate {
		if s.Attending() {
			s.spectator.Steer(env, s.Match, s.picture.Camera)
		}
		s.spectator.Follow(s.Match)
		s.spectator.ShowBar(env, s.Match, &area)
	}
	s.draw(env, area)
	s.ShowTouch(env, area, s.Attending())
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
	if s.partner.allowed(env) {
		s.Session.Client.Partner().SetInput(now, s.inputs[1])
	}
}

func (s *Screen) draw(env *screen.Env, area paint.Rect) {
	shown := s.Overlay.Shown(s.History)
	frame := shown.Last()
	hud := s.HUD(env)
	hud.Scores = !s.Covered() && s.ScoresAsked(env)
	hud.Results = !s.Covered()
	world := s.AboveThumbs(env, area)
	s.picture = overlay.Picture{
		Canvas:  &env.UI.Canvas,
		Area:    world,
		History: shown,
		Model:   cmp.Or(frame.Model, s.picture.Model), // a frame has none while the next map is on its way
		Focus:   s.focus(env, world),
		HUD:     &hud,
	}
	s.renderer.Draw(&s.picture)
	env.Strip = s.picture.Strip
	s.ShowOverlay(&env.UI, s.picture.Camera)
	s.drawAim(env)
	s.picture.Area = area
	s.renderer.DrawScores(&s.picture)
}

// drawAim draws a line from the player the way that a thumb aims, since a touch screen has no pointer to show that.
func (s *Screen) drawAim(env *screen.Env) {
	eye, known := s.locate(env, s.History.Last().Status.Seat)
	if !known {
		return
	}
	thumbs, c := &env.Thumbs, &env.UI.Canvas
	thumbs.Eye = s.picture.Camera.ToCanvas(eye.X, eye.Y)
	if _, aimed := thumbs.Aim(); aimed == nil {
		return
	}
	c.Clip(s.picture.Camera.Area, func() {
		c.Dashes(thumbs.Eye, thumbs.Pointer(), 1.5, 5, paint.Bright.Fade(0.6))
		c.Ring(thumbs.Pointer(), 7, 1.5, paint.Bright)
	})
}

// focus returns the camera of a spectator, or one that stays with the player.
func (s *Screen) focus(env *screen.Env, area paint.Rect) *overlay.Focus {
	if s.Session.Venue.Spectate {
		return s.spectator.View(env)
	}
	eye, known := s.locate(env, s.History.Last().Status.Seat)
	if known {
		s.eye = &eye
	}
	if s.eye == nil {
		return nil
	}
	return s.Focus(env, area, s.picture.World, *s.eye)
}

// locate returns where a seat's avatar is in the frame on show.
func (s *Screen) locate(env *screen.Env, seat schema.Seat) (place physics.Vec, known bool) {
	avatar := s.Overlay.Shown(s.History).Last().Avatar(env.Game.Server.Game.Schema, seat)
	if avatar == nil {
		return physics.Vec{}, false
	}
	return physics.Vec(avatar.At()), true
}
