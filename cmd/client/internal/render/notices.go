package render

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
)

const (
	noticeTime = 2500 * time.Millisecond
	resultTime = 8 * time.Second
)

// notices fills a strip from the left with short messages.
type notices struct {
	*view
	free  paint.Rect
	shown []string
}

// drawNotices draws the player's own news, only the latest of each kind, and returns what is left of the strip.
func drawNotices(v *view, strip paint.Rect) (free paint.Rect) {
	n := notices{view: v, free: strip}
	n.pause()
	n.ofMode()
	n.noAmmo()
	n.death()
	n.newRound()
	n.gift()
	n.missedResult()
	n.requests()
	return n.free
}

// fadeOut returns the opacity of a message that has so many seconds left.
func fadeOut(seconds float64) float64 { return min(seconds/0.4, 1) }

// add draws a notice, unless it is shown already or does not fit. The first is cut to fit.
func (n *notices) add(text string, colour paint.Colour, opacity float64) {
	style := paint.Strong(13, colour.Fade(opacity)).Aligned(paint.Middle)
	if len(n.shown) == 0 && style.Width(text)+20 > n.free.W {
		style.Size = 11
	}
	width := style.Width(text) + 20
	if opacity <= 0 || slices.Contains(n.shown, text) || width > n.free.W && len(n.shown) > 0 {
		return
	}
	n.shown = append(n.shown, text)
	box := n.free.CutLeft(min(width, n.free.W)).Inset(0, 3)
	n.free.CutLeft(6)
	n.Fill(box, 5, paint.Night.Fade(0.8*opacity)) // on a phone it lies over the world
	n.Canvas.Frame(box, 5, 1, colour.Fade(0.6*opacity))
	n.TextIn(text, box, style)
}

func (n *notices) pause() {
	round := n.Scene.Round
	switch {
	case !round.Over:
	case n.Scene.Evening.Paused:
		n.add("Paused. "+pauseDetail(n.view), paint.Bright, 1)
	case round.Paused:
		n.add(fmt.Sprintf("The server is back, and the match goes on in %d", round.Hold), paint.Bright, 1)
	case round.Hold > 0:
		n.add(fmt.Sprintf("The match goes on in %d", round.Hold), paint.Bright, 1)
	}
}

func (n *notices) ofMode() {
	list := art.OfMode(n.Scene.Round.Mode).Notices
	if list == nil || n.Scene.Round.Over {
		return
	}
	for _, notice := range list(n.Scene, n.Frame) {
		n.add(notice.Text, notice.Colour, 1)
	}
}

func (n *notices) noAmmo() {
	if !outOfAmmo(n.view) {
		return
	}
	if n.byTouch() {
		n.add("Out of ammunition. Run over a blue box", paint.Cyan, 1)
		return
	}
	instead := strings.ToLower(input.AltFire.Title) + " with " + n.Keys.Labels(input.AltFire)
	n.add("Out of ammunition. Run over a blue box, or "+instead, paint.Cyan, 1)
}

func (n *notices) death() {
	if n.Scene.Me() != nil || n.Scene.Round.Over {
		return
	}
	death, found := n.last(resultTime, func(e *netcode.Event) bool {
		return e.Kind == game.EventKill && game.VictimOf(e) == n.Frame.Status.Seat
	})
	if found {
		wait := max(n.Scene.Score(n.Scene.Seat).Respawn, 1)
		n.add(fmt.Sprintf("Killed by %s. Back in %d", art.NameIn(death.Came, death.Seat), wait), paint.Red, 1)
	}
}

func (n *notices) newRound() {
	before, now := n.roundAt(n.Frame.At-noticeTime), n.Scene.Round.Number
	if before != 0 && before < now && n.Scene.Round.Phase != game.WarmUp {
		n.add(roundTitle(n.Scene)+" has begun", paint.Bright, 1)
	}
}

// gift tells of a coin for the player whose picture this is. A server's recording has everyone's gifts.
func (n *notices) gift() {
	gift, found := n.last(noticeTime, func(e *netcode.Event) bool {
		return e.Kind == game.EventGift && e.Among.Has(n.Scene.Seat)
	})
	if found {
		opacity := fadeOut((noticeTime - n.age(gift)).Seconds())
		n.add(art.NameIn(gift.Came, gift.Seat)+" gave you a coin", paint.Amber, opacity)
	}
}

// missedResult tells of a result that came during a later round. The scoreboard shows the result of this one.
func (n *notices) missedResult() {
	e, found := n.last(resultTime, ofKind(game.EventResult))
	if !found {
		return
	}
	r := game.ResultOf(e.Event)
	// A resume's events come a moment before its first snapshot.
	if r.Round >= n.Scene.Round.Number || n.roundAt(e.Came.At+time.Second) <= r.Round {
		return
	}
	winner := "It was a draw."
	if r.Winner != "" {
		winner = fmt.Sprintf("%s won with %s.", paint.Isolate(r.Winner), plural(r.WinnerKills, art.OfMode(r.Mode).Point))
	}
	which := fmt.Sprint("Round ", r.Round)
	if n.Scene.Evening.Rounds > 0 { // players count those from the evening's start
		which = "A round"
	}
	text := fmt.Sprintf("%s ended while you were away. %s You came %s of %d.", which, winner, ordinal(r.Place), r.Of)
	n.add(text, paint.Bright, 1)
}

func (n *notices) requests() {
	for _, t := range slices.Backward(n.Frame.Tickets) {
		if int(t.Kind) >= len(requestWords) {
			continue // not one of the arena's
		}
		words := requestWords[t.Kind]
		opacity := fadeOut(noticeTime.Seconds() - float64(n.Frame.Input-t.Tick)/game.TickRate)
		switch {
		case t.Refusal == "" && words.done == "": // its result is plain to see
		case !t.Settled:
			n.add(words.pending, paint.Muted, 1)
		case t.Refusal == "":
			n.add(words.done, paint.Green, opacity)
		default:
			n.add(words.refused+": "+t.Refusal, paint.Red, opacity)
		}
	}
}

var requestWords = [...]struct{ pending, done, refused string }{
	game.RequestClaim:  {"Claiming…", fmt.Sprintf("Claimed %d coins", game.CacheWorth), "Cannot claim"},
	game.RequestBuy:    {"Buying a shield…", "Bought a shield", "Cannot buy a shield"},
	game.RequestGive:   {"Giving a coin…", "Gave a coin", "Cannot give a coin"},
	game.RequestChat:   {refused: "Not sent"},
	game.RequestSide:   {refused: "Cannot change sides"},
	game.RequestReady:  {refused: "Cannot be ready"},
	game.RequestVote:   {refused: "Cannot vote"},
	game.RequestColour: {refused: "Cannot take your colour"},
}
