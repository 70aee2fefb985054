package screen

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/assets"
	"github.com/hindsight/hindsight/cmd/client/internal/form"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/cmd/client/internal/settings"
	"github.com/hindsight/hindsight/cmd/client/internal/words"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/overlay/paint"
)

// Chooser is the rows that choose a match, with a preview of its first map.
type Chooser struct {
	settings.Match
	// First is what the choice starts with, unless Err says why it cannot be played.
	First match.Stage
	Err   error

	files   []string // in the data folder
	preview render.Arena
}

// NewChooser starts from an earlier choice.
func NewChooser(env *Env, last settings.Match) *Chooser {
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
	var stages []match.Stage
	if stages, c.Err = match.ParseRotation(c.Modes, c.Map); c.Err == nil {
		c.First = stages[0]
		c.preview.ShowEmpty(c.First.Map.Level, c.First.Mode)
	}
}

// turn goes round a list, which may lack the value.
func turn[T string | int](value *T, by int, list ...T) (changed bool) {
	if by != 0 {
		*value = list[(max(slices.Index(list, *value), 0)+by+len(list))%len(list)]
	}
	return by != 0
}

// maps returns the built-in ones that suit the modes, and the player's own, which say so if they do not.
func (c *Chooser) maps() []string {
	unfit := func(name string) bool {
		_, err := match.ParseRotation(c.Modes, name)
		return err != nil
	}
	return slices.Concat([]string{""}, slices.DeleteFunc(assets.MapNames(), unfit), c.files)
}

// Rows adds those for the mode, the map and the bots' skill.
func (c *Chooser) Rows(f *form.Form) {
	title := "Each in turn"
	if mode, err := game.ParseMode(c.Modes); err == nil {
		title = mode.Title()
	}
	if turn(&c.Modes, f.Step("Mode", title), "ffa", "teams", "football", "ffa,teams,football") {
		if !slices.Contains(c.maps(), c.Map) {
			c.Map = ""
		}
		c.Load()
	}
	name := words.Either(c.Map == "", "Each in turn", filepath.Base(c.Map))
	if c.Map != "" && c.Err == nil && c.Map == name {
		name = c.First.Map.Level.Name
	}
	if by := f.Step("Map", name); by != 0 {
		turn(&c.Map, by, c.maps()...)
		c.Load()
	}
	turn(&c.Skill, f.Step("Bots' skill", c.Skill), "easy", "normal", "hard")
}

// HostRows adds those for the bots' number, the round's length and any spectators.
func (c *Chooser) HostRows(f *form.Form, spectators bool) {
	if by := f.Step("Bots", words.Either(c.Bots > 1, fmt.Sprintf("fill up to %d players", c.Bots), "none")); by != 0 {
		c.Bots = (max(c.Bots, 1)-1+by+game.MaxPlayers)%game.MaxPlayers + 1
	}
	turn(&c.Minutes, f.Step("Round length", words.Either(c.Minutes > 0, fmt.Sprintf("%d min", c.Minutes), "usual for the mode")), 0, 1, 2, 3, 5, 10, 20)
	if spectators && f.Step("Spectators", words.Either(c.Live, "live, for a shared screen", fmt.Sprintf("held back by %.0f s", match.UsualDelay.Seconds()))) != 0 {
		c.Live = !c.Live
	}
}

// Preview draws the first map in an area with any warnings, or else why it cannot be played.
func (c *Chooser) Preview(canvas *paint.Canvas, area paint.Rect) {
	canvas.Clip(area, func() {
		lines, colour := []string(nil), paint.Amber
		if c.Err != nil {
			lines, colour = strings.Split(strings.ReplaceAll(c.Err.Error(), filepath.Dir(c.Map)+string(filepath.Separator), ""), "\n"), paint.Red
		} else {
			lines, c.preview.Focus = c.First.Map.Report.Warnings, &render.Focus{Zoom: 1}
			c.preview.Draw(canvas, area.CutTop(min(area.H, area.W*0.55)))
			area.CutTop(8)
		}
		if fitting := 2; len(lines) > fitting {
			lines = slices.Insert(slices.Clone(lines), 0, fmt.Sprintf(`%d things to look at; "server map FILE" lists them all.`, len(lines)))
		}
		for _, line := range lines {
			canvas.Paragraph(line, &area, paint.Plain(13, colour))
			area.CutTop(4)
		}
	})
}

// Sheet shows count rows on a card, with the preview beside them.
func (c *Chooser) Sheet(env *Env, f *form.Form, title, note string, count int, rows func()) {
	const width, rowsShare = 840, 0.56
	room := render.CardRoom(env.UI.Bounds())
	area := render.Card(&env.UI.Canvas, env.UI.Bounds(), min(width, room.X), min(float64(count), math.Floor(room.Y/form.Pitch))*form.Pitch, title, paint.Bright)
	left := area.CutLeft(rowsShare * area.W)
	area.CutLeft(22)
	noteArea := area.CutBottom(float64(len(NoteStyle.Wrap(note, area.W)))*NoteStyle.LineHeight() + 6)
	env.UI.Paragraph(note, &noteArea, NoteStyle)
	c.Preview(&env.UI.Canvas, area)
	f.Run(&env.UI, left, env.ByPad, rows)
}
