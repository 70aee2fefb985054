package overlay_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

// desk is a real client with its overlay open, and a mouse, but no display.
type desk struct {
	*arenatest.Arena
	t       *testing.T
	me      *arenatest.Player
	history overlay.History
	overlay *overlay.Overlay
	ui      widget.UI
	hidden  schema.ID
}

var home = physics.Vec{X: 10, Y: 10}

// atDesk plays a story on an empty floor, with the player at rest at home.
func atDesk(t *testing.T, setup arenatest.Setup, over string, story func(d *desk)) {
	t.Parallel()
	if setup.Map == nil && setup.Bots == 0 {
		setup.Map = arenatest.Map(60, 30)
	}
	arenatest.Play(t, setup, func(t *testing.T, a *arenatest.Arena) {
		d := &desk{Arena: a, t: t, me: a.Enter("me", over)}
		if setup.Bots == 0 {
			a.Rules.Place(d.me.Seat(), home)
		}
		a.Run(time.Second)
		d.overlay = overlay.New(overlay.Config{
			Game: game.New(), Client: d.me.Client, Link: d.me.Link,
			Hidden: func(_ *netcode.Frame, id schema.ID) bool { return id == d.hidden },
		})
		d.overlay.Open = true
		d.me.Watch = func() { d.history = d.history.Add(d.me.Client.Capture()) }
		a.Run(500 * time.Millisecond)
		story(d)
	})
}

func camera(area paint.Rect) paint.Camera {
	return paint.Camera{Area: area, Centre: paint.Point(home), Zoom: 20}
}

// frame declares the overlay once, at 1280 by 720.
func (d *desk) frame(in widget.Input) { d.frameAt(in, 1280) }

func (d *desk) frameAt(in widget.Input, width float64) {
	d.ui.Begin(in, width, 720, 1)
	d.overlay.Update(&d.ui, d.ui.Bounds(), camera(d.overlay.PlayArea(d.ui.Bounds())), d.history)
	d.ui.End()
}

// find returns the first text on the screen that starts with a prefix.
func (d *desk) find(prefix string) (paint.Label, bool) {
	labels := d.ui.Labels()
	i := slices.IndexFunc(labels, func(l paint.Label) bool { return l.Text == prefix })
	if i < 0 {
		i = slices.IndexFunc(labels, func(l paint.Label) bool { return strings.HasPrefix(l.Text, prefix) })
	}
	if i < 0 {
		return paint.Label{}, false
	}
	return labels[i], true
}

// texts returns all that the last frame wrote.
func (d *desk) texts() (texts []string) {
	for _, l := range d.ui.Labels() {
		texts = append(texts, l.Text)
	}
	return texts
}

// shows checks that for each prefix a text on the screen starts with it.
func (d *desk) shows(prefixes ...string) {
	d.t.Helper()
	d.frame(widget.Input{})
	for _, prefix := range prefixes {
		if _, ok := d.find(prefix); !ok {
			d.t.Errorf("the screen has %q, want %q among them", d.texts(), prefix)
		}
	}
}

// lacks checks that no text on the screen starts with a prefix.
func (d *desk) lacks(prefix string) {
	d.t.Helper()
	d.frame(widget.Input{})
	if l, ok := d.find(prefix); ok {
		d.t.Errorf("the screen has %q, want nothing that starts with %q", l.Text, prefix)
	}
}

func (d *desk) label(prefix string) paint.Label {
	d.t.Helper()
	d.frame(widget.Input{})
	l, ok := d.find(prefix)
	if !ok {
		d.t.Fatalf("the screen has %q, want %q among them", d.texts(), prefix)
	}
	return l
}

// row returns the texts to the right of a label, on its line.
func (d *desk) row(prefix string) (texts []string) {
	d.t.Helper()
	first := d.label(prefix)
	for _, l := range d.ui.Labels() {
		if l.Box.Y == first.Box.Y && l.Box.X > first.Box.X {
			texts = append(texts, l.Text)
		}
	}
	return texts
}

func (d *desk) rowIs(prefix string, want ...string) {
	d.t.Helper()
	if got := d.row(prefix); !slices.Equal(got, want) {
		d.t.Errorf("the row %s: got %q, want %q", prefix, got, want)
	}
}

func (d *desk) clickAt(p paint.Point) {
	d.frame(widget.Input{Mouse: p})
	d.frame(widget.Input{Mouse: p, Down: true, Pressed: true})
	d.frame(widget.Input{Mouse: p})
	d.Run(20 * time.Millisecond) // a frame, which shows what the click has set
}

func (d *desk) click(texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		d.clickAt(d.label(text).Box.Centre())
	}
}

// slide puts a slider of the side panel at a share of its length.
func (d *desk) slide(name string, share float64) {
	d.t.Helper()
	const from, length = 77, 132
	d.frame(widget.Input{})
	i := slices.IndexFunc(d.ui.Labels(), func(l paint.Label) bool { return l.Text == name })
	d.clickAt(d.ui.Labels()[i].Box.At(0, 0.5).Add(from+share*length, 0))
}

func (d *desk) press(keys ...ebiten.Key) { d.frame(widget.Input{Keys: keys}) }

// runner adds a player who runs to the right from far away, and returns how far ahead of the server's present the
// desk's player draws them.
func (d *desk) runner() (other *arenatest.Player, lead func() float64) {
	other = d.Enter("runner", "")
	d.Rules.Place(other.Seat(), physics.Vec{X: 2, Y: 24})
	other.Press(game.Input{Move: physics.Vec{X: 1}})
	d.Run(1500 * time.Millisecond)
	return other, func() float64 { return d.me.Scene.Player(other.Seat()).At.X - d.Truth().Player(other.Seat()).At.X }
}
