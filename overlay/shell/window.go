package shell

import (
	"context"
	"io"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/menu"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/settings"
	"github.com/hindsight/hindsight/overlay/viewer"
	"github.com/hindsight/hindsight/overlay/widget"
)

// Options are what the command line and the settings file ask for.
type Options struct {
	// At most one of these skips the menu.
	Play, Lab bool
	Connect   string
	Listen    string     // where to host
	Web       *host.Page // where to serve a hosted match as a page
	Replay    *viewer.Recording

	screen.Config
	Settings settings.Settings // with the flags applied
	Trouble  error             // with the settings file, to tell the player
	Overlay  bool
	Stderr   io.Writer
}

// hosts reports whether the window is to open on a match that it hosts.
func (o *Options) hosts() bool { return o.Listen != "" || o.Web != nil }

// Window is an ebiten.Game. It may paint straight on the final screen, so what a wrapper draws after its Draw need not show. Draw on
// the canvas instead, with [paint.Canvas.Direct] for anything that takes Ebitengine's own calls.
type Window struct {
	env          screen.Env
	screen       screen.Screen // nil once the player has quit
	navigator    navigator
	clicks       clickGuard
	wentBack     time.Time // when Back was last pressed in a match
	monitor      monitor
	poller       widget.Poller
	size         paint.Point // in pixels
	density      float64     // pixels to a point
	dense, full  bool        // as of the last frame
	unmapped     string      // the gamepad that the player has been told of
	mayBypass    bool        // as of the last frame: see bypasses
	cursorHidden bool
}

// NewWindow returns a game's window, on its first screen. It needs no display until Ebitengine runs it. [Main] makes one
// from the command line, and package shelltest makes one for a test.
func NewWindow(ctx context.Context, game Game, o Options) (*Window, error) {
	game, err := game.withDefaults()
	if err != nil {
		return nil, err
	}
	w := &Window{size: paint.Pt(designWidth, designHeight), density: 1}
	env := &w.env
	o.Game = game.forScreens()
	*env = screen.Env{
		Config:      o.Config,
		Context:     ctx,
		OpenOverlay: o.Overlay,
		Settings:    o.Settings,
		Toasts:      screen.NewToasts(game.Command, o.Stderr),
		Now:         time.Now(),
	}
	env.Keys, _ = controls.ParseKeys(o.Game.Settings.Actions, o.Settings.Keys) // loading has told of any that are wrong
	env.Keys.MoveVerb = game.MoveVerb
	// The controls and the widgets share one input, so that a letter that is typed into a form does nothing else.
	env.Input = &env.UI.Input
	env.Phone = o.Page != nil && o.Page.Phone
	env.UI.ByTouch = env.Phone
	nav := navigator{Menus: menu.New(env, game.Menu), env: env, game: &game}
	env.Go = nav
	w.navigator = nav
	w.screen = nav.first(o)
	env.Toasts.Tell("", o.Trouble)
	if titles := env.Keys.Displaced(); len(titles) > 0 {
		env.Toasts.Tell("Your own keys leave none for "+strings.Join(titles, ", ")+". Choose one under Settings, Keys.", nil)
	}
	return w, nil
}

// Update reads the devices, and runs a frame with them.
func (w *Window) Update() error {
	env := &w.env
	now := time.Now()
	env.Closing = ebiten.IsWindowBeingClosed()
	w.followFullScreen()
	w.poller.Caret = env.UI.Caret
	w.poller.Keyboard = env.UI.Keyboard
	w.Frame(now, w.poller.Poll(now, w.scale()), controls.ReadPads()...)
	w.takeDropped(ebiten.DroppedFiles())
	w.hideCursor(env.Aiming || env.ByPad)
	if w.screen == nil || env.Closing || env.Context.Err() != nil {
		return ebiten.Termination
	}
	return nil
}

// hideCursor hides or shows the system's cursor. Ebitengine waits for the main thread to do that, so it is told only of changes.
func (w *Window) hideCursor(hidden bool) {
	if hidden == w.cursorHidden {
		return
	}
	w.cursorHidden = hidden
	if hidden {
		ebiten.SetCursorMode(ebiten.CursorModeHidden)
	} else {
		ebiten.SetCursorMode(ebiten.CursorModeVisible)
	}
}

// followFullScreen takes up a change that the system has made, as the green button of macOS does.
func (w *Window) followFullScreen() {
	full := ebiten.IsFullscreen()
	if full != w.full && full != w.env.Settings.FullScreen {
		w.env.Change(func(s *settings.Settings) { s.FullScreen = full })
	}
	w.full = full
}

// Frame is all of an Update that needs no display.
func (w *Window) Frame(now time.Time, in widget.Input, pads ...controls.PadState) {
	env := &w.env
	env.Now = now
	env.Aiming = false
	env.Dense = false
	env.Strip = paint.Rect{}
	pad := controls.MergePads(pads)
	if pad.Unmapped != "" && pad.Unmapped != w.unmapped {
		w.unmapped = pad.Unmapped
		const advice = " has no known layout, so its buttons are guessed and its stick also aims. " +
			"SDL_GAMECONTROLLERCONFIG can give it one."
		env.Toasts.Tell(core.CleanName(pad.Unmapped)+advice, nil)
	}
	w.takeDevices(in, pads)
	w.clicks.filter(now, env.Input) // which by now has a finger's tap as a press
	pressed, pointer := env.Input.Pressed, env.Input.Mouse
	next := w.screen.Update(env)
	if next != w.screen && pressed {
		w.clicks.arm(now, pointer)
	}
	w.Show(next)
	w.followHistory()
	w.takeGiven()
	if env.Pressed(controls.FullScreen) {
		env.ToggleFullScreen()
	}
	env.Toasts.Draw(&env.UI.Canvas, now, env.Strip)
	env.UI.End()
	w.dense = env.Dense
}

// takeDevices shares a frame's input between the controls and the widgets, and starts the canvas.
func (w *Window) takeDevices(in widget.Input, pads []controls.PadState) {
	env, ui := &w.env, &w.env.UI
	in.Now = env.Now
	env.Thumbs.Take(&in, ui.Claims)
	env.SetDevices(in, pads, env.Now)
	ui.ByTouch = ui.ByTouch && !env.ByPad
	ui.Begin(*env.Input, w.size.X, w.size.Y, w.scale())
	env.Keys.ByTouch = ui.ByTouch
}

// Env returns what the screens are given.
func (w *Window) Env() *screen.Env { return &w.env }

// Screen returns the screen on show, or nil once the player has quit.
func (w *Window) Screen() screen.Screen { return w.screen }

// Show puts a screen in the place of the present one, which it closes.
func (w *Window) Show(next screen.Screen) {
	if next != w.screen {
		w.screen.Close()
		w.screen = next
		w.noteScreen()
	}
}

// Close closes the screen, and waits for the files that are still being written.
func (w *Window) Close() {
	w.Show(nil)
	w.env.Toasts.Wait()
}
