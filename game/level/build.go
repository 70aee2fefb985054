package level

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hindsight/hindsight/game/level/internal/tiled"
	"github.com/hindsight/hindsight/physics"
)

// manner is a way to read a map.
type manner uint8

const (
	// strict refuses a map that has any fault.
	strict manner = iota
	// forgiving leaves out what is at fault, with a warning.
	forgiving
	// literal is strict, but finds only what the second release found, and so tells whether that opened a map.
	literal
)

// builder makes a level of a Tiled map, and gathers all that is wrong with it on the way.
type builder struct {
	Level
	Report
	manner manner
	faults []error
	warned map[string]bool // of painted tiles

	things       []thing // all but walls, which they are checked against once those are complete
	gates        []thing
	blocks       []block // painted, and yet to be merged
	pieces       int
	unusedShapes int // tiles and objects that are left out, and could have been walls
	painted      int // tiles that have been looked at
}

// thing is an object that means something in the arena.
type thing struct {
	tiled.Object
	layer   *tiled.Layer
	class   string
	painted bool
}

func (t thing) String() string {
	class := cmp.Or(t.class, "object")
	switch {
	case t.painted && t.class == "":
		return fmt.Sprintf("a tile painted on layer %.40q", t.layer.Name)
	case t.painted:
		return fmt.Sprintf("a %s painted on layer %.40q", class, t.layer.Name)
	case t.Name == "":
		return fmt.Sprintf("the %s with id %d", class, t.ID)
	default:
		return fmt.Sprintf("%s %.40q (id %d)", class, t.Name, t.ID)
	}
}

// maxPainted is 20 full layers of the largest map.
const maxPainted = 20 * MaxSide * MaxSide

// mostLines bounds each list in a report.
const mostLines = 200

func note(lines *[]string, line string) {
	switch {
	case len(*lines) >= mostLines || slices.Contains(*lines, line):
	case len(*lines) == mostLines-1:
		*lines = append(*lines, "and more, which are not listed")
	default:
		*lines = append(*lines, line)
	}
}

// warn says something of a thing. Of all the tiles that are painted on a layer, it says each thing once.
func (b *builder) warn(t thing, what string) {
	line := t.String() + ": " + what
	if len(b.Warnings) >= mostLines || b.warned[line] {
		return
	}
	if t.painted {
		b.warned[line] = true
		note(&b.Warnings, fmt.Sprintf("%s (first at %s)", line, b.ruler.tile(t.Centre)))
	} else {
		note(&b.Warnings, fmt.Sprintf("%s (at %s)", line, b.ruler.tile(t.Centre)))
	}
}

// refuse takes what is wrong with a thing that has been left out, if anything is.
func (b *builder) refuse(t thing, err error) {
	isPickup := t.class == "health" || t.class == "ammo"
	switch {
	case err == nil:
	case b.manner == forgiving, isPickup && errors.Is(err, errInWall) && len(b.Warnings) < mostLines:
		b.warn(t, err.Error()+", so it is left out")
	case len(b.faults) < mostLines:
		b.faults = append(b.faults, fmt.Errorf("%v: %w (at %s)", t, err, b.ruler.tile(t.Centre)))
	}
}

func checkSize(size physics.Vec) error {
	if !(min(size.X, size.Y) >= minSide && max(size.X, size.Y) <= MaxSide) {
		return fmt.Errorf("the map is %g by %g tiles, and each side must be from %g to %g", size.X, size.Y, minSide, MaxSide)
	}
	return nil
}

