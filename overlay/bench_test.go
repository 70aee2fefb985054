package overlay_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

type played struct {
	client  *netcode.Client
	history overlay.History
}

// playMatch fills the plots: twelve seconds of a 16-player match on the mobile link, in real time.
var playMatch = sync.OnceValues(func() (p played, err error) {
	options := match.Defaults()
	options.Bots, options.Fog = game.MaxPlayers, false
	config, err := match.Host(netcode.ServerConfig{}, options)
	if err != nil {
		return p, err
	}
	server, err := netcode.Listen("127.0.0.1:0", config)
	if err != nil {
		return p, err
	}
	defer server.Close()
	over, _ := link.Parse("mobile")
	mobile := link.New(over, 1, time.Now())
	client, err := netcode.Dial(context.Background(), server.Addr().String(), netcode.ClientConfig{Game: game.New()}, mobile)
	if err != nil {
		return p, err
	}
	defer client.Close()
	pilot := match.Pilot(1)
	view := client.Render(time.Now())
	frames := time.Tick(time.Second / 60)
	for range 12 * 60 {
		now := <-frames
		client.SetInput(now, pilot(client, view))
		view = client.Render(now)
		p.history = p.history.Add(client.Capture())
	}
	p.client = client
	return p, nil
})

// BenchmarkFrame measures all that the overlay adds to a frame before Ebitengine takes over: capturing the frame,
// keeping it, and filling the canvas.
func BenchmarkFrame(b *testing.B) {
	p, err := playMatch()
	if err != nil {
		b.Fatal(err)
	}
	for _, state := range []string{"closed", "open", "frozen"} {
		b.Run(state, func(b *testing.B) {
			var ui widget.UI
			o := overlay.New(overlay.Config{Game: game.New(), Client: p.client, Link: link.New(link.Config{}, 1, time.Now())})
			o.Open = state != "closed"
			o.Layers.Shapes = true
			if state == "frozen" {
				o.Freeze(p.history)
			}
			var kept overlay.History
			for b.Loop() {
				kept = kept.Add(p.client.Capture())
				ui.Begin(widget.Input{}, 1280, 720, 1)
				camera := paint.Camera{Area: o.PlayArea(ui.Bounds()), Centre: paint.Pt(20, 10), Zoom: 22}
				o.Update(&ui, ui.Bounds(), camera, p.history)
				ui.End()
			}
		})
	}
}
