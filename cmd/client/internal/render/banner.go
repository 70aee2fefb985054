package render

import (
	"fmt"
	"strconv"
	"strings"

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

// drawBanner says what holds the play up: a pause, a countdown, an event that has a banner, or a warm-up.
func drawBanner(v *view, area paint.Rect) {
	b := chooseBanner(v)
	if b.title == "" {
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
	v.Layer()
	v.Fill(box, 10, paint.Night.Fade(0.78))
	box = box.Inset(8, 6)
	v.TextIn(b.title, box.CutTop(b.size+11), large)
	v.Paragraph(b.detail, &box, small)
}

func chooseBanner(v *view) banner {
	round := v.Scene.Round
	e, announced := bannerEvent(v)
	switch {
	case round.Paused && round.Over:
		return banner{} // the scoreboard would cover it, so a notice says it
	case round.Paused && round.Hold > 3:
		return banner{"Paused", "The server is back, and waits a moment for everyone to return", paint.Bright, 30}
	case round.Paused:
		return banner{strconv.Itoa(round.Hold), "The server is back, and the match goes on from where it was", paint.Bright, 44}
	case round.Hold > 0:
		return banner{strconv.Itoa(round.Hold), briefing(v), paint.Bright, 44}
	case announced && !e.Late():
		return bannerOf(e)
	case round.Phase == game.WarmUp && !round.Over:
		return banner{readiness(v), warmUpAdvice(v), paint.Bright, 18}
	}
	return banner{}
}

func briefing(v *view) string {
	text := v.Scene.Round.Mode.Title()
	team := v.Scene.Score(v.Frame.Status.Seat).Team
	if team != game.NoTeam {
		text = fmt.Sprintf("%s. You play for %v.", text, team)
	}
	more := art.OfMode(v.Scene.Round.Mode).Briefing
	if more == nil || more(v.Scene) == "" {
		return text
	}
	return strings.TrimSuffix(text, ".") + ". " + more(v.Scene)
}

func readiness(v *view) string {
	var people, ready int
	for _, score := range v.Scene.Scores {
		who, _ := v.Frame.Player(score.Seat)
		if who.Bot || who.Away {
			continue
		}
		people++
		if score.Ready {
			ready++
		}
	}
	return fmt.Sprintf("Warm-up: %d of %d ready", ready, people)
}

func warmUpAdvice(v *view) string {
	if !v.playing() {
		return "The match starts when everyone is."
	}
	if v.byTouch() { // the buttons say the rest
		return "The match starts when everyone is ready."
	}
	if !v.keys.Has(input.Ready) || !v.keys.Has(input.Side) {
		return "Say in the Esc menu when you are ready. The match starts when everyone is."
	}
	advice := v.keys.Label(input.Ready)
	if v.Scene.Score(v.Scene.Seat).Ready {
		advice += " takes your word back."
	} else {
		advice += " says that you are ready."
	}
	if v.Scene.Round.Mode.HasTeams() {
		advice += " " + v.keys.Label(input.Side) + " changes sides."
	}
	return advice + " The match starts when everyone is ready."
}