func build(m *tiled.Map, manner manner) (*Level, Report, error) {
	theme := strings.ToLower(title(m.Properties["theme"]))
	b := &builder{Level: Level{Name: title(m.Properties["name"]), Theme: theme, Size: m.Size}}
	b.manner = manner
	b.Unarmed = b.spells(m.Properties["weapons"], falseWords)
	b.warned = map[string]bool{}
	b.Report = Report{Warnings: slices.Clone(m.Warnings), ruler: ruler{m.Origin}}
	if m.Infinite {
		b.Size = physics.Vec{X: max(b.Size.X, minSide), Y: max(b.Size.Y, minSide)}
	}
	if err := checkSize(b.Size); err != nil {
		return nil, b.Report, err
	}
	if b.Theme != "" && !slices.Contains(Themes(), b.Theme) {
		themes := strings.Join(Themes(), ", ")
		b.warnf("there is no theme %q, so the usual one is used; there are %s", b.Theme, themes)
	}
	for _, fault := range m.Faults[:min(len(m.Faults), mostLines)] {
		if manner == forgiving {
			note(&b.Warnings, fault.Error()+", so it is left out")
		} else {
			b.faults = append(b.faults, fault)
		}
	}
	for _, l := range m.Layers {
		b.readLayer(m, l)
	}
	if b.painted > maxPainted {
		err := fmt.Errorf("%w: over %d of its painted tiles are walls or have properties", tiled.ErrTooLarge, int(maxPainted))
		return nil, b.Report, err
	}
	b.mergeBlocks()
	if b.pieces > maxPieces {
		err := fmt.Errorf("the walls of a map may split into at most %d convex pieces: use fewer curves and steps", maxPieces)
		return nil, b.Report, err
	}
	// Whatever stands on the floor is checked against the gates, and a goal faces the ball.
	rank := func(t thing) int { return map[string]int{"gate": -1, "goal": 1}[t.class] }
	slices.SortStableFunc(b.things, func(x, y thing) int { return rank(x) - rank(y) })
	for i := 0; i < len(b.things) && len(b.faults) < mostLines; i++ {
		b.refuse(b.things[i], b.add(b.things[i]))
	}
	if len(b.Walls) == 0 && b.unusedShapes > 0 {
		note(&b.Warnings, `the map has no walls: if a layer is meant for them, name it "walls"`)
	}
	b.requireSpawn()
	if len(b.faults) > 0 {
		return nil, b.Report, errors.Join(b.faults...)
	}
	return &b.Level, b.Report, nil
}

// requireSpawn sees to it that there is one. If none fits and faults are forgiven, it moves the first to a free place.
func (b *builder) requireSpawn() {
	first := slices.IndexFunc(b.things, func(t thing) bool { return t.class == "spawn" })
	switch {
	case len(b.Spawns) > 0:
	case first < 0:
		b.faults = append(b.faults, fmt.Errorf("the map has no spawn: add a point whose class is %q", "spawn"))
	case b.manner == forgiving:
		at, found := b.freePlaceNear(b.things[first].Centre, b.gateName)
		if !found {
			b.faults = append(b.faults, errors.New("the walls leave no room for a spawn"))
			return
		}
		b.Spawns = append(b.Spawns, at)
		note(&b.Warnings, "no spawn is left, so players start at "+b.ruler.tile(at))
	}
}

func (b *builder) gateName(i int) string { return b.gates[i].String() }

// Themes returns the names of the looks that a map may ask for.
func Themes() []string {
	return []string{"foundry", "sluice", "temple", "stadium", "rink", "citadel", "canyon"}
}

// frameOf returns the pose and the size of a rectangle, and reports whether it is one.
func frameOf(f *tiled.Figure) (pose physics.Pose, size physics.Vec, ok bool) {
	across, down := f.Box[1].Sub(f.Box[0]), f.Box[3].Sub(f.Box[0])
	square := math.Abs(across.Unit().Dot(down.Unit())) < 1e-6
	isBox := square && (f.Shape == tiled.Rectangle || f.Shape == tiled.Tile)
	return physics.Pose{At: f.Centre, Angle: across.Angle()}, physics.Vec{X: across.Len(), Y: down.Len()}, isBox
}

// warnf adds a warning about the map as a whole.
func (b *builder) warnf(format string, args ...any) { note(&b.Warnings, fmt.Sprintf(format, args...)) }

