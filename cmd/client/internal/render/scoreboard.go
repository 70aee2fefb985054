package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/words"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
)

// Outcome says who has won a round that is over.
func (a *Arena) Outcome() (string, paint.Colour) {
	s := &a.Scene
	team, winner := s.Round.Leader(), game.Winner(s.Scores)
	name, colour := "", paint.Bright
	if s.Round.Mode.HasTeams() && team != game.NoTeam {
		name, colour = team.String(), TeamColour(team)
	} else if !s.Round.Mode.HasTeams() && winner != 0 {
		name, colour = nameIn(a.frame, winner), a.Colour(winner)
	}
	// The scores lose the row of whoever leaves, but the result stands.
	if told := a.last(game.EventResult, time.Minute); told.Event != nil {
		if result := game.ResultOf(told.Event); result.Round == s.Round.Number && result.Winner != name {
			name, colour = result.Winner, paint.Bright
		}
	}
	if name != "" {
		return fmt.Sprintf("%s wins round %d", name, s.Round.Number), colour
	}
	return fmt.Sprintf("Round %d is a draw", s.Round.Number), paint.Bright
}

// Scoreboard draws the standings over an area. After a round it adds the awards, the evening's standings and any vote,
// and returns where the choices of that are.
func (a *Arena) Scoreboard(c *paint.Canvas, area paint.Rect) (choices []paint.Rect) {
	const tableWidth, sideWidth, ballotHeight = 480, 290, 76
	s, width, below := &a.Scene, float64(tableWidth), 0.0
	title, colour := fmt.Sprintf("Round %d: %s", s.Round.Number, s.Round.Mode.Title()), paint.Bright
	var ballot []string
	if s.Round.Over {
		title, colour = a.Outcome()
		if offer := a.last(game.EventBallot, 3*time.Second); offer.Event != nil {
			ballot, below = game.BallotOf(offer.Event), ballotHeight
		}
		if width += sideWidth; CardRoom(area).X < width {
			area = c.Bounds()
		}
	}
	area = area.Inset(0, 22) // with the card's own margin, this clears the bars above and below the picture
	rows := float64(len(s.Scores) + words.Either(s.Round.Mode.HasTeams(), 2, 1))
	height := min(28, max((CardRoom(area).Y-below)/rows, 16)) // any less, and the lines would touch
	sheet := Card(c, area, min(width, max(CardRoom(area).X, 420)), max(rows*height, words.Either(s.Round.Over, 250.0, 0))+below, title, colour)
	a.c = c
	choices = a.drawBallot(sheet.CutBottom(below), ballot)
	if s.Round.Over {
		a.drawHonours(sheet.CutRight(sideWidth - 20))
		sheet.CutRight(20)
	}
	for _, team := range words.Either(s.Round.Mode.HasTeams(), []game.Team{game.Orange, game.Blue}, []game.Team{game.NoTeam}) {
		a.drawTable(&sheet, team, height)
	}
	return choices
}

// drawTable cuts the rows of a team, or of everyone, off the top of a sheet.
func (a *Arena) drawTable(sheet *paint.Rect, team game.Team, height float64) {
	c, s, harms := a.c, &a.Scene, a.Scene.Round.Mode.Harms()
	row := func(style paint.Style, place, name string, figures ...string) paint.Rect {
		whole := sheet.CutTop(height)
		r := whole.Inset(10, 0)
		c.TextIn(place, r.CutLeft(48), style)
		for _, figure := range slices.Backward(figures) {
			c.TextIn(figure, r.CutRight(62), style.Aligned(paint.Right))
		}
		c.TextIn(name, r, style)
		return whole
	}
	head := row(paint.Strong(11, paint.Muted), "", words.Either(team == game.NoTeam, "PLAYER", ""),
		words.Either(harms, "KILLS", "GOALS"), words.Either(harms, "DEATHS", "ASSISTS"), "PING")
	if team != game.NoTeam {
		c.Fill(head.Inset(0, 1), 5, TeamColour(team).Fade(0.18))
		c.TextIn(fmt.Sprintf("%v  %d", team, s.Round.Score(team)), head.Inset(10, 0), paint.Strong(15, TeamColour(team)))
	}
	for _, score := range s.Scores {
		if score.Team != team {
			continue
		}
		who, _ := a.frame.Player(score.Seat)
		style, ping := paint.Plain(min(15, height-3), paint.Bright), fmt.Sprintf("%d ms", who.Ping.Milliseconds())
		style.Bold = score.Seat == s.Seat
		if who.Bot {
			ping = "bot"
		} else if who.Away {
			ping, style.Colour = "away", paint.Amber
		}
		if s.Round.Phase == game.WarmUp && !who.Bot {
			who.Name += words.Either(score.Ready, " (ready)", " (not ready)")
		}
		r := row(style, strconv.Itoa(score.Place), who.Name,
			strconv.Itoa(words.Either(harms, score.Kills, score.Goals)), strconv.Itoa(words.Either(harms, score.Deaths, score.Assists)), ping)
		if score.Seat == s.Seat {
			c.Fill(r, 5, paint.Raised)
		}
		TeamMark(c, team, r.At(0, 0.5).Add(44, 0), 6.5, a.Colour(score.Seat))
	}
}

