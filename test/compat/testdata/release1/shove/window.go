package main

import (
	"context"
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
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

func play(ctx context.Context, game *netcode.Game, address string, over *link.Link) error {
	dialed, err := netcode.Dial(ctx, address, netcode.ClientConfig{Game: game}, over)
	if err != nil {
		return err
	}
	defer dialed.Close()
	w := &window{client: dialed.Client, overlay: overlay.New(overlay.Config{Game: game, Client: dialed.Client, Link: over})}
	w.overlay.Open = true
	ebiten.SetWindowTitle("Shove: WASD moves, a click shoots, E throws, C cloaks, T taunts")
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
	w.client.SetInput(now, def.Pack(w.input(camera)))
	view := w.client.Render(now)
	w.history = w.history.Add(w.client.Capture())
	draw(&ui.Canvas, camera, w.overlay.Shown(w.history))
	w.overlay.Update(ui, ui.Bounds(), camera, w.history)
	return view.Status.Err
}

func (w *window) input(camera paint.Camera) input {
	held := func(key ebiten.Key) int32 { return map[bool]int32{true: 1}[ebiten.IsKeyPressed(key)] }
	ui, shown := &w.ui, w.history.Last()
	me, _ := pucks.Read(shown.Item(pucks.ID(shown.Status.Seat)))
	in := input{GoX: held(ebiten.KeyD) - held(ebiten.KeyA), GoY: held(ebiten.KeyS) - held(ebiten.KeyW), Cloak: held(ebiten.KeyC) > 0}
	if in.Fire, in.Throw = ui.Input.Pressed && camera.Area.Holds(ui.Input.Mouse), ui.Key(ebiten.KeyE); in.Fire || in.Throw {
		in.Aim, _ = camera.ToCanvas(me.At().X, me.At().Y).Toward(ui.Input.Mouse)
	}
	if ui.Key(ebiten.KeyT) {
		_, _ = say.Send(w.client, words{"Mind the edge!"}) // it fails only while the connection is down
	}
	return in
}

func draw(c *paint.Canvas, camera paint.Camera, h overlay.History) {
	at, m, f := func(p netcode.Point) paint.Point { return camera.ToCanvas(p.X, p.Y) }, camera.Zoom, h.Last()
	c.Fill(camera.Area, 0, paint.Night)
	c.Disc(camera.Area.Centre(), ring*m, paint.Raised)
	c.Box(camera.Area.Centre(), pillar*m, pillar*m, 0, 0, 0, paint.Faint)
	for _, s := range f.Shots {
		c.Line(at(s.Seen.From), at(s.Seen.To), 2, paint.Bright.Fade(1-(f.Predicted-float64(s.Tick))/15))
	}
	for it := range bolts.Drawn(f.Items) {
		c.Disc(at(it.At()), 0.15*m, paint.Amber.Fade(1-it.Fade))
	}
	for it, p := range pucks.Drawn(f.Items) {
		colour := map[bool]paint.Colour{true: paint.Cyan, false: paint.Orange}[it.Owner == f.Status.Seat]
		c.Disc(at(it.At()), radius*m, colour.Fade(map[bool]float64{true: 0.4, false: 1}[p.Cloaked.On() || p.Away.On()]))
		c.Text(fmt.Sprint(p.Coins), at(it.At()).Add(radius*m+3, 0), paint.Strong(14, paint.Amber))
	}
	for e := range h.Events(2 * time.Second) {
		if line, ok := said.Read(e); ok && f.Item(pucks.ID(e.Seat)) != nil {
			c.Text(line.Text, at(f.Item(pucks.ID(e.Seat)).At()).Add(0, -m), paint.Plain(14, paint.Bright).Aligned(paint.Middle))
		}
	}
}

func (w *window) Draw(screen *ebiten.Image)  { w.ui.Present(screen) }
func (w *window) Layout(int, int) (int, int) { return width, height }
