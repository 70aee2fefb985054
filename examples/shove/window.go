package main

import (
	"context"
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

const width, height = 1100, 700

type window struct {
	client  *netcode.Client
	overlay *overlay.Overlay
	history overlay.History
	ui      widget.UI
	poller  widget.Poller
}

func play(ctx context.Context, address string, over *link.Link) error {
	game := newGame()
	dialed, err := netcode.Dial(ctx, address, netcode.ClientConfig{Game: game}, over)
	if err != nil {
		return err
	}
	defer dialed.Close()
	w := &window{client: dialed.Client, overlay: overlay.New(overlay.Config{Game: game, Client: dialed.Client, Link: over})}
	w.overlay.Open = true
	ebiten.SetWindowTitle("Shove: WASD moves, a click shoots, C buys a cloak")
	ebiten.SetWindowSize(width, height)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGame(w)
}

func (w *window) Update() error {
	ui, now := &w.ui, time.Now()
	ui.Begin(w.poller.Poll(now, 1), width, height, 1)
	defer ui.End()
	area := w.overlay.PlayArea(ui.Bounds())
	camera := paint.Camera{Area: area, Zoom: area.H / (2*ring + 2)}

	w.client.SetInput(now, w.input(camera))
	view := w.client.Render(now)
	w.history = w.history.Add(w.client.Capture())
	draw(&ui.Canvas, camera, w.overlay.Shown(w.history).Last())
	w.overlay.Update(ui, ui.Bounds(), camera, w.history)
	return view.Status.Err
}

func (w *window) input(camera paint.Camera) schema.Input {
	held := func(key ebiten.Key) int32 { return map[bool]int32{true: 1}[ebiten.IsKeyPressed(key)] }
	in := schema.Input{cGoX: held(ebiten.KeyD) - held(ebiten.KeyA), cGoY: held(ebiten.KeyS) - held(ebiten.KeyW)}
	shown, mouse := w.history.Last(), w.ui.Input.Mouse
	if me := shown.Item(schema.ID(shown.Status.Seat)); me != nil && w.ui.Input.Pressed && camera.Area.Holds(mouse) {
		x, y := camera.ToWorld(mouse)
		fire(&in, me.At(), netcode.Point{X: x, Y: y})
	}
	if w.ui.Key(ebiten.KeyC) {
		_, _ = w.client.Request(buyCloak, 0) // it fails only while the connection is down
	}
	return in
}

func draw(c *paint.Canvas, camera paint.Camera, f *netcode.Frame) {
	at, m := func(p netcode.Point) paint.Point { return camera.ToCanvas(p.X, p.Y) }, camera.Zoom
	c.Fill(camera.Area, 0, paint.Night)
	c.Disc(camera.Area.Centre(), ring*m, paint.Raised)
	c.Box(camera.Area.Centre(), pillar*m, pillar*m, 0, 0, 0, paint.Faint)
	for _, s := range f.Shots {
		c.Line(at(s.Seen.From), at(s.Seen.To), 2, paint.Bright.Fade(1-(f.Predicted-float64(s.Tick))/15))
	}
	for _, it := range f.Items {
		colour := map[bool]paint.Colour{true: paint.Cyan, false: paint.Orange}[it.Owner == f.Status.Seat]
		c.Disc(at(it.At()), radius*m, colour.Fade(1-0.6*min(it.Values[fCloak]+it.Values[fAway], 1)))
		c.Text(fmt.Sprint(it.Values[fCoins]), at(it.At()).Add(radius*m+3, 0), paint.Strong(14, paint.Amber))
	}
}

func (w *window) Draw(screen *ebiten.Image)  { w.ui.Present(screen) }
func (w *window) Layout(int, int) (int, int) { return width, height }
