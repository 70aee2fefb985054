package screen

import (
	"context"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/internal/tab"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/settings"
	"github.com/hindsight/hindsight/overlay/widget"
)

// Env is what a screen gets on each frame. It stays at one address for as long as the window is open, and belongs
// to the frame loop.
type Env struct {
	Config
	Context     context.Context // done when the program is to end
	OpenOverlay bool            // a match or a replay starts with the overlay open
	Settings    settings.Settings
	Go          Navigator
	Toasts      *Toasts
	Phone       bool // fingers are the device's only pointer, so screens are laid out for a small one

	// The window sets these before each Update.
	controls.Controls
	UI      widget.UI
	Now     time.Time
	Closing bool // the window has been asked to close; a screen that first wants a word clears it

	// A screen may set these to say something of itself. They last for the frame.
	Dense  bool       // it needs the room, so a large text size must yield
	Aiming bool       // it draws a crosshair in place of the pointer
	Strip  paint.Rect // where messages go, so that they hide nothing of the world

	kept map[string]string // on the desktop
}

// Change applies a change to the settings in force, and to the file.
func (e *Env) Change(apply func(*settings.Settings)) {
	apply(&e.Settings)
	if e.Page != nil {
		e.Page.Keep(tab.KeptName, e.Settings.Name)
		e.Toasts.Tell("", e.Game.Settings.Edit(e.Page.ReadSettings(), apply, e.Page.WriteSettings))
	} else {
		e.Toasts.Tell("", e.Game.Settings.Update(e.Data, apply))
	}
}

// Keep holds a short text under a name, for as long as the window is open: from one match to the next and, in a page, through
// a reload. A browser may write it to disk, so it is not for a secret.
func (e *Env) Keep(name, text string) {
	if e.Page != nil {
		e.Page.Keep(keptForGame+name, text)
		return
	}
	if e.kept == nil {
		e.kept = map[string]string{}
	}
	e.kept[name] = text
}

// Kept returns what [Env.Keep] holds under a name, or nothing.
func (e *Env) Kept(name string) string {
	if e.Page != nil {
		return e.Page.Kept(keptForGame + name)
	}
	return e.kept[name]
}

// keptForGame sets a game's names apart from the tab's own.
const keptForGame = "game "

// Store returns where new recordings and GIFs go.
func (e *Env) Store() Store {
	if e.Page != nil {
		return Store{Download: e.Page.Download, holdUnsaved: e.Page.HoldUnsaved}
	}
	return Store{Dir: host.ReplayDir(e.Data)}
}

// CopyLink puts a link on the clipboard. If that fails, it shows the link.
func (e *Env) CopyLink(link string) {
	e.Toasts.Background(func() (string, error) {
		if form.Copy(link) != nil {
			return "There is no clipboard to copy to. The link is " + link, nil
		}
		return "Copied " + link, nil
	})
}

// ToggleFullScreen changes the window, and saves the choice.
func (e *Env) ToggleFullScreen() {
	full := !e.Settings.FullScreen
	ebiten.SetFullscreen(full)
	e.Change(func(s *settings.Settings) { s.FullScreen = full })
}

// DefaultName is that of a player who has given none.
const DefaultName = "Player"
