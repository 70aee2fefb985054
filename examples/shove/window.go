package main

import (
	"context"
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/examples/shove/game"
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

func play(ctx context.Context, shared *netcode.Game, address string, over *link.Link) error {
	dialed, err := netcode.Dial(ctx, address, netcode.ClientConfig{Game: shared}, over)
	if err != nil {
		return err
	}
	defer dialed.Close()
	w := &window{client: dialed}
	w.overlay = overlay.New(overlay.Config{Game: shared, Client: w.client, Link: over})
	w.overlay.Open = true
	ebiten.SetWindowTitle("Shove: WASD moves, a click shoots, E throws, C cloaks, T taunts")
	ebiten.SetWindowSize(width, height)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGame(w)
}

func (w *window) Update() error {
	now := time.Now()
	ui := &w.ui
	ui.Begin(w.poller.Poll(now, 1), width, height, 1)
	defer ui.End()
	area := w.overlay.PlayArea(ui.Bounds())
	camera := paint.Camera{Area: area, Zoom: area.H / (2*game.Ring + 2)}
	if ui.Key(ebiten.KeyT) {
		_, _ = game.Say.Send(w.client, game.Words{Text: "Mind the edge!"}) // it fails only while the connection is down
	}
	w.client.SetInput(now, game.Def.Pack(w.input(camera)))
	view := w.client.Render(now)
	w.history = w.history.Add(w.client.Capture())
	draw(&ui.Canvas, camera, w.overlay.Shown(w.history))
	w.overlay.Update(ui, ui.Bounds(), camera, w.history)
	return view.Status.Err
}

// input reads the keys and the mouse.
func (w *window) input(camera paint.Camera) game.Input {
	mouse := w.ui.Input.Mouse
	in := game.Input{
		GoX:   axis(ebiten.KeyA, ebiten.KeyD),
		GoY:   axis(ebiten.KeyW, ebiten.KeyS),
		Fire:  w.ui.Input.Pressed && camera.Area.Holds(mouse),
		Throw: w.ui.Key(ebiten.KeyE),
		Cloak: ebiten.IsKeyPressed(ebiten.KeyC),
	}
	if in.Fire || in.Throw {
		shown := w.history.Last()
		me, _ := game.Pucks.Read(shown.Item(game.Pucks.ID(shown.Status.Seat)))
		muzzle := camera.ToCanvas(me.At().X, me.At().Y)
		in.Aim, _ = muzzle.Toward(mouse)
	}
	return in
}

// axis returns -1, 0 or 1 for two keys that oppose each other.
func axis(less, more ebiten.Key) int32 {
	var sum int32
	if ebiten.IsKeyPressed(less) {
		sum--
	}
	if ebiten.IsKeyPressed(more) {
		sum++
	}
	return sum
}

func draw(c *paint.Canvas, camera paint.Camera, history overlay.History) {
	const beamTicks = 15
	frame := history.Last()
	metre := camera.Zoom
	onCanvas := func(p netcode.Point) paint.Point { return camera.ToCanvas(p.X, p.Y) }

	c.Fill(camera.Area, 0, paint.Night)
	c.Disc(camera.Area.Centre(), game.Ring*metre, paint.Raised)
	c.Box(camera.Area.Centre(), game.Pillar*metre, game.Pillar*metre, 0, 0, 0, paint.Faint)
	for _, shot := range frame.Shots {
		age := frame.Predicted - float64(shot.Tick)
		c.Line(onCanvas(shot.Seen.From), onCanvas(shot.Seen.To), 2, paint.Bright.Fade(1-age/beamTicks))
	}
	for it := range game.Bolts.Drawn(frame.Items) {
		c.Disc(onCanvas(it.At()), 0.15*metre, paint.Amber.Fade(1-it.Fade))
	}
	for it, p := range game.Pucks.Drawn(frame.Items) {
		colour := paint.Orange
		if it.Owner == frame.Status.Seat {
			colour = paint.Cyan
		}
		if p.Cloaked.On() || p.Away.On() {
			colour = colour.Fade(0.4)
		}
		centre := onCanvas(it.At())
		c.Disc(centre, game.Radius*metre, colour)
		c.Text(fmt.Sprint(p.Coins), centre.Add(game.Radius*metre+3, 0), paint.Strong(14, paint.Amber))
	}
	for e := range history.Events(2 * time.Second) {
		line, ok := game.Said.Read(e)
		speaker := frame.Item(game.Pucks.ID(e.Seat))
		if ok && speaker != nil {
			above := onCanvas(speaker.At()).Add(0, -metre)
			c.Text(line.Text, above, paint.Plain(14, paint.Bright).Aligned(paint.Middle))
		}
	}
}

func (w *window) Draw(screen *ebiten.Image)  { w.ui.Present(screen) }
func (w *window) Layout(int, int) (int, int) { return width, height }
