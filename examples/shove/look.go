package main

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/examples/shove/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
)

var look = overlay.Look{
	World: paint.Around(paint.Point{}, 2*game.Ring+2, 2*game.Ring+2),
	Draw:  draw,
	Score: score,
}

func draw(p *overlay.Picture) {
	frame := p.Frame()
	p.DiscAt(netcode.Point{}, game.Ring, paint.Raised)
	p.DrawWalls()
	p.DrawShots()
	for it := range game.Bolts.Drawn(frame.Items) {
		p.DiscAt(it.At(), 0.15, paint.Amber.Fade(1-it.Fade))
	}
	for it, puck := range game.Pucks.Drawn(frame.Items) {
		colour := overlay.SeatColour(it.Owner)
		if puck.Cloaked.On() || puck.Away.On() {
			colour = colour.Fade(0.4)
		}
		p.DiscAt(it.At(), game.Radius, colour)
		p.Text(fmt.Sprint(puck.Coins), p.At(it.At()), paint.Strong(13, paint.Night).Aligned(paint.Middle))
	}
	drawTaunts(p)
}

// drawTaunts shows what was said in the last two seconds, under whoever said it.
func drawTaunts(p *overlay.Picture) {
	for e := range p.History.Events(2 * time.Second) {
		line, ok := game.Said.Read(e)
		speaker := p.Frame().Item(game.Pucks.ID(e.Seat))
		if ok && speaker != nil {
			below := p.At(speaker.At()).Add(0, p.Camera.Zoom)
			p.Text(line.Text, below, paint.Plain(14, paint.Bright).Aligned(paint.Middle))
		}
	}
}

func score(frame *netcode.Frame, seat schema.Seat) string {
	puck, seen := game.Pucks.Read(frame.Item(game.Pucks.ID(seat)))
	if !seen {
		return "cloaked"
	}
	return fmt.Sprintf("%d coins", puck.Coins)
}
