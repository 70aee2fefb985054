package render

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/words"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
)

const (
	feedTime   = 6 * time.Second
	feedLength = 5
	noticeTime = 2500 * time.Millisecond
	resultTime = 8 * time.Second
)

func nameIn(f *netcode.Frame, seat schema.Seat) string {
	who, _ := f.Player(seat)
	return cmp.Or(who.Name, "someone")
}

// fadeOut returns the opacity of something that came with a frame and lasts for a time.
func (a *Arena) fadeOut(came *netcode.Frame, lasts time.Duration) float64 {
	return min((lasts-(a.frame.At-came.At)).Seconds()/0.4, 1)
}

// Alert is a message that matters more than the game's own.
type Alert struct {
	Title, Detail string
	Colour        paint.Colour
}

// Draw fills a strip with the alert.
func (m Alert) Draw(c *paint.Canvas, strip paint.Rect) {
	box := strip.Inset(0, 2)
	c.Fill(box, 5, m.Colour.Mix(paint.Night, 0.8))
	c.Frame(box, 5, 1, m.Colour.Fade(0.7))
	title, detail := paint.Strong(15, m.Colour), paint.Plain(13, paint.Bright)
	if box.H > 2*stripHeight { // there is room for the detail under the title
		box = box.Inset(8, 4)
		c.TextIn(m.Title, box.CutTop(20), title)
		c.Paragraph(m.Detail, &box, paint.Plain(12, paint.Bright))
		return
	}
	if title.Width(m.Title)+detail.Width(m.Detail)+28 > box.W {
		title.Size, detail.Size = 12, 11
	}
	box = box.Inset(max((box.W-title.Width(m.Title)-detail.Width(m.Detail))/2-8, 8), 0)
	box.CutLeft(c.TextIn(m.Title, box, title) + 12)
	c.TextIn(m.Detail, box, detail)
}

// drawMessages fills the strip: with an alert, or else with notices from the left and kills from the right.
func (a *Arena) drawMessages(strip paint.Rect) (alerted bool) {
	alert := cmp.Or(a.Alert, ConnectionAlert(a.frame.Status, ""))
	if alert.Title != "" {
		alert.Draw(a.c, strip)
	} else if !a.Quiet {
		a.drawNotices(&strip)
		a.drawKillFeed(strip)
	}
	return alert.Title != ""
}

func (a *Arena) drawKillFeed(area paint.Rect) {
	kills := a.latest(feedLength, feedTime, func(e *netcode.Event) bool { return e.Kind == game.EventKill })
	for _, k := range slices.Backward(kills) {
		const gap, pad = 34, 8
		victim, opacity := game.VictimOf(k.Event), a.fadeOut(k.came, feedTime)
		killerName, victimName, style := nameIn(k.came, k.Seat), nameIn(k.came, victim), paint.Strong(13, 0)
		width := style.Width(killerName) + gap + style.Width(victimName) + 2*pad
		if width > area.W {
			return
		}
		row := area.CutRight(width).Inset(0, 4)
		area.CutRight(6)
		a.c.Fill(row, 5, paint.Raised.Fade(opacity))
		if k.Seat == a.Scene.Seat || victim == a.Scene.Seat {
			a.c.Frame(row, 5, 1, paint.Bright.Fade(0.7*opacity))
		}
		at := row.At(0, 0.5).Add(pad, 0)
		at.X += a.c.Text(killerName, at, paint.Strong(13, a.Colour(k.Seat).Fade(opacity)))
		if ink := paint.Bright.Fade(opacity); game.ByGrenade(k.Event) {
			a.c.Disc(at.Add(gap/2, 1), 5, ink)
			a.c.Line(at.Add(gap/2, 1), at.Add(gap/2+5, -6), 1.8, ink)
		} else {
			a.c.Arrow(at.Add(8, 0), at.Add(gap-8, 0), 1.5, ink)
		}
		a.c.Text(victimName, at.Add(gap, 0), paint.Strong(13, a.Colour(victim).Fade(opacity)))
	}
}

