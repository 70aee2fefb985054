// Package level reads arena maps in Tiled's JSON format. One tile is one metre, and y points down.
package level

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode"

	"github.com/hindsight/hindsight/physics"
)

// Limits of a map. The counts keep a full snapshot of 16 players inside one packet.
const (
	MaxBytes    = 256 << 10
	minSide     = 8.0 // metres
	MaxSide     = 120.0
	MaxPieces   = 256 // convex parts of walls
	MaxSpawns   = 64
	MaxProps    = 20
	MaxPickups  = 16
	MaxGates    = 8
	MaxSwitches = 8
)

// Sizes of the things on a map, in metres.
const (
	PlayerRadius = 0.5
	CrateSide    = 1.1
	BallRadius   = 0.95
)

// Level is a map that has been checked. It is immutable.
type Level struct {
	Name     string
	Size     physics.Vec // the floor reaches from the origin to here
	Walls    []Wall
	Spawns   []physics.Vec
	Props    []Prop
	Pickups  []Pickup
	Gates    []Gate
	Switches []Switch
}

// Wall is a solid polygon.
type Wall struct {
	Outline []physics.Vec    // in order of rising angle
	Pieces  []*physics.Shape // convex, in world coordinates
}

// Prop is where a crate or a ball starts each round.
type Prop struct {
	Pose physics.Pose
	Ball bool
}

func (p Prop) radius() float64 {
	if p.Ball {
		return BallRadius
	}
	return CrateSide / 2
}

// Pickup is a place where health or ammunition appears.
type Pickup struct {
	At     physics.Vec
	Health bool
}

// Gate is a wall that switches open and shut.
type Gate struct {
	Pose  physics.Pose
	Size  physics.Vec
	Shape *physics.Shape
	Open  bool // at the start of a round
}

// Switch is a floor plate.
type Switch struct {
	At   physics.Vec
	Gate int // index into Level.Gates
}

// Solids returns the convex pieces of every wall, and four more around the floor.
func (l *Level) Solids() []*physics.Shape {
	const thick = 4
	w, h := l.Size.X, l.Size.Y
	var solids []*physics.Shape
	for _, r := range [][4]float64{{-thick, -thick, w + thick, 0}, {-thick, h, w + thick, h + thick}, {-thick, 0, 0, h}, {w, 0, w + thick, h}} {
		// The sides of a checked level are long enough for this never to fail.
		s, _ := physics.Polygon([]physics.Vec{{X: r[0], Y: r[1]}, {X: r[2], Y: r[1]}, {X: r[2], Y: r[3]}, {X: r[0], Y: r[3]}})
		solids = append(solids, s)
	}
	for _, wall := range l.Walls {
		solids = append(solids, wall.Pieces...)
	}
	return solids
}

// Clearance returns the distance from a point to the nearest wall or edge of the floor; it is not positive inside one.
func (l *Level) Clearance(p physics.Vec) float64 {
	d := min(p.X, p.Y, l.Size.X-p.X, l.Size.Y-p.Y)
	for _, wall := range l.Walls {
		for _, piece := range wall.Pieces {
			d = min(d, piece.Distance(physics.Pose{}, p))
		}
	}
	return d
}

// Parse reads and checks a map. An error names the object at fault.
func Parse(data []byte) (*Level, error) {
	m, err := decode(data)
	if err != nil {
		return nil, err
	}
	l := &Level{Name: title(m.Properties.text("name")), Size: physics.Vec{X: m.Width, Y: m.Height}}
	if min(m.Width, m.Height) < minSide || max(m.Width, m.Height) > MaxSide {
		return nil, fmt.Errorf("the map is %g by %g tiles, and each side must be from %g to %g", m.Width, m.Height, minSide, MaxSide)
	}
	objects, err := m.objects()
	if err != nil {
		return nil, err
	}
	var gates []object
	// Whatever stands on the floor is checked against the walls, and a switch needs its gate.
	for _, solids := range []bool{true, false} {
		for _, o := range objects {
			if solids != (o.class == "wall" || o.class == "gate") {
				continue
			}
			if o.class == "gate" {
				gates = append(gates, o)
			}
			if err := l.add(o, gates); err != nil {
				return nil, fmt.Errorf("%v: %w", o, err)
			}
		}
	}
	if len(l.Spawns) == 0 {
		return nil, fmt.Errorf("the map has no spawn: add a point whose class is %q", "spawn")
	}
	return l, nil
}

// title makes a name fit to be shown on one line.
func title(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) })
	return fmt.Sprintf("%.40s", strings.Join(words, " "))
}

