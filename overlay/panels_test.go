package overlay_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

func TestAKnownPushGivesOneArrowOfThatSizeAndCauseWhichFades(t *testing.T) {
	atDesk(t, arenatest.Setup{}, slowLink, func(d *desk) {
		d.Rules.Shove(d.me.Seat(), physics.Vec{X: 0.75, Y: -1}, physics.Vec{})
		d.Run(time.Second)
		marks := d.history.Corrections(overlay.Span)
		if len(marks) != 1 {
			d.t.Fatalf("got %d corrections, want 1", len(marks))
		}
		m := marks[0]
		expect.Equal(d.t, "the arrow's tail", m.Predicted, netcode.Point(home))
		expect.Equal(d.t, "its head", m.Authoritative, netcode.Point{X: 10.75, Y: 9})
		expect.Equal(d.t, "its cause", m.Cause, core.CauseServer)
		d.shows("You were shown 1.2 m out of place", "surprise 1") // its label, and its count on the plot
		d.click("Corrections")
		d.lacks("You were shown 1.2 m out of place")
		d.click("Corrections")
		d.Run(3 * time.Second)
		d.lacks("You were shown 1.2 m out of place")
		d.shows("surprise 1") // the plot's stem outlasts the arrow
	})
}

func TestTheOverlayOpensOnTheLayersThatSayWhy(t *testing.T) {
	got := overlay.New(overlay.Config{Game: game.New()}).Layers
	expect.Equal(t, "the layers", got, overlay.Layers{Shots: true, Corrections: true})
}

func TestEachLayerSwitchChangesItsOwnLayerOnly(t *testing.T) {
	atDesk(t, arenatest.Setup{}, slowLink, func(d *desk) {
		d.me.Press(game.Input{Move: physics.Vec{X: 1}, Fire: true})
		d.Rules.Shove(d.me.Seat(), physics.Vec{Y: 1}, physics.Vec{})
		d.Run(600 * time.Millisecond)
		l := &d.overlay.Layers
		*l = overlay.Layers{}
		drawn := func() int {
			var c paint.Canvas
			c.Reset(1280, 720, 1)
			d.overlay.DrawLayers(&c, camera(c.Bounds()), d.history)
			return c.Triangles()
		}
		expect.Equal(d.t, "triangles with every layer off", drawn(), 0)
		for name, want := range map[string]overlay.Layers{
			"Predicted body": {Predicted: true}, "Authoritative ghost": {Authoritative: true}, "Interpolated position": {Interpolated: true},
			"Resimulated path": {Path: true}, "Shots": {Shots: true}, "Corrections": {Corrections: true}, "Collision shapes": {Shapes: true},
		} {
			d.click(name)
			expect.Equal(d.t, "the layers after a click on "+name, *l, want)
			expect.Above(d.t, "triangles of "+name, drawn(), 0)
			d.click(name)
		}
	})
}

func TestTheGhostTrailsThePredictionAlongTheResimulatedPath(t *testing.T) {
	atDesk(t, arenatest.Setup{}, slowLink, func(d *desk) {
		d.me.Press(game.Input{Move: physics.Vec{X: 1}})
		d.Run(2 * time.Second)
		f := d.history.Last()
		b, speed := f.Bodies[0], d.me.Scene.Me().Velocity.X
		expect.Near(d.t, "metres that the ghost trails, a round trip and a margin", b.Predicted.At.X-b.Authoritative.At.X, 0.22*speed, 0.2)
		expect.Below(d.t, "the interpolated x, behind the ghost's", b.Interpolated.At.X, b.Authoritative.At.X)
		expect.Equal(d.t, "the predicted place", b.Predicted.At, netcode.Point(d.me.Scene.Me().At))
		expect.Equal(d.t, "the path's start", f.Path[0], b.Authoritative.At)
		expect.Equal(d.t, "its dots, one more than the unconfirmed inputs", len(f.Path), int(f.Input-f.Truth.Tick)+1)
	})
}

func TestARefusedShotSaysWhy(t *testing.T) {
	atDesk(t, arenatest.Setup{}, slowLink, func(d *desk) {
		for range 2 {
			d.me.Press(game.Input{Fire: true})
			d.Run(200 * time.Millisecond)
		}
		d.Run(300 * time.Millisecond)
		d.shows("You tried to shoot, but it was too soon")
	})
}

