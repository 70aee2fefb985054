package render

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
)

// outcome says who has won a round that is over.
func outcome(v *view) (string, paint.Colour) {
	round := v.Scene.Round
	name, colour := leader(v)
	// The scores lose the row of whoever leaves, but the result stands.
	told, found := v.last(time.Minute, ofKind(game.EventResult))
	if found {
		result := game.ResultOf(told.Event)
		winner := paint.Isolate(result.Winner)
		if result.Round == round.Number && winner != name {
			name, colour = winner, paint.Bright
		}
	}
	if name == "" {
		return roundTitle(v.Scene) + " is a draw", paint.Bright
	}
	return name + " wins " + v.Scene.RoundName(), colour
}

// leader returns the name and colour of the team or the player who is ahead. The name is empty if nobody is.
func leader(v *view) (string, paint.Colour) {
	if v.Scene.Round.Mode.HasTeams() {
		team := v.Scene.Round.Leader()
		return team.String(), art.TeamColour(team)
	}
	winner := game.Winner(v.Scene.Scores)
	if winner == 0 {
		return "", paint.Bright
	}
	return art.NameIn(v.Frame, winner), v.Colour(winner)
}

// scoreboard is the card with the standings.
type scoreboard struct {
	*view
	columns   []art.Column
	free      paint.Rect
	rowHeight float64
	// The widths of the column of places, and of each column of figures.
	placeWidth, figureWidth float64
}

// contents is what a scoreboard has to show.
type contents struct {
	title  string
	colour paint.Colour
	teams  []game.Team
	ballot []string
}

func contentsOf(v *view) contents {
	round := v.Scene.Round
	c := contents{title: roundTitle(v.Scene) + ": " + round.Mode.Title(), colour: paint.Bright}
	c.teams = []game.Team{game.NoTeam}
	if round.Mode.HasTeams() {
		c.teams = []game.Team{game.Orange, game.Blue}
	}
	if !round.Over {
		return c
	}
	c.title, c.colour = outcome(v)
	offer, offered := v.last(3*time.Second, ofKind(game.EventBallot))
	if offered {
		c.ballot = game.BallotOf(offer.Event)
	}
	return c
}

// drawScoreboard returns where the choices of the vote are, if there is one.
func drawScoreboard(v *view, area paint.Rect) (choices []paint.Rect) {
	const (
		tableWidth                  = 480
		honoursWidth, honoursHeight = 290, 250
		ballotHeight                = 76
	)
	round, shown := v.Scene.Round, contentsOf(v)
	if isSmall(v.Bounds()) {
		return drawSmallScoreboard(v, area, shown)
	}
	width := float64(tableWidth)
	var leastHeight, below float64
	if round.Over {
		width += honoursWidth
		leastHeight = honoursHeight
		if len(shown.ballot) > 0 {
			below = ballotHeight
		}
		if form.CardRoom(area).X < width {
			area = v.Bounds()
		}
	}
	area = area.Inset(0, 22) // with the card's own margin, this clears the bars above and below the picture
	room := form.CardRoom(area)
	rows := float64(len(v.Scene.Scores) + len(shown.teams))

	board := scoreboard{view: v, columns: art.OfMode(round.Mode).Columns, placeWidth: 48, figureWidth: 62}
	board.rowHeight = min(28, max((room.Y-below)/rows, 16)) // any less, and the lines would touch
	width = min(width, max(room.X, 420))
	height := max(rows*board.rowHeight, leastHeight) + below
	board.free = form.Card(v.Canvas, area, width, height, shown.title, shown.colour)
	choices = drawBallot(v, board.free.CutBottom(below), shown.ballot)
	if round.Over {
		drawHonours(v, board.free.CutRight(honoursWidth-20))
		board.free.CutRight(20)
	}
	board.addTeams(shown.teams, v.Scene.Scores)
	return choices
}

func (b *scoreboard) addTeams(teams []game.Team, scores []game.Score) {
	for _, team := range teams {
		b.addHeading(team)
		for _, score := range scores {
			if score.Team == team {
				b.addPlayer(score)
			}
		}
	}
}

// addRow writes the next row, and returns its area.
func (b *scoreboard) addRow(style paint.Style, place, name string, figures []string) paint.Rect {
	whole := b.free.CutTop(b.rowHeight)
	row := whole.Inset(10, 0)
	b.TextIn(place, row.CutLeft(b.placeWidth), style)
	for _, figure := range slices.Backward(figures) {
		b.TextIn(figure, row.CutRight(b.figureWidth), style.Aligned(paint.Right))
	}
	b.TextIn(name, row, style)
	return whole
}

func (b *scoreboard) addHeading(team game.Team) {
	var titles []string
	for _, column := range b.columns {
		titles = append(titles, column.Title)
	}
	titles = append(titles, "PING")
	style := paint.Strong(11, paint.Muted)
	for _, title := range titles {
		style = style.Within(title, b.figureWidth-3)
	}
	if team == game.NoTeam {
		b.addRow(style, "", "PLAYER", titles)
		return
	}
	row := b.addRow(style, "", "", titles)
	colour := art.TeamColour(team)
	b.Fill(row.Inset(0, 1), 5, colour.Fade(0.18))
	b.TextIn(fmt.Sprintf("%v  %d", team, b.Scene.Round.Score(team)), row.Inset(10, 0), paint.Strong(15, colour))
}

func (b *scoreboard) addPlayer(score game.Score) {
	who, _ := b.Frame.Player(score.Seat)
	own := score.Seat == b.Scene.Seat
	style := paint.Plain(min(15, b.rowHeight-3, b.figureWidth/4), paint.Bright)
	style.Bold = own

	name := paint.Isolate(who.Name)
	switch {
	case b.Scene.Round.Phase != game.WarmUp || who.Bot:
	case score.Ready:
		name += " (ready)"
	default:
		name += " (not ready)"
	}

	var figures []string
	for _, column := range b.columns {
		figures = append(figures, strconv.Itoa(column.Value(score)))
	}
	switch {
	case who.Bot:
		figures = append(figures, "bot")
	case who.Away:
		figures = append(figures, "away")
		style.Colour = paint.Amber
	default:
		figures = append(figures, fmt.Sprintf("%d ms", who.Ping.Milliseconds()))
	}

	row := b.addRow(style, placeText(score.Place), name, figures)
	if own {
		b.Fill(row, 5, paint.Raised)
	}
	art.TeamMark(b.Canvas, score.Team, row.At(0, 0.5).Add(b.placeWidth-4, 0), 6.5, b.Colour(score.Seat))
}

// bestAndOwn returns at most so many rows of a table, of which the last gives way to the player's own.
func bestAndOwn[Row any](table []Row, most int, isOwn func(Row) bool) []Row {
	if most <= 0 {
		return nil
	}
	if len(table) <= most {
		return table
	}
	best := slices.Clone(table[:most])
	own := slices.IndexFunc(table, isOwn)
	if own >= most {
		best[most-1] = table[own]
	}
	return best
}
