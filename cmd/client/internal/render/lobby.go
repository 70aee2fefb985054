package render

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/paint"
)

// lobby is the panel that lies over a warm-up: who is here, on which side, and who is ready.
type lobby struct {
	*view
	sides         []lobbySide
	people, ready int
	opacity       float64
}

// lobbySide is the players of one team, or everyone in a mode without teams.
type lobbySide struct {
	team   game.Team
	people []game.Score
	bots   int
}

// cells returns how many places the side takes in the list. Its bots share one.
func (s *lobbySide) cells() int { return len(s.people) + min(s.bots, 1) }

func lobbyOf(v *view) *lobby {
	l := &lobby{view: v, sides: []lobbySide{{}}, opacity: 1}
	if v.Scene.Round.Mode.HasTeams() {
		l.sides = []lobbySide{{team: game.Orange}, {team: game.Blue}}
	}
	for _, who := range v.Frame.Players {
		score := v.Scene.Score(who.Seat)
		if score.Seat == 0 {
			continue // the roster is a moment ahead of the picture
		}
		side := &l.sides[0]
		if score.Team == game.Blue {
			side = &l.sides[len(l.sides)-1]
		}
		if who.Bot {
			side.bots++
			continue
		}
		side.people = append(side.people, score)
		l.people++
		if score.Ready {
			l.ready++
		}
	}
	return l
}

func (l *lobby) title() string { return fmt.Sprintf("Lobby: %d of %d ready", l.ready, l.people) }

// drawLobby draws it at the top of an area. It fades while the player's ship is under it.
func drawLobby(v *view, area paint.Rect) {
	const pad, gap, leastCell, longList = 10, 12, 130, 8
	const rowHeight, size = 22.0, 14.0
	l := lobbyOf(v)
	if isSmall(v.Bounds()) {
		l.drawSmall(area)
		return
	}
	cells := max(l.sides[0].cells(), l.sides[len(l.sides)-1].cells())
	width := 440.0
	if cells*len(l.sides) > longList {
		width = 680
	}
	width = min(width, area.W-8)
	inner := width - 2*pad
	columns := max(min(int(inner/leastCell)/len(l.sides), cells), 1) // of each side
	rows := math.Ceil(float64(cells) / float64(columns))
	if len(l.sides) > 1 {
		rows++ // for the teams' names
	}
	note := paint.Plain(size-1, paint.Muted).Aligned(paint.Middle)
	plan, advice := eveningPlan(v), lobbyAdvice(v)
	noteHeight := float64(len(note.Wrap(plan, inner))+len(note.Wrap(advice, inner))) * note.LineHeight()
	primer := primerText(v)
	if primer != "" {
		noteHeight += float64(len(note.Wrap(primer, inner)))*note.LineHeight() + pad/2
	}

	box := paint.Rect{X: area.Centre().X - width/2, Y: area.Y + 4, W: width, H: (rows+1)*rowHeight + noteHeight + 3*pad}
	l.drawPanel(box)
	box = box.Inset(pad, pad-2)
	v.TextIn(l.title(), box.CutTop(rowHeight+4), paint.Strong(size+4, paint.Bright).Aligned(paint.Middle))
	v.Paragraph(plan, &box, note)
	list := box.CutTop(rows*rowHeight+pad).Inset(0, pad/2)
	for i := range l.sides {
		l.drawSide(&l.sides[i], list.Column(i, len(l.sides), gap), columns, rowHeight, size)
	}
	note.Colour = paint.Bright
	v.Paragraph(advice, &box, note)
	if primer != "" {
		box.CutTop(pad / 2)
		note.Colour = paint.Amber
		v.Paragraph(primer, &box, note)
	}
}

func (l *lobby) drawPanel(box paint.Rect) {
	me := l.Scene.Me()
	if me != nil && box.Inset(-16, -16).Holds(l.At(me.At)) {
		l.opacity = 0.6
	}
	l.drawBacking(box, 10, 0.88*l.opacity*l.opacity)
	l.Canvas.Frame(box, 10, 1, paint.Edge.Fade(l.opacity))
}