func TestNothingIsShownOfAPlayerThatTheGameHides(t *testing.T) {
	atDesk(t, arenatest.Setup{}, slowLink, func(d *desk) {
		other := d.Enter("lurker", "")
		d.Rules.Place(other.Seat(), home.Add(physics.Vec{X: 8, Y: 1.5}))
		d.Run(time.Second)
		d.me.Press(game.Input{Fire: true, Target: home.Add(physics.Vec{X: 20})})
		d.Run(500 * time.Millisecond)
		d.click("State")
		traces := func() (triangles int, named bool) {
			for range d.history.Last().Truth.Entities {
				d.clickAt(d.label("tick").Box.At(0, 0).Add(258, -34)) // the next entity
				named = named || slices.ContainsFunc(d.ui.Labels(), func(l paint.Label) bool {
					return strings.Contains(l.Text, "lurker") && !strings.HasPrefix(l.Text, "score")
				})
			}
			var c paint.Canvas
			c.Reset(1280, 720, 1)
			d.overlay.DrawLayers(&c, camera(c.Bounds()), d.history)
			return c.Triangles(), named
		}
		seen, named := traces()
		expect.Equal(d.t, "the lurker is named while in sight", named, true)
		d.hidden = d.me.Scene.Player(other.Seat()).ID
		unseen, named := traces()
		expect.Equal(d.t, "the lurker is named once hidden", named, false)
		expect.Below(d.t, "triangles without their outline", unseen, seen)
	})
}

func TestAVictimReadsTheNameOfAProjectileThatHasLeftThePicture(t *testing.T) {
	atDesk(t, arenatest.Setup{}, "lan", func(d *desk) {
		other := d.Enter("Bo", "lan")
		d.Rules.Place(other.Seat(), home.Add(physics.Vec{X: 4}))
		d.Run(2 * time.Second)
		other.Press(game.Input{Use: game.Grenade, Target: home})
		d.Await("the verdict", 2*time.Second, func() bool { return len(d.me.Shots) > 0 })
		d.hidden = d.me.Shots[0].Verdict.Projectile
		d.Run(100 * time.Millisecond)
		d.shows("Bo's grenade hit you")
	})
}

func TestTrafficPanelAddsUpToWhatCrossedTheLinkLargestFirst(t *testing.T) {
	atDesk(t, arenatest.Setup{}, "lan", func(d *desk) {
		dice := rand.New(rand.NewPCG(1, 1))
		d.me.Pilot = func(*netcode.Client, *netcode.View) schema.Input {
			return game.Input{Aim: 7 * dice.Float64(), Move: physics.Heading(7 * dice.Float64())}.Pack()
		}
		d.click("Traffic")
		const headers = 60 * 28
		before := d.me.BytesDown
		d.Run(2 * time.Second)
		crossed := float64(d.me.BytesDown-before)/2 + headers
		var shown float64
		_, _ = fmt.Sscanf(d.label("Received").Text, "Received: %f", &shown)
		expect.Near(d.t, "bytes a second shown as received", shown, crossed, 0.03*crossed)

		d.click("by field")
		var rates []int
		for _, l := range d.ui.Labels() {
			if number, ok := strings.CutSuffix(l.Text, " B/s"); ok {
				rate, _ := strconv.Atoi(number)
				rates = append(rates, rate)
			}
		}
		if len(rates) <= 3 || !slices.IsSortedFunc(rates, func(a, b int) int { return b - a }) {
			d.t.Errorf("the rates are %v, want more than three, the largest first", rates)
		}
		expect.Below(d.t, "the y of a random field of ten bits, over one of four", d.label("player.aim").Box.Y, d.label("player.move").Box.Y)
	})
}

func TestStatusPanelFollowsARequestFromPendingToRefused(t *testing.T) {
	atDesk(t, arenatest.Setup{}, slowLink, func(d *desk) {
		d.click("Status")
		d.rowIs("Seat", "1 in room 1")
		if _, err := d.me.Client.Request(game.Buy()); err != nil {
			d.t.Fatal(err)
		}
		d.Run(100 * time.Millisecond)
		d.shows("#1 buy")
		d.Run(300 * time.Millisecond)
		d.lacks("#1 buy")
		d.shows("Request #1 buy: it costs 3")
	})
}

func TestFreezeScrubsThirtySecondsWhileTheConnectionLives(t *testing.T) {
	atDesk(t, arenatest.Setup{}, slowLink, func(d *desk) {
		d.Run(35 * time.Second)
		d.overlay.Open = false
		d.overlay.Freeze(d.history)
		end := d.history.Last()
		shown := func() *netcode.Frame { return d.overlay.Shown(d.history).Last() }
		showing := func(when string, want *netcode.Frame) {
			d.t.Helper()
			if got := shown(); got != want {
				d.t.Errorf("%s: got a frame of %v, want the very one of %v", when, got.At, want.At)
			}
		}
		d.Run(40 * time.Second)
		showing("forty seconds into a freeze", end)
		expect.Equal(d.t, "live behind the picture", d.me.Live(), true)
		expect.Equal(d.t, "resumes", d.me.View.Stats.Resumes, 0)
		d.press(ebiten.KeyArrowLeft)
		expect.Near(d.t, "the way back by one frame", end.At-shown().At, time.Second/60, time.Millisecond)
		d.press(ebiten.KeyHome)
		expect.Near(d.t, "the way back to the start", end.At-shown().At, overlay.Span, 20*time.Millisecond)
		track := d.label("Back to play").Box.Centre()
		d.frame(widget.Input{Mouse: track.Add(200, 0), Down: true, Pressed: true})
		pressed := shown().At
		d.frame(widget.Input{Mouse: track.Add(668, -200), Down: true})
		expect.Near(d.t, "the time moved by a drag of half the bar", shown().At-pressed, 15*time.Second, time.Second)
		expect.Equal(d.t, "the drag captures the mouse", d.ui.Captured(), true)
		d.click("Back to play")
		showing("back in play", d.history.Last())
		expect.Equal(d.t, "the overlay is open", d.overlay.Open, false)
	})
}

