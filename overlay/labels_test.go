package overlay_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

func TestLabelsCoverNeitherEachOtherNorAPlayer(t *testing.T) {
	arenatest.Play(t, arenatest.Setup{Seed: 1, Bots: game.MaxPlayers}, func(t *testing.T, a *arenatest.Arena) {
		p := a.Pilots(1, netcode.ClientConfig{}, "awful")[0]
		o := overlay.New(overlay.Config{Game: game.New()})
		o.Layers.Predicted = true
		seen := 0
		var h overlay.History
		var c paint.Canvas
		overlap := func(a, b paint.Rect) bool { return a.Inset(-b.W/2, -b.H/2+2).Holds(b.Centre()) }
		p.Watch = func() {
			h = h.Add(p.Client.Capture())
			if len(h)%5 != 0 || t.Failed() {
				return
			}
			c.Reset(800, 600, 1)
			camera := paint.Camera{Area: c.Bounds(), Centre: paint.Point(p.Scene.Eye), Zoom: 40}
			o.DrawLayers(&c, camera, h)
			labels := c.Labels()
			for i, l := range labels {
				seen++
				for _, other := range labels[:i] {
					if overlap(l.Box, other.Box) {
						t.Errorf("%+v covers %+v", l, other)
					}
				}
				for _, body := range p.Scene.Players {
					if overlap(l.Box, paint.Around(camera.ToCanvas(body.At.X, body.At.Y), camera.Zoom, camera.Zoom)) {
						t.Errorf("%+v covers the player at %v", l, body.At)
					}
				}
			}
		}
		a.Run(20 * time.Second)
		if seen < 200 {
			t.Errorf("only %d labels were drawn", seen)
		}
	})
}

func TestPlotsShowAnOutageAndNotTheLastHealthyValues(t *testing.T) {
	atDesk(t, arenatest.Setup{}, slowLink, func(d *desk) {
		d.shows("down 0")
		d.lacks("jitter –")
		d.me.Link.SetUnplugged(true)
		d.Run(time.Second)
		d.shows("down 100", "jitter –", "server tick –")
	})
}

func TestATargetsLabelKeepsOffTheRay(t *testing.T) {
	var c paint.Canvas
	c.Reset(800, 600, 1)
	camera := paint.Camera{Area: c.Bounds(), Zoom: 40}
	const rayY = 1.3 // just below the target, where a label would go first
	ray := core.Trace{From: core.Point{X: -8, Y: rayY}, To: core.Point{X: 8, Y: rayY}, Nearest: 1, Poses: []core.Pose{{ID: 1}}}
	shot := &core.Shot{Seen: ray, Verdict: &core.Verdict{Trace: ray}}
	overlay.New(overlay.Config{Game: game.New()}).DrawShot(&c, camera, &core.Frame{}, shot, overlay.AllSides)
	i := slices.IndexFunc(c.Labels(), func(l paint.Label) bool { return strings.Contains(l.Text, "screen and on") })
	if i < 0 || c.Labels()[i].Box.Holds(camera.ToCanvas(0, rayY)) {
		t.Errorf("got the labels %+v, want the target's, and clear of the ray", c.Labels())
	}
}

func TestALongDiagnosisIsShownWhole(t *testing.T) {
	atDesk(t, arenatest.Setup{}, slowLink, func(d *desk) {
		f := d.history.Last()
		f.Stats.Desyncs = 1
		f.Stats.Desync = core.Desync{Tick: 7984, ID: 81, Kind: game.PlayerKind.Index(), Field: 2, Client: -5111, Server: -3577}
		want := f.Stats.Desync.Describe(game.New().Schema)
		for _, width := range []float64{1280, 800, 360} {
			for range 2 { // the first frame finds out how much room it needs
				d.frameAt(widget.Input{}, width)
			}
			if got := strings.Join(d.texts(), " "); !strings.Contains(got, want+". Also: a slow link.") {
				d.t.Errorf("at a width of %g the screen says %q, want %q in it", width, got, want)
			}
			first, _ := d.find("This client's step")
			if play := d.overlay.PlayArea(d.ui.Bounds()); first.Box.Y < play.H {
				d.t.Errorf("at a width of %g the diagnosis starts at %v, want it below the game, %v", width, first.Box, play)
			}
		}
	})
}

func TestALabelStandsNearerToItsOwnPlaceThanToAnother(t *testing.T) {
	var c paint.Canvas
	for _, now := range []core.Point{{Y: 1.2}, {Y: -1.2}, {X: 1.2}, {X: -0.9, Y: 0.9}} {
		c.Reset(800, 600, 1)
		camera := paint.Camera{Area: c.Bounds(), Zoom: 40}
		target := core.Pose{ID: 1, Kind: game.PlayerKind.Index(), Owner: 2, Now: now}
		ray := core.Trace{From: core.Point{X: -8}, To: core.Point{X: -0.5}, Hit: 1, Nearest: 1, Poses: []core.Pose{target}}
		shot := &core.Shot{Verdict: &core.Verdict{Shooter: 1, Trace: ray}}
		overlay.New(overlay.Config{Game: game.New()}).DrawShot(&c, camera, &core.Frame{}, shot, overlay.ServersSide)
		for words, places := range map[string][2]core.Point{"as judged": {{}, now}, "by then": {now, {}}} {
			i := slices.IndexFunc(c.Labels(), func(l paint.Label) bool { return strings.Contains(l.Text, words) })
			if i < 0 {
				t.Fatalf("got the labels %+v, want one with %q", c.Labels(), words)
			}
			box := c.Labels()[i].Box
			away := func(place core.Point) float64 {
				at := camera.ToCanvas(place.X, place.Y)
				return math.Hypot(max(box.X-at.X, at.X-box.X-box.W, 0), max(box.Y-at.Y, at.Y-box.Y-box.H, 0))
			}
			if own, other := away(places[0]), away(places[1]); own > other+4 {
				t.Errorf("with the target at %v by then, %q is %.0f from its place and %.0f from the other", now, words, own, other)
			}
		}
	}
}

func TestAShotThatHitsNobodyLeavesOnlyItsLine(t *testing.T) {
	triangles := func(draw func(*paint.Canvas, paint.Camera)) int {
		var c paint.Canvas
		c.Reset(800, 600, 1)
		draw(&c, paint.Camera{Area: c.Bounds(), Zoom: 40})
		return c.Triangles()
	}
	drawing := func(ray core.Trace) func(*paint.Canvas, paint.Camera) {
		return func(c *paint.Canvas, camera paint.Camera) {
			shot := &core.Shot{Verdict: &core.Verdict{Trace: ray}}
			overlay.New(overlay.Config{Game: game.New()}).DrawShot(c, camera, &core.Frame{}, shot, overlay.AllSides)
		}
	}
	added := triangles(drawing(core.Trace{To: core.Point{X: 5}})) - triangles(drawing(core.Trace{}))
	line := triangles(func(c *paint.Canvas, _ paint.Camera) { c.Line(paint.Pt(0, 9), paint.Pt(99, 9), 1.5, paint.Pink) })
	if added != line {
		t.Errorf("the shot takes %d triangles, want the %d of one line", added, line)
	}
}
