package play

import (
	"fmt"
	"strings"
	"time"

	"github.com/hindsight/hindsight/netcode/dispute"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// This file is the card in the corner of a match that tells of disputes. It takes none of the game's keys, and no click
// during play, so nobody answers it by accident.

// How long each card stays during play. In a break, the question and the offer stay throughout.
const (
	newsTime     = 3 * time.Second
	questionTime = 10 * time.Second
	offerTime    = 15 * time.Second
)

type card struct {
	title, detail string
	colour        paint.Colour
	opens         bool // choosing it opens the disputes
}

// announce tells of a dispute that has just been listed.
func (d *disputes) announce(e dispute.Entry, own bool, now time.Duration) {
	if e.Ready {
		return
	}
	d.news = card{title: paint.Isolate(e.By) + " disputes that", detail: "Everyone can watch it when the round ends.", colour: paint.Amber}
	if own {
		d.news.title = "You dispute that"
	}
	if e.Round == 0 || d.InBreak() {
		d.news.detail = "Everyone can watch it in a few seconds."
	}
	d.newsAt = now
}

// tellOutcome tells what has come of the player's own mark. One that is new is also announced, before or after this.
func (d *disputes) tellOutcome(refusal string, now time.Duration) {
	announced := d.news.colour == paint.Amber && now-d.newsAt < time.Second
	switch {
	case refusal != "":
		d.news = card{title: "Not disputed", detail: strings.ToUpper(refusal[:1]) + refusal[1:] + ".", colour: paint.Red}
	case !announced:
		d.news = card{title: "You dispute that", detail: "It is on the list of disputes.", colour: paint.Amber}
	}
	d.newsAt = now
}

// currentCard returns the card to show now, which has no title if there is none.
func (d *disputes) currentCard(env *screen.Env, now time.Duration) card {
	unwatched := d.unwatched()
	offered := len(unwatched) > 0 && (d.InBreak() || now-d.seen[unwatched[0].ID].readyAt < offerTime)
	switch {
	case d.news.title != "" && now-d.newsAt < newsTime:
		return d.news
	case offered && len(unwatched) == 1:
		return card{"Watch the dispute", howToOpen(env, "shows") + " " + titleOf(unwatched[0]) + ".", paint.Cyan, true}
	case offered:
		return card{fmt.Sprintf("Watch %d disputes", len(unwatched)), howToOpen(env, "lists") + " them.", paint.Cyan, true}
	case d.awaitsConsent(env) && (d.InBreak() || now-d.wantedAt < newsTime+questionTime):
		return card{"Send your screen for the dispute?", howToOpen(env, "answers") + ", now or after the round.", paint.Cyan, true}
	}
	return card{}
}

// howToOpen starts a sentence with what the player is to press, and a verb.
func howToOpen(env *screen.Env, verb string) string {
	control := "The menu"
	switch {
	case env.UI.ByTouch:
		control = "A tap here"
	case env.ByPad && len(env.Keys.PadOf(controls.WatchDisputes)) > 0:
		control = "Clicking the left stick"
	case !env.ByPad && env.Keys.Has(controls.WatchDisputes):
		control = env.Keys.Label(controls.WatchDisputes)
	}
	return control + " " + verb
}

// showCard draws the card, if there is one, in the top right corner of the game's area. It reports whether the player chose it.
func (d *disputes) showCard(env *screen.Env, area paint.Rect, now time.Duration) (chosen bool) {
	const margin, pad, titleHeight = 10, 10, 22
	top := 68.0 // below the top bar and the strip of news
	if d.InBreak() {
		top = 42 // and then above the results
	}
	shown := d.currentCard(env, now)
	if shown.title == "" {
		return false
	}
	ui := &env.UI
	titleStyle, detailStyle := paint.Strong(14, shown.colour), paint.Plain(12, paint.Bright)
	width := min(max(titleStyle.Width(shown.title), detailStyle.Width(shown.detail))+2*pad+2, 300, area.W-2*margin)
	lines := detailStyle.Wrap(shown.detail, width-2*pad)
	height := titleHeight + float64(len(lines))*detailStyle.LineHeight() + pad
	box := paint.Rect{X: area.X + area.W - margin - width, Y: area.Y + top, W: width, H: height}
	ui.Layer()
	ui.Fill(box, 6, paint.Panel)
	ui.Frame(box, 6, 1.5, shown.colour)
	text := box.Inset(pad, pad/2-1)
	ui.TextIn(shown.title, text.CutTop(titleHeight), titleStyle)
	ui.Paragraph(shown.detail, &text, detailStyle)
	return shown.opens && (ui.ByTouch || d.InBreak()) && ui.Clicked(box)
}
