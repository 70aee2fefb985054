package main

import (
	"github.com/hindsight/hindsight/examples/ledge/game"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
)

var hints = []struct {
	action *controls.Action
	word   string
}{{controls.Left, "left"}, {controls.Right, "right"}, {jump, "jump"}, {drop, "drop"}, {sword, "sword"}, {grab, "rope"}}

// drawHints shows the players at this screen their keys, whichever they have chosen, while either of them is new.
func drawHints(p *overlay.Picture) {
	status := p.Frame().Status
	if p.Keys == nil || !isNovice(p, status.Seat) && !isNovice(p, status.Partner) {
		return
	}
	bottom := p.Camera.Area.At(0.5, 1).Add(0, -76)
	if status.Partner == 0 {
		drawKeys(p, bottom, status.Seat, controls.Whole)
		return
	}
	drawKeys(p, bottom.Add(0, -32), status.Seat, controls.FirstKeys)
	drawKeys(p, bottom, status.Partner, controls.SecondKeys)
}

func isNovice(p *overlay.Picture, seat schema.Seat) bool {
	if seat == 0 {
		return false
	}
	f, _ := game.Fighters.Read(p.Frame().Item(game.Fighters.ID(seat)))
	return f.Novice > 0
}

// drawKeys draws one player's keys in a strip around a point, after their name. It draws nothing if that does not fit.
func drawKeys(p *overlay.Picture, middle paint.Point, seat schema.Seat, share controls.Share) {
	const margin, gap, keyToWord = 12, 16, 5
	player := controls.Player{Controls: &controls.Controls{Keys: *p.Keys}, Share: share}
	name := nameOf(p.Frame(), seat)
	nameStyle := paint.Strong(13, p.SeatColour(seat))
	wordStyle := paint.Plain(13, paint.Bright)

	var keys, words []string
	width := 2*margin + nameStyle.Width(name)
	for _, hint := range hints {
		labels := player.Labels(hint.action)
		if len(labels) > 0 {
			keys = append(keys, labels[0])
			words = append(words, hint.word)
			width += gap + form.KeyCapWidth(labels[0]) + keyToWord + wordStyle.Width(hint.word)
		}
	}
	if width > p.Camera.Area.W {
		return
	}
	p.Fill(paint.Around(middle, width, 28), 8, paint.Night.Fade(0.9))
	at := middle.Add(margin-width/2, 0)
	p.Text(name, at, nameStyle)
	at.X += nameStyle.Width(name)
	for i, word := range words {
		at.X += gap
		at.X += form.KeyCap(p.Canvas, keys[i], at, paint.Left) + keyToWord
		p.Text(word, at, wordStyle)
		at.X += wordStyle.Width(word)
	}
}
