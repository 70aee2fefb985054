package render

import (
	"strconv"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/paint"
)

// banner is a headline over the arena, with a line under it.
type banner struct {
	title, detail string
	colour        paint.Colour
	size          float64 // of the title
}

// drawBanner says what holds the play up: a pause, a countdown, or an event that has a banner. Without any of those, a
// warm-up has its lobby there.
func drawBanner(v *view, area paint.Rect) {
	b := chooseBanner(v)
	if b.title == "" {
		if v.Scene.Round.Phase == game.WarmUp && !v.Scene.Round.Over {
			drawLobby(v, area)
		}
		return
	}
	large := paint.Strong(b.size, b.colour).Aligned(paint.Middle)
	small := paint.Plain(14, paint.Bright).Aligned(paint.Middle)
	width := min(max(large.Width(b.title), small.Width(b.detail))+36, area.W-8)
	lines := float64(max(len(small.Wrap(b.detail, width-16)), 1))
	box := paint.Around(area.At(0.5, 0).Add(0, 12+1.5*b.size), width, b.size+44)
	box.H += (lines - 1) * small.LineHeight()
	if v.byTouch() { // the middle of a small screen is the player's
		box.Y = area.Y + 2
	}
	v.drawBacking(box, 10, 0.78)
	box = box.Inset(8, 6)
	v.TextIn(b.title, box.CutTop(b.size+11), large)
	v.Paragraph(b.detail, &box, small)
}

func chooseBanner(v *view) banner {
	round := v.Scene.Round
	e, announced := bannerEvent(v)
	switch {
	case round.Over && (round.Hold > 0 || v.Scene.Evening.Paused):
		return banner{} // the scoreboard would cover it, so a notice says it
	case v.Scene.Evening.Paused:
		return banner{"Paused", pauseDetail(v), paint.Bright, 36}
	case pictureWaits(v):
		return banner{"Paused", "Play has stopped, and your picture waits for it to go on", paint.Bright, 30}
	case round.Paused && round.Hold > 3:
		return banner{"Paused", "The server is back, and waits a moment for everyone to return", paint.Bright, 30}
	case round.Paused:
		return banner{strconv.Itoa(round.Hold), "The server is back, and the match goes on from where it was", paint.Bright, 44}
	case round.Hold > 0:
		return banner{strconv.Itoa(round.Hold), briefing(v), paint.Bright, 44}
	case announced && !e.Late():
		return bannerOf(e)
	}
	return banner{}
}

func briefing(v *view) string {
	text := goalLine(v)
	more := art.OfMode(v.Scene.Round.Mode).Briefing
	if more == nil || more(v.Scene) == "" {
		return text
	}
	return text + " " + more(v.Scene)
}

// pauseDetail says who can end a pause, and to the host how.
func pauseDetail(v *view) string {
	switch {
	case !v.Hosting:
		return "The host has stopped the clock"
	case v.byTouch() || v.ByPad || !v.Keys.Has(input.Pause):
		return "Resume the match from the menu"
	}
	return v.Keys.Label(input.Pause) + " resumes the match"
}

// pictureWaits reports whether a spectator's picture has stopped, as it does while a round with fog stands still. They are
// told of a pause only after their delay, and so not while it lasts.
func pictureWaits(v *view) bool {
	const noticedAfter = 1500 * time.Millisecond
	now, status := v.Scene.Round, v.Frame.Status
	clockRuns := now.Number > 0 && !now.Over && now.Phase != game.WarmUp && now.Phase != game.Celebrating
	if !status.Spectator || status.Delay == 0 || status.Stale || !clockRuns {
		return false
	}
	before := v.history.Until(v.Frame.At - noticedAfter).Last()
	return v.Frame.At-before.At >= noticedAfter && v.sceneOf(before).Round == now
}