// drawNotices cuts short messages off the left of a strip: the player's death, requests, gifts, and a result that came late.
func (a *Arena) drawNotices(strip *paint.Rect) {
	var shown []string
	notice := func(text string, colour paint.Colour, opacity float64) {
		style := paint.Strong(13, colour.Fade(opacity)).Aligned(paint.Middle)
		if width := style.Width(text) + 20; !slices.Contains(shown, text) && (width <= strip.W || shown == nil) {
			shown = append(shown, text)
			box := strip.CutLeft(min(width, strip.W)).Inset(0, 3)
			strip.CutLeft(6)
			a.c.Frame(box, 5, 1, colour.Fade(0.6*opacity))
			a.c.TextIn(text, box, style)
		}
	}
	// Only the latest of each kind is told.
	gift, result := a.last(game.EventGift, noticeTime), a.last(game.EventResult, resultTime)
	death := cmp.Or(a.latest(1, resultTime, func(e *netcode.Event) bool {
		return e.Kind == game.EventKill && game.VictimOf(e) == a.frame.Status.Seat
	})...)
	if a.outOfAmmo() {
		notice("Out of ammunition. Run over a blue box, or throw a grenade with "+a.Keys.Labels(input.Throw), paint.Cyan, 1)
	}
	if s := &a.Scene; s.Me() == nil && !s.Round.Over && death.Event != nil {
		notice(fmt.Sprintf("Killed by %s. Back in %d", nameIn(death.came, death.Seat), max(s.Score(s.Seat).Respawn, 1)), paint.Red, 1)
	}
	if before := a.roundAt(a.frame.At - noticeTime); before != 0 && before < a.Scene.Round.Number {
		notice(fmt.Sprintf("Round %d has begun", a.Scene.Round.Number), paint.Bright, 1)
	}
	if gift.Event != nil && a.fadeOut(gift.came, noticeTime) > 0 {
		notice(nameIn(gift.came, gift.Seat)+" gave you a coin", paint.Amber, a.fadeOut(gift.came, noticeTime))
	}
	// The scoreboard shows the result of this round. One that came during a later round was missed; a resume's
	// events come a moment before its first snapshot.
	if result.Event != nil {
		if r := game.ResultOf(result.Event); r.Round < a.Scene.Round.Number && a.roundAt(result.came.At+time.Second) > r.Round {
			notice(fmt.Sprintf("Round %d ended while you were away. %s You came %s of %d.", r.Round, verdictOn(r), ordinal(r.Place), r.Of), paint.Bright, 1)
		}
	}
	for _, t := range slices.Backward(a.frame.Tickets) {
		if int(t.Kind) >= len(requestWords) {
			continue // not one of the arena's
		}
		words := requestWords[t.Kind]
		opacity := min((noticeTime.Seconds()-float64(a.frame.Input-t.Tick)/game.TickRate)/0.4, 1)
		switch {
		case t.Refusal == "" && words.done == "": // its result is plain to see
		case !t.Settled:
			notice(words.pending, paint.Muted, 1)
		case opacity <= 0:
		case t.Refusal == "":
			notice(words.done, paint.Green, opacity)
		default:
			notice(words.refused+": "+t.Refusal, paint.Red, opacity)
		}
	}
}

// roundAt returns the number of the round that the history shows at a time.
func (a *Arena) roundAt(at time.Duration) int {
	return a.sceneOf(a.history.Until(at).Last()).Round.Number
}

var requestWords = [...]struct{ pending, done, refused string }{
	game.RequestClaim: {"Claiming…", fmt.Sprintf("Claimed %d coins", game.CacheWorth), "Cannot claim"},
	game.RequestBuy:   {"Buying a shield…", "Bought a shield", "Cannot buy a shield"},
	game.RequestGive:  {"Giving a coin…", "Gave a coin", "Cannot give a coin"},
	game.RequestChat:  {refused: "Not sent"},
	game.RequestSide:  {refused: "Cannot change sides"},
	game.RequestReady: {refused: "Cannot be ready"},
	game.RequestVote:  {refused: "Cannot vote"},
}

func verdictOn(r game.Result) string {
	if r.Winner == "" {
		return "It was a draw."
	}
	return fmt.Sprintf("%s won with %s.", r.Winner, plural(r.WinnerKills, words.Either(r.Mode.Harms(), "kill", "goal")))
}

// ConnectionAlert says what is happening to a connection that is not well. It is empty for one that is.
func ConnectionAlert(status netcode.Status, hint string) Alert {
	switch {
	case status.Phase == netcode.Reconnecting:
		return Alert{"Reconnecting", fmt.Sprintf("Attempt %d. Your seat is kept for %.0f s more. %s", max(status.Attempt, 1), status.GraceLeft.Seconds(), hint), paint.Amber}
	case status.Phase == netcode.Syncing:
		return Alert{"Syncing", "Connected. Waiting for a fresh snapshot.", paint.Cyan}
	case status.Phase == netcode.Live && status.Stale:
		return Alert{"Connection interrupted", "This picture is out of date. " + hint, paint.Amber}
	}
	return Alert{}
}
