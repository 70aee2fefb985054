package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// term is a word that the whole lab leans on.
type term struct{ word, meaning string }

func (s *labScreen) terms() []term {
	return []term{
		{"A tick", fmt.Sprintf(" is one step of the game; there are %d a second.", s.game.Game.Rate())},
		{"A snapshot", " is the server's message to a player of where everything is on one tick."},
	}
}

// glossary defines the terms. It stands above all that uses them, in every lesson, since a user may start with any.
func (s *labScreen) glossary(ui *widget.UI, row paint.Rect) {
	for _, t := range s.terms() {
		row.CutLeft(ui.TextIn(t.word, row, paint.Strong(13, paint.Amber)))
		row.CutLeft(ui.TextIn(t.meaning, row, paint.Plain(13, paint.Muted)) + 16)
	}
}

const loneKeys = "An action with only one key is Ada's, or Bo's while the mouse is on his screen."

// freeHint is the caption of free play.
func (s *labScreen) freeHint() string {
	hint, _ := s.howToPlay()
	if len(s.config.Lessons) > 0 {
		hint = "Pick a lesson above, or play: " + hint
	}
	return hint + " Freeze at any time to step through what just happened."
}

// howToPlay names the keys that steer the players, in a few sentences and as lines for the help.
func (s *labScreen) howToPlay() (hint string, lines []form.KeyLine) {
	if s.config.Keys != nil {
		return s.config.Keys(&s.env.Keys)
	}
	moves := []*controls.Action{controls.Up, controls.Left, controls.Down, controls.Right}
	var movers []string
	for _, p := range players {
		keys := s.moveKeys(p, moves)
		if keys != "" {
			movers = append(movers, keys+" moves "+p.String())
			lines = append(lines, form.KeyLine{Keys: keys, Does: "Move " + p.String()})
		}
	}
	moveLines := len(lines)
	for _, a := range s.env.Keys.Actions() {
		if a.IsTool() || slices.Contains(moves, a) || !s.env.Keys.Has(a) {
			continue
		}
		lines = append(lines, s.actionKeys(a)...)
	}
	if len(movers) > 0 {
		hint = strings.Join(movers, ", and ") + ". "
	}
	if len(lines) > moveLines {
		hint += loneKeys + " "
	}
	return hint + s.env.Keys.Label(controls.Help) + " lists all the keys.", lines
}

// moveKeys returns a player's keys for those of the ways that the game has, such as "W A S D".
func (s *labScreen) moveKeys(p Player, moves []*controls.Action) string {
	c := s.controlsOf(p)
	var labels []string
	for _, a := range moves {
		own := c.Labels(a)
		if len(own) > 0 && slices.Contains(s.env.Keys.Actions(), a) {
			labels = append(labels, own[0])
		}
	}
	return strings.Join(labels, " ")
}

// actionKeys returns the lines of help for an action: one for each player's own key, and one for what the two share.
func (s *labScreen) actionKeys(a *controls.Action) (lines []form.KeyLine) {
	var labels [2][]string
	for _, p := range players {
		c := s.controlsOf(p)
		c.LoneKeys = c.Share
		labels[p] = c.Labels(a)
	}
	title := cmp.Or(s.controlsOf(Ada).Controls.Keys.Title(a), a.Name)
	var shared []string
	for _, p := range players {
		for _, label := range labels[p] {
			if !slices.Contains(labels[1-p], label) {
				lines = append(lines, form.KeyLine{Keys: label, Does: p.String() + ": " + title})
			} else if p == Ada {
				shared = append(shared, label)
			}
		}
	}
	if len(shared) > 0 {
		lines = append(lines, form.KeyLine{Keys: strings.Join(shared, " or "), Does: title})
	}
	return lines
}

// freePlayKeys returns the help's first column.
func (s *labScreen) freePlayKeys() (lines []form.KeyLine) {
	own := func(key ebiten.Key, does string) {
		if does != "" && !s.gameHas(key) {
			lines = append(lines, form.KeyLine{Keys: keyLabel(key), Does: does})
		}
	}
	if len(s.config.Lessons) > 0 {
		own(ebiten.KeyDigit0, "Free play")
	} else {
		own(ebiten.KeyDigit0, "Start afresh")
	}
	_, playing := s.howToPlay()
	lines = append(lines, playing...)
	for _, b := range s.config.Buttons {
		own(b.Key, b.Help)
	}
	own(ebiten.KeyV, "Compare the next technique")
	return lines
}

// toolKeys returns the help's second column.
func (s *labScreen) toolKeys() (lines []form.KeyLine) {
	if n := min(len(s.config.Lessons), digits-1); n > 0 {
		numbers := "1"
		if n > 1 {
			numbers = fmt.Sprintf("1 to %d", n)
		}
		lines = []form.KeyLine{
			{Keys: numbers + ", or pad X", Does: "Start a lesson"},
			{Keys: "Enter, or pad A", Does: "The next caption"},
			{Keys: "Backspace, or LB", Does: "The caption before"},
		}
	}
	if !s.yields(ebiten.KeyC) {
		lines = append(lines, form.KeyLine{Keys: keyLabel(ebiten.KeyC) + ", or pad Y", Does: "Compare: off beside on"})
	}
	return append(lines,
		form.KeyLine{Keys: s.env.Keys.Labels(controls.Freeze), Does: "Freeze"},
		form.KeyLine{Keys: "← →", Does: "Step a tick"},
		form.KeyLine{Keys: "Shift ← →", Does: "Step a message"},
		form.KeyLine{Keys: s.env.Keys.Labels(controls.Overlay), Does: "Layers"},
	)
}

func (s *labScreen) showHelp(ui *widget.UI) {
	note := "A real server and two real clients run in this window. " +
		"The server's pane is what is so; the others are what each player sees."
	for _, t := range s.terms() {
		note += " " + t.word + t.meaning
	}
	if s.config.Keys == nil {
		note += " " + loneKeys
	}
	left, right := s.freePlayKeys(), s.toolKeys()
	if over := (len(left) - len(right)) / 2; over > 1 { // a game with many actions
		left, right = left[:len(left)-over], slices.Concat(left[len(left)-over:], right)
	}
	form.KeySheet(&ui.Canvas, ui.Bounds(), "The lab", [2][]form.KeyLine{left, right}, note)
}