func (b *builder) add(t thing) error {
	at, gateName := t.Centre, b.gateName
	switch t.class {
	case "gate":
		return b.addGate(t)
	case "goal":
		b.addGoal(t)
		return nil
	case "weapon":
		b.addRack(t)
		return nil
	case "flag":
		b.addFlag(t)
		return nil
	case "spawn":
		team, err := teamOf(&t.Object, t.layer)
		if err != nil {
			b.warn(t, err.Error())
		}
		return b.addSpawn(at, team, gateName)
	case "crate":
		return b.placeProp(Prop{Pose: physics.Pose{At: at, Angle: t.Angle}}, gateName)
	case "ball":
		return b.placeProp(Prop{Pose: physics.Pose{At: at}, Ball: true}, gateName)
	case "health", "ammo":
		return b.addPickup(Pickup{at, t.class == "health"})
	}
	gate, err := b.gateNamed(t.Properties["gate"])
	if err != nil {
		return err
	}
	return b.addSwitch(Switch{at, gate})
}

func (b *builder) addGate(t thing) error {
	pose, size, ok := frameOf(&t.Figure)
	if !ok {
		return errors.New("a gate must be a rectangle, which can be turned only on a map whose tiles are square")
	}
	thickness := min(size.X, size.Y)
	if thickness < physics.MinThickness-slack {
		b.warn(t, thickened(thickness))
		size = physics.Vec{X: max(size.X, physics.MinThickness), Y: max(size.Y, physics.MinThickness)}
	}
	open := strings.ToLower(t.Properties["open"])
	if open != "" && !b.spells(open, trueWords) && !b.spells(open, falseWords) {
		b.warn(t, fmt.Sprintf("its property open is %.20q, and must be a bool, so it starts shut", open))
	}
	err := b.placeGate(pose, size, b.spells(open, trueWords))
	if err == nil {
		b.gates = append(b.gates, t)
	}
	return err
}

// gateNamed returns the index of the gate that a switch names, by id or by name.
func (b *builder) gateNamed(want string) (int, error) {
	named := func(g thing) bool { return strings.EqualFold(strings.TrimSpace(g.Name), want) }
	byID := slices.IndexFunc(b.gates, func(g thing) bool { return strconv.Itoa(g.ID) == want })
	byName := slices.IndexFunc(b.gates, named)
	switch {
	case want == "" || want == "0":
		return 0, errors.New(`it works no gate: give it a property "gate" that points at one`)
	case byID >= 0:
		return byID, nil
	case byName < 0:
		return 0, fmt.Errorf("there is no gate %.40q", want)
	case slices.ContainsFunc(b.gates[byName+1:], named):
		return 0, fmt.Errorf("more than one gate is named %.40q", want)
	}
	return byName, nil
}

// addGoal leaves out one that is not fit for football, since other games have other goals.
func (b *builder) addGoal(t thing) {
	team, err := teamOf(&t.Object, t.layer)
	_, _, isRectangle := frameOf(&t.Figure)
	if !isRectangle {
		err = errors.New("a goal must be a rectangle")
	}
	var goal Goal
	for i, facing := 0, math.Inf(-1); i < len(t.Box); i++ {
		back := corner(t.Box[:], i-1).Sub(t.Box[i])
		f := back.Unit().Dot(t.Centre.Sub(b.KickOff()))
		if f > facing {
			goal = Goal{team, [2]physics.Vec{t.Box[i], corner(t.Box[:], i+1)}, back}
			facing = f
		}
	}
	if team < 0 { // orange plays from the left, or from the top
		way := goal.Back.Unit()
		goal.Team = int(math.Round((1 + math.Copysign(1, way.X+way.Y)) / 2))
	}
	if err == nil {
		err = b.placeGoal(goal)
	}
	if err != nil {
		b.warn(t, err.Error()+", so it is left out")
	}
}
