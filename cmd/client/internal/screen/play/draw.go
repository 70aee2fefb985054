package play

import (
	"cmp"
	"fmt"

	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

// draw fills the canvas with the match, and returns the area that the overlay leaves to it.
func (p *Screen) draw(env *screen.Env, live netcode.Status, playing bool) paint.Rect {
	ui, arena := &env.UI, &p.arena
	area := p.overlay.PlayArea(ui.Bounds())
	shown := p.overlay.Shown(p.history)
	world, _ := shown.Last().Model.(*game.World)
	arena.Show(cmp.Or(world, p.world), shown)
	if me := arena.Scene.Me(); me != nil && playing {
		me.Aim = p.aim // the netcode may hold the aim back for a tick
	}
	arena.Note = p.note()
	arena.Alert = overlay.ConnectionAlert(live, p.replugHint(env))
	arena.Shake = prefs.Of(env.Settings).Shake
	arena.Focus = nil
	if live.Spectator {
		p.frameForSpectator(env, &area, shown.Last(), live)
	} else if p.overlay.Open && p.overlay.Zoom > 0 {
		arena.Focus = &overlay.Focus{Centre: arena.Scene.Eye, Span: physics.Vec{X: area.W / p.overlay.Zoom, Y: 1}}
	}

	env.Strip = p.drawPicture(env, area, live)
	p.updateOverlay(ui)
	p.showScores(env, area, live)
	if live.Spectator {
		p.showChat(env, area)
	} else {
		p.showChat(env, area.Inset(0, 36))
	}
	env.Aiming = playing && !arena.Scene.Round.Over && (env.ByPad || !ui.Captured())
	if env.Aiming {
		p.drawAim(env)
	}
	return area
}

// frameForSpectator cuts the spectator's bar off an area, and gives the arena their camera.
func (p *Screen) frameForSpectator(env *screen.Env, area *paint.Rect, f *netcode.Frame, live netcode.Status) {
	barHeight := 36.0
	if env.OnPhone() {
		barHeight = 48
	}
	menuTapped := p.spectator.drawBar(env, area.CutBottom(barHeight), f)
	if menuTapped && p.sheet == noSheet {
		p.open(menuSheet)
		env.UI.Input.Pressed = false
	}
	p.arena.Focus = &p.spectator.focus
	if env.OnPhone() && area.H > area.W {
		style := paint.Strong(32, paint.Amber).Aligned(paint.Middle)
		env.UI.TextIn("Turn the phone sideways for a larger picture.", area.CutBottom(60), style)
	}
	if len(f.Items) == 0 && p.arena.Alert.Title == "" {
		detail := fmt.Sprintf("Spectators are held back by %.0f s, so that they cannot call out hidden players.", live.Delay.Seconds())
		p.arena.Alert = overlay.Alert{Title: "The picture is on its way", Detail: detail, Colour: paint.Cyan}
	}
}

// drawPicture draws the match, or the killcam or rerun that takes its place. It returns the strip for messages.
func (p *Screen) drawPicture(env *screen.Env, area paint.Rect, live netcode.Status) (strip paint.Rect) {
	switch {
	case p.killcam.running():
		return p.killcam.draw(env, p.world, live.Seat, area)
	case p.rerun.running() && p.arena.Scene.Round.Over:
		outcome, colour := p.arena.Outcome()
		return p.rerun.draw(env, p.world, area, outcome, colour)
	case p.rerun.running():
		return p.rerun.draw(env, p.world, area, "", paint.Amber)
	}
	p.arena.Screen(&env.UI.Canvas, area)
	return p.arena.Strip
}

// showScores draws the scoreboard while it is asked for and between rounds, and takes the player's vote on it.
func (p *Screen) showScores(env *screen.Env, area paint.Rect, live netcode.Status) {
	asked := env.Held(controls.Scores) && !p.chat.open || env.Pad.Held(controls.PadBack) || p.spectator.scores
	betweenRounds := p.arena.Scene.Round.Over && p.rerun.clip == nil
	if p.sheet != noSheet || !asked && !betweenRounds {
		return
	}
	choices := p.arena.Scoreboard(&env.UI.Canvas, area)
	if !live.Spectator && !p.chat.open {
		p.vote(env, choices)
	}
}

func (p *Screen) replugHint(env *screen.Env) string {
	if !p.session.Link.Unplugged() {
		return ""
	}
	return env.Keys.Label(controls.Unplug) + " plugs the network back in."
}

// drawAim draws the crosshair at the mouse, or at the end of a line from the player to where the stick aims.
func (p *Screen) drawAim(env *screen.Env) {
	arena := &p.arena
	if !env.ByPad {
		arena.Crosshair(&env.UI.Canvas, env.Input.Mouse)
		return
	}
	me := arena.Scene.Me()
	if me == nil {
		return
	}
	target := p.reader.StickTarget(&arena.Scene)
	at := arena.Camera.ToCanvas(target.X, target.Y)
	env.UI.Dashes(arena.Camera.ToCanvas(me.At.X, me.At.Y), at, 1.2, 5, paint.Bright.Fade(0.3))
	arena.Crosshair(&env.UI.Canvas, at)
}

// note returns what the top bar has to say beside the game.
func (p *Screen) note() string {
	if note := p.recorder.note(); note != "" || p.invite == "" {
		return note
	}
	return "Hosting at " + p.invite
}

func (p *Screen) updateOverlay(ui *widget.UI) {
	// Under a sheet, the overlay is seen but not touched.
	if p.sheet != noSheet {
		held := ui.Input
		defer func() { ui.Input = held }()
		ui.Input = widget.NoInput()
	}
	camera := p.arena.Camera
	if p.killcam.running() || p.rerun.running() {
		camera.Area = paint.Rect{} // the layers belong to the live picture
	}
	p.overlay.Update(ui, ui.Bounds(), camera, p.history)
}
