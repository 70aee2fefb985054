// Package chooser has the rows that choose a match of the arena, in the menu and in a match that is hosted.
package chooser

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/assets"
	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/menu"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// Chooser holds the rows of a form that choose a match, and a preview of its first map.
type Chooser struct {
	prefs.Match
	// First is what the choice starts with, unless Err says why it cannot be played.
	First rotation.Stage
	Err   error

	files   []string // in the data folder
	preview render.Arena
}

// New starts from an earlier choice.
func New(env *screen.Env, last prefs.Match) *Chooser {
	c := &Chooser{Match: last}
	entries, _ := os.ReadDir(filepath.Join(env.Data, "maps")) // most players have no such folder
	for _, e := range entries {
		if slices.Contains([]string{".tmj", ".tmx", ".json"}, strings.ToLower(filepath.Ext(e.Name()))) {
			c.files = append(c.files, filepath.Join(env.Data, "maps", e.Name()))
		}
	}
	c.Load()
	return c
}

// Load reads the map afresh.
func (c *Chooser) Load() {
	stages, err := rotation.Parse(c.Modes, c.Map)
	c.Err = err
	if err == nil {
		c.First = stages[0]
		c.preview.ShowEmpty(c.First.Map.Level, c.First.Mode)
	}
}

// turn moves a value round a list by some steps. A value that the list lacks counts as its first.
func turn[T string | int](value *T, by int, list ...T) (changed bool) {
	if by == 0 {
		return false
	}
	i := max(slices.Index(list, *value), 0)
	*value = list[(i+by+len(list))%len(list)]
	return true
}

// modeChoices returns each of the game's modes by itself, and then all of them in turn.
func modeChoices() (choices []string) {
	for _, mode := range game.Modes() {
		choices = append(choices, mode.String())
	}
	return append(choices, strings.Join(choices, ","))
}

// mapTitle returns a built-in map's title, or the name of a player's file.
func (c *Chooser) mapTitle() string {
	file := filepath.Base(c.Map)
	switch {
	case c.Map == "":
		return "Each in turn"
	case c.Map == file && c.Err == nil:
		return c.First.Map.Level.Name
	}
	return file
}

// maps returns the built-in maps that suit the modes, and all of the player's own. The empty name means each in turn.
func (c *Chooser) maps() []string {
	unfit := func(name string) bool {
		_, err := rotation.Parse(c.Modes, name)
		return err != nil
	}
	return slices.Concat([]string{""}, slices.DeleteFunc(assets.MapNames(), unfit), c.files)
}

// Rows adds the rows for the mode, the map and the bots' skill.
func (c *Chooser) Rows(f *form.Form) {
	title := "Each in turn"
	if mode, err := game.ParseMode(c.Modes); err == nil {
		title = mode.Title()
	}
	if turn(&c.Modes, f.Step("Mode", title), modeChoices()...) {
		if !slices.Contains(c.maps(), c.Map) {
			c.Map = ""
		}
		c.Load()
	}
	by := f.Step("Map", c.mapTitle())
	if by != 0 {
		turn(&c.Map, by, c.maps()...)
		c.Load()
	}
	turn(&c.Skill, f.Step("Bots' skill", c.Skill), "easy", "normal", "hard")
}

// HostRows adds the rows for the number of bots, the rounds and what ends them, and any spectators.
func (c *Chooser) HostRows(f *form.Form, spectators bool) {
	menu.BotsRow(f, &c.Bots, game.MaxPlayers)

	rounds := "no end"
	if c.Rounds > 0 {
		rounds = fmt.Sprintf("%d, then a podium", c.Rounds)
	}
	turn(&c.Rounds, f.Step("Rounds", rounds), 0, 1, 2, 3, 5, 7, 10, 15)

	length := "usual for the mode"
	if c.Minutes > 0 {
		length = fmt.Sprintf("%d min", c.Minutes)
	}
	turn(&c.Minutes, f.Step("Round length", length), 0, 1, 2, 3, 5, 10, 20)

	turn(&c.ScoreLimit, f.Step("Score limit", c.scoreLimitText()), 0, 1, 2, 3, 5, 10, 15, 20, 30, 50)

	if !spectators {
		return
	}
	delay := fmt.Sprintf("%.0f s late under fog", host.UsualDelay.Seconds())
	if c.Live {
		delay = "live, for a shared screen"
	}
	if f.Step("Spectators", delay) != 0 {
		c.Live = !c.Live
	}
}

func (c *Chooser) scoreLimitText() string {
	if c.ScoreLimit == 0 {
		return "none"
	}
	return fmt.Sprint("first to ", c.ScoreLimit)
}

// Preview draws the first map in an area with any warnings, or else why it cannot be played.
func (c *Chooser) Preview(canvas *paint.Canvas, area paint.Rect) {
	canvas.Clip(area, func() {
		if c.Err != nil {
			folder := filepath.Dir(c.Map) + string(filepath.Separator)
			faults := strings.ReplaceAll(c.Err.Error(), folder, "")
			drawFindings(canvas, area, strings.Split(faults, "\n"), paint.Red)
			return
		}
		c.preview.Focus = &overlay.Focus{Zoom: 1}
		c.preview.Draw(canvas, area.CutTop(min(area.H, area.W*0.55)))
		area.CutTop(8)
		drawFindings(canvas, area, c.First.Map.Report.Warnings, paint.Amber)
	})
}

// drawFindings lists a map's faults or warnings, after their count if they may not all fit.
func drawFindings(canvas *paint.Canvas, area paint.Rect, lines []string, colour paint.Colour) {
	const sureToFit = 2
	if len(lines) > sureToFit {
		count := fmt.Sprintf(`%d things to look at; "server map FILE" lists them all.`, len(lines))
		lines = append([]string{count}, lines...)
	}
	for _, line := range lines {
		canvas.Paragraph(line, &area, paint.Plain(13, colour))
		area.CutTop(4)
	}
}

// Sheet shows count rows on a card, with the preview beside them.
func (c *Chooser) Sheet(env *screen.Env, f *form.Form, title, note string, count int, rows func()) {
	menu.PreviewSheet(env, f, title, note, c.Preview, count, rows)
}
