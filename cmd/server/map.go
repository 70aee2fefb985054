package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/physics"
)

const mapUsage = `Usage: server map FILE [-json] [-png OUT]

Reads a Tiled map, or a built-in one by its name, as a server would. It says what was read, what was ignored and what was
mended, and which modes the map can host. If the map is refused, it lists every fault and exits with status 1.
`

type mapReport struct {
	Name     string            `json:"name"`
	Width    float64           `json:"width_m"`
	Height   float64           `json:"height_m"`
	Solid    float64           `json:"solid_m2"`
	Walls    int               `json:"walls"`
	Objects  []mapObject       `json:"objects"`
	Modes    []string          `json:"modes"`
	Unfit    map[string]string `json:"unfit"` // why not, for each other mode
	Bytes    int               `json:"bytes"` // that a player is sent
	Ignored  []string          `json:"ignored"`
	Warnings []string          `json:"warnings"`
}

type mapObject struct {
	Class  string  `json:"class"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Team   string  `json:"team,omitempty"`
	Open   *bool   `json:"open,omitempty"`   // of a gate
	Weapon string  `json:"weapon,omitempty"` // that a rack always gives
}

func objectsOf(l *level.Level) (objects []mapObject) {
	add := func(class string, at physics.Vec, team int) *mapObject {
		name := strings.ToLower(game.Team(team + 1).String())
		objects = append(objects, mapObject{Class: class, X: rounded(at.X), Y: rounded(at.Y), Team: name})
		return &objects[len(objects)-1]
	}
	for _, at := range l.Spawns {
		add("spawn", at, slices.IndexFunc(l.TeamSpawns[:], func(list []physics.Vec) bool { return slices.Contains(list, at) }))
	}
	for _, p := range l.Props {
		class := "crate"
		if p.Ball {
			class = "ball"
		}
		add(class, p.Pose.At, -1)
	}
	for _, p := range l.Pickups {
		class := "ammo"
		if p.Health {
			class = "health"
		}
		add(class, p.At, -1)
	}
	for _, g := range l.Gates {
		add("gate", g.Pose.At, -1).Open = &g.Open
	}
	for _, s := range l.Switches {
		add("switch", s.At, -1)
	}
	for _, g := range l.Goals {
		add("goal", g.Mouth().Add(g.Back.Scale(0.5)), g.Team)
	}
	for _, r := range l.Racks {
		add("weapon", r.At, -1).Weapon = r.Weapon
	}
	for _, f := range l.Flags {
		add("flag", f.At, f.Team)
	}
	return objects
}

// summary says on one line what a map has.
func summary(l *level.Level) string {
	text := fmt.Sprintf("%g by %g m, %.1f m² of wall", l.Size.X, l.Size.Y, l.SolidArea())
	counts := map[string]int{}
	for _, o := range objectsOf(l) {
		counts[o.Class]++
	}
	for _, class := range []string{"spawn", "crate", "ball", "health", "ammo", "gate", "switch", "goal", "flag", "weapon"} {
		if counts[class] > 0 {
			text += fmt.Sprintf(", %s: %d", class, counts[class])
		}
	}
	return text
}

func describeMap(_ context.Context, args []string, stdout, _ io.Writer) error {
	f := cli.NewFlags("server", mapUsage)
	asJSON := f.Bool("json", false, "print one JSON object")
	picture := f.NonEmpty("png", "", "draw the map in this `file`")
	files, err := f.Read(args, stdout, "FILE")
	if err != nil {
		return err
	}
	m, err := rotation.OpenMap(files[0])
	if err != nil {
		return err
	}
	l := m.Level
	r := mapReport{
		Name: l.Name, Width: l.Size.X, Height: l.Size.Y, Solid: math.Round(100*l.SolidArea()) / 100,
		Walls: len(l.Walls), Objects: objectsOf(l), Unfit: map[string]string{}, Bytes: len(l.Compact()),
		Ignored: append([]string{}, m.Report.Ignored...), Warnings: append([]string{}, m.Report.Warnings...),
	}
	var text strings.Builder
	line := func(label, value string) { fmt.Fprintf(&text, "%-9s %s\n", label, value) }
	line("Name", l.Name)
	line("Read", summary(l))
	line("Sent as", fmt.Sprint(r.Bytes, " bytes"))
	for _, mode := range game.Modes() {
		if err := mode.Fits(l); err != nil {
			r.Unfit[mode.String()] = strings.ReplaceAll(err.Error(), "\n", "; ")
			line(mode.String(), "no: "+r.Unfit[mode.String()])
		} else {
			r.Modes = append(r.Modes, mode.String())
			line(mode.String(), "yes")
		}
	}
	for _, ignored := range r.Ignored {
		line("Ignored", ignored)
	}
	for _, warning := range r.Warnings {
		line("Warning", warning)
	}
	if *picture != "" {
		if err := savePlan(*picture, l); err != nil {
			return err
		}
	}
	if *asJSON {
		return json.NewEncoder(stdout).Encode(r)
	}
	_, err = io.WriteString(stdout, text.String())
	return err
}

// rounded keeps four decimals.
func rounded(v float64) float64 { return math.Round(v*1e4) / 1e4 }
