package overlay_test

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
)

func TestLabelsCoverNeitherEachOtherNorAPlayer(t *testing.T) {
	arenatest.Play(t, arenatest.Setup{Seed: 1, Bots: game.MaxPlayers}, func(t *testing.T, a *arenatest.Arena) {
		p := a.Pilots(1, netcode.ClientConfig{}, "awful")[0]
		o := overlay.New(overlay.Config{Game: game.New()})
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