func (l *Level) add(o object, gates []object) error {
	at := o.centre()
	switch o.class {
	case "wall":
		return l.addWall(o)
	case "gate":
		return l.addGate(o)
	case "spawn":
		l.Spawns = append(l.Spawns, at)
		return cmp.Or(l.fits(at, PlayerRadius, len(l.Spawns), MaxSpawns, "spawns"), l.clearOfGates(at, PlayerRadius, gates))
	case "crate":
		return l.addProp(Prop{Pose: physics.Pose{At: at, Angle: o.angle()}}, gates)
	case "ball":
		return l.addProp(Prop{Pose: physics.Pose{At: at}, Ball: true}, gates)
	case "health", "ammo":
		l.Pickups = append(l.Pickups, Pickup{at, o.class == "health"})
		return l.fits(at, PlayerRadius/2, len(l.Pickups), MaxPickups, "pickups")
	default:
		gate, err := o.gateAmong(gates)
		if err != nil {
			return err
		}
		l.Switches = append(l.Switches, Switch{at, gate})
		return l.fits(at, PlayerRadius/2, len(l.Switches), MaxSwitches, "switches")
	}
}

// slack forgives what placing things by whole pixels does to a distance.
const slack = 0.02

func (l *Level) fits(at physics.Vec, radius float64, count, limit int, plural string) error {
	switch {
	case count > limit:
		return fmt.Errorf("a map holds at most %d %s", limit, plural)
	case !l.holds(at, 0):
		return errors.New("it is outside the map")
	case l.Clearance(at) < radius-slack:
		return fmt.Errorf("it is inside a wall, or less than %g m from one or from the edge", radius)
	}
	return nil
}

// clearOfGates counts open gates too, since any may be shut when a player spawns or a prop is put back.
func (l *Level) clearOfGates(at physics.Vec, radius float64, gates []object) error {
	for i, g := range l.Gates {
		if g.Shape.Distance(g.Pose, at) < radius-slack {
			return fmt.Errorf("it is in the way of %v", gates[i])
		}
	}
	return nil
}

func (l *Level) addProp(p Prop, gates []object) error {
	at := p.Pose.At
	if err := cmp.Or(l.fits(at, p.radius(), len(l.Props)+1, MaxProps, "crates and balls"), l.clearOfGates(at, p.radius(), gates)); err != nil {
		return err
	}
	for _, other := range l.Props {
		// Those that overlap a little are pushed apart, but two in one place never are.
		if other.Pose.At.Dist(at) < max(p.radius(), other.radius()) {
			return errors.New("it is on top of another crate or ball")
		}
	}
	l.Props = append(l.Props, p)
	return nil
}

func (l *Level) holds(p physics.Vec, margin float64) bool {
	return p.X >= -margin && p.Y >= -margin && p.X <= l.Size.X+margin && p.Y <= l.Size.Y+margin
}

func (l *Level) addWall(o object) error {
	outline, err := o.outline()
	if err != nil {
		return err
	}
	for _, p := range outline {
		if !l.holds(p, MaxSide) {
			return fmt.Errorf("it reaches more than %g m outside the map", MaxSide)
		}
	}
	wall, err := newWall(outline)
	if err != nil {
		return err
	}
	pieces := len(wall.Pieces)
	for _, w := range l.Walls {
		pieces += len(w.Pieces)
	}
	if pieces > MaxPieces {
		return fmt.Errorf("the walls of a map may split into at most %d convex pieces", MaxPieces)
	}
	l.Walls = append(l.Walls, wall)
	return nil
}

func (l *Level) addGate(o object) error {
	size := o.size()
	switch {
	case len(l.Gates) == MaxGates:
		return fmt.Errorf("a map holds at most %d gates", MaxGates)
	case o.Polygon != nil || o.Polyline != nil || o.Ellipse || o.Point:
		return errors.New("a gate must be a rectangle")
	case o.tile.X != o.tile.Y && math.Mod(o.Rotation, 180) != 0:
		return errors.New("a gate can be turned only on a map whose tiles are square")
	case !l.holds(o.centre(), 0) || max(size.X, size.Y) > MaxSide:
		return errors.New("it is outside the map")
	case min(size.X, size.Y) < physics.MinThickness-slack:
		return thinError(min(size.X, size.Y))
	}
	pose := physics.Pose{At: o.centre(), Angle: o.angle()}
	l.Gates = append(l.Gates, Gate{pose, size, physics.Box(size.X, size.Y), o.Properties.text("open") == "true"})
	return nil
}

func thinError(thickness float64) error {
	return fmt.Errorf("it is %.2f m thick, and a fast player would pass through anything under %g m", thickness, physics.MinThickness)
}
