package main

import (
	"fmt"
	"strconv"
	"time"

	"github.com/hindsight/hindsight/examples/ledge/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
)

func drawHUD(p *overlay.Picture) {
	round, ok := game.Rounds.Read(p.Frame().Item(game.Rounds.IDAt(0)))
	if !ok {
		return
	}
	p.Layer()
	area := p.Camera.Area.Inset(12, 8)
	cards := area.CutBottom(48)
	if p.HUD != nil {
		cards = cards.Inset(p.HUD.Corners, 0) // between the thumbs
	}
	drawCards(p, cards)
	drawNews(p, area)
	if round.Over.On() {
		drawResult(p, round)
		return
	}
	left := time.Duration(round.Left) * time.Second / game.TickRate
	clock := fmt.Sprintf("Round %d   %s", round.Number, paint.Clock(left))
	p.TextIn(clock, area.CutTop(22), paint.Strong(16, paint.Bright))
	goal := fmt.Sprintf("First to %d", game.WinningScore)
	p.TextIn(goal, area.CutTop(18), paint.Plain(12, paint.Muted))
	drawHints(p)
	drawCountdown(p, round.Countdown())
}

// drawCountdown counts from three to the start of a round.
func drawCountdown(p *overlay.Picture, ticks int32) {
	const beat = game.CountdownTicks / 3
	if ticks == 0 {
		return
	}
	middle := p.Camera.Area.At(0.5, 0.42)
	p.Disc(middle, 42, paint.Night.Fade(0.85))
	p.Text(strconv.Itoa(int(ticks-1)/beat+1), middle, paint.Strong(48, paint.Bright).Aligned(paint.Middle))
}

// drawCards draws a card for each fighter in a row.
func drawCards(p *overlay.Picture, row paint.Rect) {
	const widest, gap = 180, 8
	frame := p.Frame()
	count := len(frame.Players)
	row = paint.Around(row.Centre(), min(row.W, float64(count)*widest), row.H)
	for i, player := range frame.Players {
		f, ok := game.Fighters.Read(frame.Item(game.Fighters.ID(player.Seat)))
		if ok {
			drawCard(p, row.Column(i, count, gap), player, &f)
		}
	}
}

// drawCard draws a fighter's name, points and damage.
func drawCard(p *overlay.Picture, card paint.Rect, player netcode.Player, f *game.Fighter) {
	const roomy = 140 // canvas units
	colour := p.SeatColour(player.Seat)
	p.Fill(card, 8, paint.Night.Fade(0.8))
	if p.Frame().Status.IsLocal(player.Seat) {
		p.Canvas.Frame(card, 8, 2, colour)
	}
	inside := card.Inset(min(10, card.W/12), 6)
	size := 22.0
	if card.W < roomy {
		size = 13
	}
	heat := paint.Bright.Mix(paint.Amber, min(float64(f.Damage)/40, 1)).Mix(paint.Red, min(float64(f.Damage)/110, 1))
	top := inside.CutTop(22)
	top.CutRight(p.TextIn(fmt.Sprintf("%d%%", f.Damage), top, paint.Strong(size, heat).Aligned(paint.Right)) + 4)
	p.TextIn(paint.Isolate(player.Name), top, paint.Strong(13, colour))
	for point := range game.WinningScore {
		pip := paint.Edge
		if point < int(f.Score) {
			pip = colour
		}
		p.Fill(inside.Column(point, game.WinningScore, 3).Inset(0, 4), 3, pip)
	}
}

// drawNews lists the latest falls in the top right corner.
func drawNews(p *overlay.Picture, area paint.Rect) {
	const shownFor = 4 * time.Second
	area = area.CutRight(area.W / 2)
	area.CutTop(32) // for the window's card about disputes
	for e, arrived := range p.History.Events(shownFor) {
		text := describe(arrived, e)
		if text != "" {
			left := shownFor - (p.Frame().At - arrived.At)
			p.TextIn(text, area.CutTop(19), paint.Plain(13, paint.Bright.Fade(left.Seconds())).Aligned(paint.Right))
		}
	}
}

func drawResult(p *overlay.Picture, round game.Round) {
	winner := round.Winner.Seat()
	title := "A draw"
	if winner != 0 {
		title = nameOf(p.Frame(), winner) + " wins!"
	}
	area := p.Camera.Area
	banner := paint.Around(area.At(0.5, 0.25), min(460, area.W-16), 96)
	p.Fill(banner, 14, paint.Night.Fade(0.85))
	p.Canvas.Frame(banner, 14, 2, p.SeatColour(winner))
	banner = banner.Inset(12, 10)
	p.TextIn(title, banner.CutTop(50), paint.Strong(34, p.SeatColour(winner)).Aligned(paint.Middle))
	next := fmt.Sprintf("Next round in %d", (round.Left-1)/game.TickRate+1)
	p.TextIn(next, banner, paint.Plain(14, paint.Muted).Aligned(paint.Middle))
}