// drawSmall draws the lobby on a phone, where a list would cover the player. The scoreboard says who is ready.
func (l *lobby) drawSmall(area paint.Rect) {
	const pad, titleHeight, widest = 6, 20, 330
	smallMap := smallMapBox(l.view, area, true)
	if smallMap.W > 0 && area.Centre().X+widest/2 > smallMap.X {
		area.W = smallMap.X - area.X - pad
	}
	width := min(widest, area.W-8)
	note := paint.Plain(11, paint.Bright).Aligned(paint.Middle)
	plan, advice := eveningPlan(l.view), lobbyAdvice(l.view)
	advice = strings.TrimSpace(advice + " " + primerText(l.view))
	lines := len(note.Wrap(plan, width-2*pad)) + len(note.Wrap(advice, width-2*pad))
	box := paint.Rect{X: area.Centre().X - width/2, Y: area.Y + 2, W: width, H: titleHeight + float64(lines)*note.LineHeight() + 2*pad}
	l.drawPanel(box)
	box = box.Inset(pad, pad-2)
	l.TextIn(l.title(), box.CutTop(titleHeight), paint.Strong(15, paint.Bright).Aligned(paint.Middle))
	l.Paragraph(plan, &box, note)
	l.Paragraph(advice, &box, note)
}

func (l *lobby) drawSide(side *lobbySide, area paint.Rect, columns int, rowHeight, size float64) {
	if side.team != game.NoTeam {
		heading, colour := area.CutTop(rowHeight).Inset(0, 1), art.TeamColour(side.team)
		l.Fill(heading, 4, colour.Fade(0.2*l.opacity))
		art.TeamMark(l.Canvas, side.team, heading.CutLeft(22).Centre(), 0.4*size, colour)
		l.TextIn(side.team.String(), heading, paint.Strong(size, colour))
	}
	var row paint.Rect
	for i := range side.cells() {
		if i%columns == 0 {
			row = area.CutTop(rowHeight)
		}
		cell := row.Column(i%columns, columns, 4).Inset(0, 1)
		if i < len(side.people) {
			l.drawPerson(side.people[i], cell, size)
			continue
		}
		cell.CutLeft(22)
		l.TextIn(plural(side.bots, "bot"), cell, paint.Plain(size, paint.Muted))
	}
}

// drawPerson writes a name after a tick if they are ready, and after an empty ring if not.
func (l *lobby) drawPerson(score game.Score, cell paint.Rect, size float64) {
	who, _ := l.Frame.Player(score.Seat)
	style := paint.Plain(size, paint.Bright)
	if score.Seat == l.Frame.Status.Seat {
		style.Bold = true
		l.Fill(cell, 4, paint.Raised.Fade(l.opacity))
	}
	mark, radius := cell.CutLeft(22).Centre(), 0.47*size
	if score.Ready {
		l.Disc(mark, radius, paint.Green)
		corner := mark.Add(-0.15*radius, 0.4*radius)
		l.Line(mark.Add(-0.5*radius, 0), corner, 1.8, paint.Night)
		l.Line(corner, mark.Add(0.5*radius, -0.4*radius), 1.8, paint.Night)
	} else {
		l.Ring(mark, radius, 1.5, paint.Muted)
	}
	if who.Away {
		style.Colour = paint.Muted
		cell.CutRight(l.TextIn("away", cell.Inset(4, 0), paint.Plain(size-2, paint.Amber).Aligned(paint.Right)) + 8)
	}
	l.TextIn(paint.Isolate(who.Name), cell, style)
}

// eveningPlan says what is going to be played.
func eveningPlan(v *view) string {
	mode, evening := v.Scene.Round.Mode, v.Scene.Evening
	parts := []string{modesToCome(v)}
	if evening.Rounds > 0 {
		parts = append(parts, plural(evening.Rounds, "round"))
	}
	if evening.ScoreLimit > 0 {
		parts = append(parts, "first to "+plural(evening.ScoreLimit, art.OfMode(mode).Point))
	}
	return strings.Join(parts, "  ·  ")
}

// modesToCome names the mode of the first round, and the others of the rotation.
func modesToCome(v *view) string {
	first := v.Scene.Round.Mode
	var others []string
	if told, heard := v.last(3*time.Second, ofKind(game.EventRotation)); heard {
		for _, mode := range game.RotationOf(told.Event) {
			if mode != first {
				others = append(others, mode.Title())
			}
		}
	}
	if len(others) == 0 {
		return first.Title()
	}
	return first.Title() + " first, and later " + strings.Join(others, " or ")
}

func lobbyAdvice(v *view) string {
	const start = "The match starts when everyone is ready."
	if !v.playing() || v.byTouch() { // the buttons say the rest
		return start
	}
	if v.ByPad || !v.Keys.Has(input.Ready) || !v.Keys.Has(input.Side) {
		return "Say in the menu when you are ready."
	}
	advice := "Press " + v.Keys.Label(input.Ready) + " when you are ready."
	if v.Scene.Score(v.Scene.Seat).Ready {
		advice = "Waiting for the others. " + v.Keys.Label(input.Ready) + " takes your word back."
	}
	if v.Scene.Round.Mode.HasTeams() {
		advice += " " + v.Keys.Label(input.Side) + " changes sides."
	}
	return advice
}
