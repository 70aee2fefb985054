package render

import (
	"cmp"
	"fmt"
	"slices"
	"time"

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

// Where returns where the player was last drawn, or a point far off the canvas if they were not.
func (a *Arena) Where() paint.Point {
	if me := a.Scene.Me(); me != nil {
		return a.at(me.At)
	}
	return Nowhere
}

// Nowhere is a point far off any canvas.
var Nowhere = paint.Pt(-1e4, -1e4)

// Yield returns the opacity of a box over the arena, which fades so as not to hide the player at a point.
func Yield(box paint.Rect, player paint.Point) float64 {
	const near, far, faintest = 25, 90, 0.12
	gap := max(box.X-player.X, player.X-box.X-box.W, box.Y-player.Y, player.Y-box.Y-box.H)
	return min(max((gap-near)/(far-near), faintest), 1)
}

func (a *Arena) drawKillFeed(area paint.Rect) {
	type kill struct {
		*netcode.Event
		came *netcode.Frame
	}
	var kills []kill
	for e, came := range a.history.Events(feedTime) {
		if e.Kind == game.EventKill {
			kills = append(kills[max(len(kills)-feedLength+1, 0):], kill{e, came})
		}
	}
	for _, k := range kills {
		const gap, pad = 34, 8
		victim, opacity := game.VictimOf(k.Event), a.fadeOut(k.came, feedTime)
		killerName, victimName, style := nameIn(k.came, k.Seat), nameIn(k.came, victim), paint.Strong(13, 0)
		row := area.CutTop(26)
		row = row.CutRight(style.Width(killerName)+gap+style.Width(victimName)+2*pad).Inset(0, 2)
		opacity *= Yield(row, a.Where())
		a.c.Fill(row, 5, paint.Night.Fade(0.75*opacity))
		if k.Seat == a.Scene.Seat || victim == a.Scene.Seat {
			a.c.Frame(row, 5, 1, paint.Bright.Fade(0.7*opacity))
		}
		at := row.At(0, 0.5).Add(pad, 0)
		at.X += a.c.Text(killerName, at, paint.Strong(13, a.Colour(k.Seat).Fade(opacity)))
		a.c.Arrow(at.Add(8, 0), at.Add(gap-8, 0), 1.5, paint.Bright.Fade(opacity))
		a.c.Text(victimName, at.Add(gap, 0), paint.Strong(13, a.Colour(victim).Fade(opacity)))
	}
}

// drawNotices stacks short messages up from the bottom: requests, gifts, and a result that came late.
func (a *Arena) drawNotices(area paint.Rect) {
	a.c.Layer()
	const most = 4
	var shown []string
	notice := func(text string, colour paint.Colour, opacity float64) {
		if len(shown) < most && !slices.Contains(shown, text) {
			shown = append(shown, text)
			style := paint.Strong(14, colour.Fade(opacity)).Aligned(paint.Middle)
			box := paint.Around(area.CutBottom(32).Centre(), style.Width(text)+24, 28)
			a.c.Fill(box, 6, paint.Night.Fade(0.88*opacity*Yield(box, a.Where())))
			a.c.Frame(box, 6, 1, colour.Fade(0.5*opacity))
			a.c.Text(text, box.Centre(), style)
		}
	}
	if before := a.roundAt(a.frame.At - noticeTime); before != 0 && before < a.Scene.Round.Number {
		notice(fmt.Sprintf("Round %d has begun", a.Scene.Round.Number), paint.Bright, 1)
	}
	// Only the latest of each kind is told.
	var gift, death, result struct {
		*netcode.Event
		came *netcode.Frame
	}
	for e, came := range a.history.Events(resultTime) {
		switch {
		case e.Kind == game.EventGift:
			gift.Event, gift.came = e, came
		case e.Kind == game.EventKill && game.VictimOf(e) == a.Scene.Seat:
			death.Event, death.came = e, came
		case e.Kind == game.EventResult:
			result.Event, result.came = e, came
		}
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
		case !t.Settled:
			notice(words.pending, paint.Muted, 1)
		case opacity <= 0:
		case t.Refusal == "":
			notice(words.done, paint.Green, opacity)
		default:
			notice(words.refused+": "+t.Refusal, paint.Red, opacity)
		}
	}
	if s := &a.Scene; s.Me() == nil && !s.Round.Over && !a.frame.Status.Stale && death.Event != nil {
		a.Banner("Killed by "+nameIn(death.came, death.Seat), fmt.Sprintf("Back in %d", max(s.Score(s.Seat).Respawn, 1)), paint.Red)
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
}

func verdictOn(r game.Result) string {
	if r.Winner == "" {
		return "It was a draw."
	}
	return fmt.Sprintf("%s won with %s.", r.Winner, plural(r.WinnerKills, "kill"))
}

// Banner draws a headline, and a line beneath it, over the world as last drawn: at the top, unless the player is there.
func (a *Arena) Banner(title, detail string, colour paint.Colour) {
	c, area := a.c, a.Camera.Area
	big, small := paint.Strong(20, colour).Aligned(paint.Middle), paint.Plain(14, paint.Bright).Aligned(paint.Middle)
	if area.W < 600 {
		big.Size, small.Size = 15, 12
	}
	box := paint.Around(area.At(0.5, 0.04).Add(0, 1.7*big.Size), min(max(big.Width(title), small.Width(detail))+40, area.W), 3.4*big.Size)
	if box.Inset(-40, -40).Holds(a.at(a.Scene.Eye)) {
		box.Y = area.Y + 0.75*area.H - box.H
	}
	c.Layer()
	c.Fill(box, 8, paint.Night.Fade(0.9))
	c.Frame(box, 8, 1, colour.Fade(0.6))
	c.Text(title, box.At(0.5, 0.34), big)
	c.TextIn(detail, paint.Around(box.At(0.5, 0.72), box.W-12, 0), small)
}

// Connection says what is happening to a connection that is not well. It draws nothing for one that is.
func (a *Arena) Connection(hint string) {
	switch status := a.frame.Status; {
	case status.Phase == netcode.Reconnecting:
		a.Banner("Reconnecting", fmt.Sprintf("Attempt %d. Your seat is kept for %.0f s more. %s",
			max(status.Attempt, 1), status.GraceLeft.Seconds(), hint), paint.Amber)
	case status.Phase == netcode.Syncing:
		a.Banner("Syncing", "Connected. Waiting for a fresh snapshot.", paint.Cyan)
	case status.Phase == netcode.Live && status.Stale:
		a.Banner("Connection interrupted", "This picture is out of date. "+hint, paint.Amber)
	}
}