func TestClickingASpikeFreezesOnItAndBothStatesCanBeRead(t *testing.T) {
	atDesk(t, arenatest.Setup{}, slowLink, func(d *desk) {
		d.Run(10 * time.Second)
		d.Rules.Shove(d.me.Seat(), physics.Vec{X: 2}, physics.Vec{})
		d.Run(5 * time.Second)
		graph := d.label("Corrections, cm").Box.At(0, 0).Add(28, 40)
		spike := graph.Add(0.51*450, 0)
		d.frame(widget.Input{Mouse: spike})
		if _, ok := d.find("You were shown 2.0 m out of place"); !ok {
			d.t.Errorf("the screen has %q, want a read-out of the 2.0 m under the mouse", d.texts())
		}
		d.clickAt(spike)
		expect.Equal(d.t, "frozen by the click", d.overlay.Frozen(), true)
		d.shows("You were shown 2.0 m out of place")
		d.click("State")
		d.rowIs("x", "10.000", "12.000", "12.000")
		ticks := d.row("tick")
		expect.Equal(d.t, "the second column's tick", ticks[1], ticks[0])
		expect.Differs(d.t, "the third column's tick", ticks[2], ticks[1])
	})
}

func TestPanelsCaptureTheMouseAndThePlayAreaDoesNot(t *testing.T) {
	atDesk(t, arenatest.Setup{}, "lan", func(d *desk) {
		d.frame(widget.Input{})
		play := d.overlay.PlayArea(d.ui.Bounds())
		if play.W < 960 || play.H < 540 {
			d.t.Errorf("the play area is %g by %g, want at least 960 by 540", play.W, play.H)
		}
		for x := 5.0; x < 1280; x += 90 {
			for y := 5.0; y < 720; y += 70 {
				d.frame(widget.Input{Mouse: paint.Pt(x, y)})
				expect.Equal(d.t, fmt.Sprintf("the mouse is captured at %g, %g", x, y), d.ui.Captured(), !play.Holds(paint.Pt(x, y)))
			}
		}
		d.frame(widget.Input{Mouse: paint.Pt(1100, 700), Down: true, Pressed: true})
		d.frame(widget.Input{Mouse: play.Centre(), Down: true})
		expect.Equal(d.t, "a press on a panel stays captured", d.ui.Captured(), true)
		d.clickAt(paint.Pt(play.W-18, play.H+13))
		d.clickAt(paint.Pt(1265, 16))
		play = d.overlay.PlayArea(d.ui.Bounds())
		expect.Above(d.t, "the play area's width with the panels folded", play.W, 1250)
		expect.Above(d.t, "its height", play.H, 690)
	})
}

func TestNoTextIsCutOffOrOverlapsInABusyMatch(t *testing.T) {
	atDesk(t, arenatest.Setup{Bots: 16, Fog: true}, "awful", func(d *desk) {
		d.Run(10 * time.Second)
		d.overlay.Freeze(d.history)
		for _, tab := range []string{"Layers", "Controls", "Traffic", "by kind", "by field", "Status", "State"} {
			d.click(tab)
			d.frame(widget.Input{})
			labels := d.ui.Labels()
			expect.Above(d.t, "texts under "+tab, len(labels), 20)
			for i, a := range labels {
				if strings.HasSuffix(a.Text, "…") || !d.ui.Bounds().Holds(a.Box.At(1, 1)) {
					d.t.Errorf("under %s, %q is at %v, want it whole and within %v", tab, a.Text, a.Box, d.ui.Bounds())
				}
				for _, b := range labels[:i] {
					if a.Box.Inset(-b.Box.W/2, -b.Box.H/2).Holds(b.Box.Centre()) {
						d.t.Errorf("under %s, %q is at %v, want it clear of %q at %v", tab, a.Text, a.Box, b.Text, b.Box)
					}
				}
			}
		}
	})
}

func TestAFastScreenKeepsEveryEventInBoundedMemory(t *testing.T) {
	atDesk(t, arenatest.Setup{Bots: 6}, "lan", func(d *desk) {
		d.me.FrameRate = 500
		d.me.Events = nil
		d.history = nil
		d.Run(6 * time.Second)
		events := 0
		for range d.history.Events(overlay.Span) {
			events++
		}
		expect.Equal(d.t, "events kept", events, len(d.me.Events))
		expect.Above(d.t, "events in the match", events, 10)
		expect.Below(d.t, "frames kept", len(d.history), 611)
	})
}
