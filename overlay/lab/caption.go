package lab

import (
	"cmp"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// wideCaption is the least width at which a caption has larger letters, and its buttons side by side.
const wideCaption = 1100

func captionHeight(width float64) float64 {
	if width >= wideCaption {
		return 76
	}
	return 92
}

func (s *labScreen) captionBox(ui *widget.UI, box paint.Rect) {
	ui.Panel(box, 8)
	wide := box.W >= wideCaption
	style := paint.Plain(14, paint.Bright)
	if wide {
		style.Size = 15
	}
	box = box.Inset(12, 7)
	if s.guide == nil {
		s.freeHints(ui, box, style)
		return
	}
	var back, next paint.Rect
	if wide {
		buttons := box.CutRight(256).Inset(0, 11)
		back = buttons.CutLeft(116)
		next = buttons.CutRight(134)
	} else {
		buttons := box.CutRight(134).Inset(0, 3)
		next = buttons.CutTop(40)
		back = buttons.CutBottom(26)
	}
	box.CutRight(14)
	p := s.progress()
	text := p.caption
	if !p.waiting {
		style.Colour = paint.Muted
		text = p.lesson.Name + ": playing…"
		if s.frozen {
			text = p.lesson.Name + ": frozen."
		}
	}
	centred(ui, text, box, style)
	s.turnButtons(ui, back, next, p)
}

// centred draws a paragraph halfway down an area.
func centred(ui *widget.UI, text string, area paint.Rect, style paint.Style) {
	area.CutTop((area.H - float64(len(style.Wrap(text, area.W)))*style.LineHeight()) / 2)
	ui.Paragraph(text, &area, style)
}

// turnButtons go back and forward through a lesson's captions.
func (s *labScreen) turnButtons(ui *widget.UI, back, next paint.Rect, p progress) {
	const backLabel = "‹ Back"
	if p.at == 1 {
		idleButton(ui, back, backLabel)
	} else {
		ui.Tip(back, "The caption before, and its picture: Backspace.")
		if ui.Button(back, backLabel, false) || ui.Key(ebiten.KeyBackspace) || s.env.Pad.Pressed(controls.PadLB) {
			s.goBack()
		}
	}
	label := fmt.Sprintf("Next (%d of %d)", p.at, p.total)
	if !p.waiting {
		idleButton(ui, next, label)
		return
	}
	if p.at == p.total && s.nextLesson() != nil {
		label = "Next lesson"
	} else if p.at == p.total {
		label = "Free play"
	}
	if ui.Button(next, label, true) || ui.Key(ebiten.KeyEnter, ebiten.KeySpace) {
		s.try(s.goOn())
	}
}

// idleButton holds the place of a button that would do nothing now. Its letters are the size of a button's.
func idleButton(ui *widget.UI, area paint.Rect, label string) {
	style := paint.Plain(12, paint.Faint).Aligned(paint.Middle)
	if area.H >= 34 {
		style.Size = 16
	}
	ui.Frame(area, 5, 1, paint.Raised)
	ui.TextIn(label, area, style)
}

// lessonNote describes the links of a lesson, or says why the lesson has nothing to compare.
func (s *labScreen) lessonNote(ui *widget.UI, row paint.Rect) {
	if s.comparing && !s.paired() {
		fixed := cmp.Or(s.guide.lesson.Fixed, "This lesson has nothing to turn off.")
		ui.Fill(row.Inset(0, 1), 5, paint.Amber.Fade(0.15))
		ui.TextIn(fixed, row, paint.Strong(12, paint.Amber).Aligned(paint.Middle))
		return
	}
	on, _ := s.shown()
	ada, bo := describe(on.Links[Ada]), describe(on.Links[Bo])
	links := "Each link has " + ada
	if ada != bo {
		links = "Ada's link has " + ada + "; Bo's has " + bo
	}
	text := "The lesson is steering both players. " + links + "."
	ui.TextIn(text, row, paint.Plain(12, paint.Muted).Aligned(paint.Middle))
}

func describe(c link.Config) string {
	text := fmt.Sprintf("a round trip of %d ms", c.RTT.Milliseconds())
	if c.Jitter > 0 || c.Loss > 0 {
		text += fmt.Sprintf(", %d ms of jitter and %.0f%% loss", c.Jitter.Milliseconds(), 100*c.Loss)
	}
	if c.Rate > 0 {
		text += fmt.Sprintf(" and a cap of %d kbit/s", c.Rate/1000)
	}
	return text
}
