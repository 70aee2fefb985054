package scene

import (
	"errors"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

// play is a match.
type play struct {
	*session
	world   *game.World
	history overlay.History
	arena   render.Arena
	overlay *overlay.Overlay
	hand    hand

	help, menu bool
	focus      int
}

func newPlay(a *app, s *session) *play {
	p := &play{session: s, world: s.client.Model().(*game.World)}
	config := p.arena.OverlayConfig()
	config.Client, config.Link = s.client.Client, s.link
	p.overlay = overlay.New(config)
	p.overlay.Open = a.Overlay
	return p
}

func (p *play) update(a *app) screen {
	ui, o := &a.ui, p.overlay
	p.readKeys(ui)
	// The input answers the picture that is on the screen, which is the last frame's.
	playing := !p.menu && !p.help && !o.Frozen()
	in := game.Input{Aim: p.hand.aim}
	if playing && len(p.history) > 0 {
		in = p.hand.read(ui, &p.arena, a.now)
		in.Move, in.Dash = input.Direction(), input.Dash.Pressed(ui)
		p.readRequests(ui)
	}
	p.client.SetInput(a.now, in.Pack())
	status := p.client.Render(a.now).Status
	p.history = p.history.Add(p.client.Capture())

	shown, area := o.Shown(p.history), o.PlayArea(ui.Bounds())
	p.arena.Show(p.world, shown)
	p.arena.Screen(&ui.Canvas, area)
	hint := ""
	if p.link.Unplugged() {
		hint = input.Unplug.Key() + " plugs the network back in."
	}
	// Under a sheet, the overlay is seen but not touched.
	held := ui.Input
	if p.menu || p.help {
		ui.Input = widget.Input{Mouse: paint.Pt(-1, -1)}
	}
	o.Update(ui, ui.Bounds(), p.arena.Camera, p.history)
	if p.menu || p.help {
		ui.Input = held
	}
	if p.arena.Scene.Round.Over && !p.menu && !p.help || input.Scores.Held() {
		p.arena.Scoreboard(&ui.Canvas, area)
	}
	render.Connection(&ui.Canvas, p.arena.Camera.Area, shown.Last().Status, hint)
	if o.Frozen() {
		ui.Frame(area, 0, 2, paint.Cyan)
	}
	if a.aiming = playing && !ui.Captured(); a.aiming {
		p.arena.Crosshair(&ui.Canvas, ui.Input.Mouse)
	}

	switch {
	case status.Phase == netcode.Closed:
		return newEnded(a, p.address, "Disconnected", status.Err)
	case p.help:
		ui.Claim(ui.Bounds())
		render.Help(&ui.Canvas, area)
		p.help = !ui.Clicked(ui.Bounds())
	case p.menu && p.showMenu(ui):
		return newMenu()
	}
	return p
}

func (p *play) readKeys(ui *widget.UI) {
	for _, action := range []input.Action{input.Help, input.Overlay, input.Unplug, input.Freeze} {
		if action.Pressed(ui) {
			p.do(action)
		}
	}
	if input.Menu.Pressed(ui) {
		p.menu, p.help, p.focus = !p.menu && !p.help, false, 0
	}
}

// do carries out what a function key, or its entry in the menu, asks for.
func (p *play) do(action input.Action) {
	switch p.menu = false; {
	case action == input.Help:
		p.help = !p.help
	case action == input.Overlay:
		p.overlay.Open = !p.overlay.Open
	case action == input.Unplug:
		p.link.SetUnplugged(!p.link.Unplugged())
	case action == input.FullScreen:
		toggleFullScreen()
	case action == input.Freeze && p.overlay.Frozen():
		p.overlay.Thaw()
	case action == input.Freeze:
		p.overlay.Freeze(p.history)
	}
}

// showMenu reports whether the player chose to leave.
func (p *play) showMenu(ui *widget.UI) bool {
	either := func(on bool, ifOn, ifOff string) string {
		if on {
			return ifOn
		}
		return ifOff
	}
	actions := []input.Action{input.Menu, input.Help, input.Overlay, input.Unplug, input.Freeze, input.FullScreen}
	labels := []string{
		"Back to the game", "How to play", either(p.overlay.Open, "Hide the overlay", "Show the netcode overlay"),
		either(p.link.Unplugged(), "Replug the network", "Unplug the network"), either(p.overlay.Frozen(), "Unfreeze", "Freeze and scrub"),
		either(ebiten.IsFullscreen(), "Leave full screen", "Full screen"), "Leave the match",
	}
	ui.Claim(ui.Bounds())
	ui.Layer()
	ui.Fill(ui.Bounds(), 0, paint.Night.Fade(0.5))
	card := render.Card(&ui.Canvas, ui.Bounds(), 400, 46*float64(len(labels))+14, "Menu", paint.Bright)
	rows := card
	chosen := ui.Menu(&card, &p.focus, labels...)
	for _, action := range actions {
		render.KeyCap(&ui.Canvas, action.Keys(), rows.CutTop(46).At(1, 0.41).Add(-10, 0), paint.Right)
	}
	ui.TextIn("The match goes on behind this menu.", card, paint.Plain(12, paint.Muted).Aligned(paint.Middle))
	if chosen >= 0 && chosen < len(actions) {
		p.do(actions[chosen])
	}
	return chosen == len(actions)
}

// readRequests sends what the player asks for even when it looks hopeless: the server decides, and says why not.
func (p *play) readRequests(ui *widget.UI) {
	scene := &p.arena.Scene
	ask := func(kind uint8, target int32) {
		if _, err := p.client.Request(kind, target); errors.Is(err, netcode.ErrNotLive) {
			p.arena.Say("Not sent: the connection is down")
		} else if err != nil {
			p.arena.Say("Not sent: " + err.Error())
		}
	}
	var target int32
	switch {
	case input.Claim.Pressed(ui):
		if cache := scene.CacheInReach(); cache != nil {
			target = int32(cache.ID)
		}
		ask(game.RequestClaim, target)
	case input.Buy.Pressed(ui):
		ask(game.RequestBuy, 0)
	case input.Give.Pressed(ui):
		if other := scene.Neighbour(game.GiveReach); other != nil {
			target = int32(other.Seat)
		}
		ask(game.RequestGive, target)
	}
}

// hand turns the mouse into aim and trigger pulls.
type hand struct {
	aim    float64
	armed  bool // the button went down on the arena, and is still down
	pulled time.Time
}

// read pulls the trigger on each click, and again whenever the rail is ready while the button stays down.
func (h *hand) read(ui *widget.UI, arena *render.Arena, now time.Time) (in game.Input) {
	// A pull takes a frame or two to show as a reload.
	const settle = 100 * time.Millisecond
	x, y := arena.Camera.ToWorld(ui.Input.Mouse)
	in.Target = physics.Vec{X: x, Y: y}
	me := arena.Scene.Me()
	if me != nil && !ui.Captured() {
		h.aim = in.Target.Sub(me.At).Angle()
	}
	click := ui.Input.Pressed && !ui.Captured()
	h.armed = click || h.armed && ui.Input.Down
	again := h.armed && !ui.Captured() && me != nil && me.Reload == 0 && me.Ammo > 0 && now.Sub(h.pulled) > settle
	if in.Aim, in.Fire = h.aim, click || again; in.Fire {
		h.pulled = now
	}
	return in
}
