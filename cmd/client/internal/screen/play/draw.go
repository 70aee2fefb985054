package play

import (
	"cmp"

	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// draw fills the canvas with the match, and returns the area that the overlay leaves to it.
func (p *Screen) draw(env *screen.Env, live netcode.Status, playing bool) paint.Rect {
	ui, arena := &env.UI, &p.arena
	area := p.Area(env)
	p.showLessonCard(env, &area)
	shown := p.Overlay.Shown(p.History)
	world, _ := shown.Last().Model.(*game.World)
	arena.Show(cmp.Or(world, p.world), shown)
	if me := arena.Scene.Me(); me != nil && playing {
		me.Aim = p.aim // the netcode may hold the aim back for a tick
		if shown.Last().Stats.InputDelay > 0 {
			me.Thrust = p.thrust // the flame answers at once
		}
	}
	hud := p.HUD(env)
	arena.Note = hud.Note
	arena.Alert = hud.Alert
	arena.Hosting = p.hosting()
	arena.Newcomer = p.primer.wanted(env, p.live.Round) && !p.Overlay.Open // which leaves little room
	arena.ByPad = env.ByPad
	arena.Covered = p.Covered() || p.ScoresAsked(env) && !p.chat.open
	arena.Shake = prefs.Of(env.Settings).Shake
	if live.Spectator {
		p.spectator.ShowBar(env, p.Match, &area)
		arena.Focus = p.spectator.View(env)
	} else {
		arena.Focus = p.Focus(env, p.AboveThumbs(env, area), render.Bounds(arena.Scene.World.Level), arena.Scene.Eye)
	}

	env.Strip = p.drawPicture(env, area, live)
	camera := arena.Camera
	if p.killcam.running() || p.rerun.running() {
		camera.Area = paint.Rect{} // the layers belong to the live picture
	}
	if p.lesson != nil {
		p.lesson.Point(&ui.Canvas, camera, &arena.Scene)
	}
	p.ShowOverlay(ui, camera)
	p.showScores(env, area, live)
	switch {
	case ui.ByTouch:
		p.showChatByTouch(env, area)
	case live.Spectator:
		p.showChat(env, area)
	default:
		p.showChat(env, area.Inset(0, 36))
	}
	env.Aiming = playing && !arena.Scene.Round.Over && (env.ByPad || !ui.Captured())
	if env.Aiming {
		p.drawAim(env)
	}
	p.ShowTouch(env, area, playing && !arena.Scene.Round.Over)
	return area
}

// drawPicture draws the match, or the killcam or rerun that takes its place. It returns the strip for messages.
func (p *Screen) drawPicture(env *screen.Env, area paint.Rect, live netcode.Status) (strip paint.Rect) {
	switch {
	case p.killcam.running():
		return p.killcam.draw(env, p.world, live.Seat, area)
	case p.rerun.running() && p.rerun.world != nil:
		return p.rerun.draw(env, p.rerun.world, area, p.rerun.moment.Title, paint.Amber)
	case p.rerun.running() && p.arena.Scene.Round.Over:
		outcome, colour := p.arena.Outcome()
		return p.rerun.draw(env, p.world, area, outcome, colour)
	case p.rerun.running():
		return p.rerun.draw(env, p.world, area, "", paint.Amber)
	}
	p.arena.Screen(&env.UI.Canvas, p.AboveThumbs(env, area))
	return p.arena.Strip
}

// showScores draws the scoreboard while it is asked for and between rounds, and takes the player's vote on it.
func (p *Screen) showScores(env *screen.Env, area paint.Rect, live netcode.Status) {
	asked := p.ScoresAsked(env) && !p.chat.open
	betweenRounds := p.arena.Scene.Round.Over && p.rerun.clip == nil
	if p.Covered() || !asked && !betweenRounds {
		return
	}
	if p.arena.Scene.Evening.Podium && !asked {
		p.showPodium(env, area)
		return
	}
	choices := p.arena.Scoreboard(&env.UI.Canvas, area)
	if !live.Spectator && !p.chat.open {
		p.vote(env, choices)
	}
}

// drawAim draws the crosshair at the mouse, or at the end of a line from the player to where a stick aims.
func (p *Screen) drawAim(env *screen.Env) {
	arena := &p.arena
	if !env.ByPad && !env.UI.ByTouch {
		arena.Crosshair(&env.UI.Canvas, env.Input.Mouse)
		return
	}
	me := arena.Scene.Me()
	_, aimed := env.Thumbs.Aim()
	if me == nil || env.UI.ByTouch && aimed == nil {
		return
	}
	target, ink := p.reader.StickTarget(&arena.Scene), paint.Bright.Fade(0.3)
	if env.UI.ByTouch {
		target, ink = p.reader.ThumbTarget(), paint.Bright.Fade(0.7)
	}
	at := arena.Camera.ToCanvas(target.X, target.Y)
	env.UI.Clip(arena.Camera.Area, func() {
		env.UI.Dashes(arena.Camera.ToCanvas(me.At.X, me.At.Y), at, 1.2, 5, ink)
		arena.Crosshair(&env.UI.Canvas, at)
	})
}