// drawHonours lists the round's awards, and who leads the evening.
func (a *Arena) drawHonours(area paint.Rect) {
	const height, awards = 22, 4
	line := func(seat schema.Seat, left, right string) {
		if area.H >= height {
			r := area.CutTop(height)
			r.CutRight(a.c.TextIn(right, r, paint.Plain(13, paint.Muted).Aligned(paint.Right)) + 8)
			a.c.TextIn(left, r, paint.Strong(13, a.Colour(seat)))
		}
	}
	heading := func(text string) { a.c.TextIn(text, area.CutTop(26), paint.Strong(11, paint.Muted)) }
	awarded := slices.DeleteFunc(slices.Clone(a.Scene.Scores), func(s game.Score) bool { return s.Award == game.Award{} })
	if len(awarded) > 0 {
		heading("AWARDS")
	}
	for _, s := range awarded[:min(len(awarded), awards)] {
		line(s.Seat, nameIn(a.frame, s.Seat), s.Award.Title()+": "+s.Award.Detail())
	}
	heading("THE EVENING SO FAR")
	ranked := slices.SortedStableFunc(slices.Values(a.Scene.Scores), func(a, b game.Score) int { return cmp.Or(b.Points-a.Points, b.Wins-a.Wins) })
	last := min(int(area.H/height), len(ranked)) - 1
	for i, s := range ranked {
		if i >= last && s.Seat != a.Scene.Seat && slices.ContainsFunc(ranked[i:], func(s game.Score) bool { return s.Seat == a.Scene.Seat }) {
			continue // the last row is kept for the player
		}
		line(s.Seat, fmt.Sprintf("%d. %s", i+1, nameIn(a.frame, s.Seat)), plural(s.Points, "point")+", "+plural(s.Wins, "win"))
	}
}

func (a *Arena) drawBallot(area paint.Rect, titles []string) (choices []paint.Rect) {
	if len(titles) == 0 {
		return nil
	}
	c, voting := a.c, !a.Recorded && !a.frame.Status.Spectator
	c.TextIn(words.Either(voting, "VOTE ON THE NEXT ROUND", "THE VOTE ON THE NEXT ROUND"), area.CutTop(34).Inset(0, 6), paint.Strong(11, paint.Muted))
	for i, title := range titles {
		box, votes := area.Column(i, len(titles), 8), 0
		for _, s := range a.Scene.Scores {
			votes += words.Either(s.Vote == i+1, 1, 0)
		}
		choices = append(choices, box)
		if c.Fill(box, 6, paint.Raised); voting && a.Scene.Score(a.Scene.Seat).Vote == i+1 {
			c.Frame(box, 6, 2, paint.Cyan)
		}
		if box = box.Inset(10, 0); voting {
			box.CutLeft(KeyCap(c, strconv.Itoa(i+1), box.At(0, 0.5), paint.Left) + 8)
		}
		box.CutRight(c.TextIn(strconv.Itoa(votes), box, paint.Strong(16, words.Either(votes > 0, paint.Cyan, paint.Faint)).Aligned(paint.Right)) + 6)
		c.TextIn(title, box, paint.Plain(14, paint.Bright))
	}
	return choices
}
