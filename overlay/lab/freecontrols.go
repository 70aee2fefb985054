package lab

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// freeControls is the row for each player's link, with the game's buttons between them.
func (s *labScreen) freeControls(ui *widget.UI, row paint.Rect) {
	const buttonWidth, gap = 130, 16
	count := len(s.config.Buttons)
	middle := paint.Around(row.Centre(), min(buttonWidth*float64(count), row.W/3), row.H)
	width := min((row.W-middle.W)/2-gap, 410)
	s.linkControls(ui, row.CutLeft(width), Ada)
	s.linkControls(ui, row.CutRight(width), Bo)
	for i, b := range s.config.Buttons {
		label, lit := b.Label(s.stage.Record)
		hasKey := b.Help != ""
		if hasKey {
			label = s.withKey(label, b.Key)
		}
		if ui.Button(middle.Column(i, count, 6), label, lit) || hasKey && s.keyPressed(b.Key) {
			b.Press(s.stage)
		}
	}
}

func (s *labScreen) linkControls(ui *widget.UI, row paint.Rect, p Player) {
	out := s.stage.unplugged(p)
	verb := "Unplug "
	if out {
		verb = "Replug "
	}
	if ui.Button(row.CutRight(90), verb+p.String(), out) {
		s.stage.SetUnplugged(p, !out)
	}
	row.CutRight(6)
	ms := float64(s.stage.Links[p].RTT.Milliseconds())
	if ui.Slider(row.Inset(2, 0), p.String()+"'s delay", fmt.Sprintf("%.0f ms", ms), &ms, 600, 10) {
		s.setRTT(p, time.Duration(ms)*time.Millisecond)
	}
}

// freeHints says how to play. In a comparison it offers the techniques, and says how to see what the chosen one does.
func (s *labScreen) freeHints(ui *widget.UI, box paint.Rect, style paint.Style) {
	offered := techniquesOf(s.game.Game)
	chosen := slices.Index(offered, s.technique())
	if s.keyPressed(ebiten.KeyV) {
		if s.comparing {
			chosen = (chosen + 1) % len(offered)
		}
		s.try(s.pick(offered[chosen]))
	}
	if !s.comparing {
		style.Colour = paint.Muted
		centred(ui, s.freeHint(), box, style)
		return
	}
	var names []string
	for _, t := range offered {
		names = append(names, t.String())
	}
	box.CutTop(3)
	row := box.CutTop(26)
	ui.TextIn(s.withKey("Technique", ebiten.KeyV), row.CutLeft(96), paint.Plain(12, paint.Muted))
	if ui.Choice(row.CutLeft(min(124*float64(len(names)), row.W)), &chosen, names...) {
		s.try(s.pick(offered[chosen]))
	}
	box.CutTop(4)
	centred(ui, cmp.Or(s.config.Tips[s.picked], techniques[s.picked].tip), box, style)
}
