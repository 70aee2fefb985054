package main

import (
	"cmp"
	"fmt"
	"math"

	"github.com/hindsight/hindsight/examples/ledge/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
)

var look = overlay.Look{
	World:    paint.Rect{X: -17.5, Y: -4.4, W: 35, H: 18},
	Draw:     draw,
	Score:    score,
	Describe: describe,
}

// draw keeps nothing from one frame to the next, so a replay can be sought and scrubbed.
func draw(p *overlay.Picture) {
	drawSky(p)
	drawStage(p)
	drawProps(p)
	drawFighters(p)
	drawMist(p)
	drawEffects(p)
	drawHUD(p)
}

func score(frame *netcode.Frame, seat schema.Seat) string {
	f, _ := game.Fighters.Read(frame.Item(game.Fighters.ID(seat)))
	return fmt.Sprintf("%d of %d", f.Score, game.WinningScore)
}

// describe puts the events that matter into words, for the overlay and the HUD.
func describe(frame *netcode.Frame, e *netcode.Event) string {
	who := nameOf(frame, e.Seat)
	fall, fell := game.Falls.Read(e)
	_, mended := game.Mends.Read(e)
	switch {
	case fell && fall.AfterRound:
		return ""
	case fell && fall.Scorer != 0:
		return nameOf(frame, schema.Seat(fall.Scorer)) + " knocked " + who + " off"
	case fell:
		return who + " slipped"
	case mended:
		return who + " took the heart"
	}
	return ""
}

func nameOf(frame *netcode.Frame, seat schema.Seat) string {
	player, _ := frame.Player(seat)
	return paint.Isolate(cmp.Or(player.Name, "Somebody"))
}

// seconds returns the time of a picture, for what moves by itself.
func seconds(p *overlay.Picture) float64 { return p.Frame().Interpolated / game.TickRate }

// scatter returns a number from 0 to 1 that looks random, and is always the same for one n.
func scatter(n int) float64 {
	_, fraction := math.Modf(math.Abs(math.Sin(float64(n)*12.9898+1) * 43758.5453))
	return fraction
}
