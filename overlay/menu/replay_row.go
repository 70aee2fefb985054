package menu

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/menu/internal/shelf"
	"github.com/hindsight/hindsight/overlay/paint"
)

// drawRecording writes a recording's two lines in the list: its title and outcome, then its particulars. The title is what
// was played, unless someone has named the file.
func drawRecording(c *paint.Canvas, area paint.Rect, f *shelf.File, lit bool, now time.Time) {
	ink, faint, won := paint.Bright, paint.Muted, paint.Amber
	if lit {
		ink, faint, won = paint.Night, paint.Raised, paint.Night
	}
	top := area.CutTop(area.H/2 + 1)
	small := paint.Plain(13, faint)
	c.TextIn(whenText(f.Played(), now), area.CutLeft(120), small)
	title := f.GivenTitle()
	switch {
	case f.Contents == nil:
		c.TextIn("Reading…", area.Inset(16, 0), small)
	case !f.Contents.Playable:
		c.TextIn(f.Name+" cannot be played: choose it to see why", top, paint.Plain(14, faint))
		return
	default:
		info, outcome := &f.Contents.Info, f.Contents.Outcome
		if f.Contents.OtherGame != "" {
			outcome.Text = "Another game: " + f.Contents.OtherGame
		}
		style := paint.Plain(14, faint)
		if outcome.Final {
			style = paint.Strong(14, won)
		}
		right := top
		right.CutLeft(top.W / 3) // the name keeps some room, however long the outcome is
		top.CutRight(c.TextIn(outcome.Text, right, style.Aligned(paint.Right)) + 16)
		c.TextIn(paint.Clock(info.Duration), area.CutLeft(44), small.Aligned(paint.Right))
		area.CutLeft(16)
		c.TextIn(kindText(f.Contents), area.CutLeft(168), small)
		played := playedText(outcome.Mode, info.Title)
		if title == "" {
			title = played
		} else {
			area.CutLeft(c.TextIn(played, area, small) + 16)
		}
		c.TextIn(rosterText(info.Players), area, small)
	}
	if f.Temporary() {
		drawTag(c, &top, "temporary", faint)
	}
	c.TextIn(title, top, paint.Strong(15, ink))
}

// drawTag writes a word in a frame at the left of a line, and takes that room from the line.
func drawTag(c *paint.Canvas, line *paint.Rect, word string, colour paint.Colour) {
	style := paint.Plain(12, colour)
	box := line.CutLeft(style.Width(word)+12).Inset(0, 2)
	c.Frame(box, 4, 1, colour)
	c.TextIn(word, box, style.Aligned(paint.Middle))
	line.CutLeft(8)
}

func kindText(c *shelf.Contents) string {
	kind := fmt.Sprintf("Round %d", c.Info.Round)
	switch {
	case c.Info.Client && c.Info.Seat == 0:
		kind = "A spectator's screen"
	case c.Info.Client:
		kind = cmp.Or(paint.Isolate(c.Info.Owner().Name), "A player") + "'s screen"
	case c.Outcome.Text == "": // the game may have no rounds, and the number then only counts its recordings
		kind = "Server's view"
	}
	switch {
	case c.Info.Truncated:
		return kind + ", cut short"
	case !c.Info.Client && c.Outcome.Text != "" && !c.Outcome.Final:
		return kind + ", in part"
	}
	return kind
}

// rosterText puts people before bots, for those are the names that tell matches apart.
func rosterText(players []core.Player) string {
	var people, bots []string
	for _, p := range players {
		if p.Bot {
			bots = append(bots, p.Name)
		} else {
			people = append(people, paint.Isolate(p.Name))
		}
	}
	return fmt.Sprintf("%d: %s", len(players), strings.Join(slices.Concat(people, bots), ", "))
}
