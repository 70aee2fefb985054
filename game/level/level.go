// Package level reads arena maps: as the Tiled editor saves them, and in the compact form that a server sends.
// One tile is one metre, and y points down.
package level

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/physics"
)

// Limits of a map.
const (
	MaxBytes    = 256 << 10 // of its compact form; the editor's file may have 32 MiB
	minSide     = 8.0       // metres
	MaxSide     = 120.0
	MaxPieces   = 256  // convex parts of walls, for ParseVersion1
	maxPieces   = 1024 // and otherwise
	MaxSpawns   = 64
	MaxProps    = 20
	MaxPickups  = 16
	MaxGates    = 8
	MaxSwitches = 8
)

// Sizes of the things on a map, in metres.
const (
	PlayerRadius   = 0.5
	CrateSide      = 1.1
	BallRadius     = 0.95
	FootballRadius = 0.75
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

	Theme      string           // the name of a look; empty for the usual one
	TeamSpawns [2][]physics.Vec // those of Spawns that are for the orange team, and for the blue
	Goals      []Goal
	Flags      []Flag
	Racks      []Rack // that the map places itself: see RacksInPlay
	Unarmed    bool   // it has no weapons to pick up
}

// Goal is a rectangle into which the football is played.
type Goal struct {
	Team int // that defends it: 0 is orange, and 1 blue
	// Posts are the ends of its line, which is the side that faces the kick-off.
	Posts [2]physics.Vec
	Back  physics.Vec // from the line to the opposite side
}

// Mouth returns the middle of the line.
func (g Goal) Mouth() physics.Vec { return g.Posts[0].Lerp(g.Posts[1], 0.5) }

// Over returns by how much the whole of a football is over the line, which is negative if some of it is not. It
// reports false if the ball is beside the goal, or behind it.
func (g Goal) Over(ball physics.Vec) (metres float64, inLine bool) {
	off, line := ball.Sub(g.Posts[0]), g.Posts[1].Sub(g.Posts[0])
	along, depth := off.Dot(line)/line.Dot(line), off.Dot(g.Back.Unit())
	return depth - FootballRadius, along > 0 && along < 1 && depth < g.Back.Len()
}

// KickOff returns where a football starts: at the first ball, or else in the middle of the map.
func (l *Level) KickOff() physics.Vec {
	i := slices.IndexFunc(l.Props, func(p Prop) bool { return p.Ball })
	if i >= 0 {
		return l.Props[i].Pose.At
	}
	return l.Size.Scale(0.5)
}

// SolidArea returns the square metres of the floor that lie inside walls.
func (l *Level) SolidArea() (area float64) {
	const step = 1.0 / 160
	var spans [][2]float64
	for y := step / 2; y < l.Size.Y; y += step {
		spans = spans[:0]
		for _, w := range l.Walls {
			var crossings []float64
			for i, a := range w.Outline {
				b := corner(w.Outline, i+1)
				if a.Y < y != (b.Y < y) {
					crossings = append(crossings, min(max(a.X+(b.X-a.X)*(y-a.Y)/(b.Y-a.Y), 0), l.Size.X))
				}
			}
			slices.Sort(crossings)
			for pair := range slices.Chunk(crossings, 2) {
				spans = append(spans, [2]float64(pair))
			}
		}
		slices.SortFunc(spans, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
		covered := 0.0
		for _, s := range spans {
			area += step * max(s[1]-max(s[0], covered), 0)
			covered = max(covered, s[1])
		}
	}
	return area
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
	for _, r := range [][4]float64{
		{-thick, -thick, w + thick, 0}, {-thick, h, w + thick, h + thick}, // above and below
		{-thick, 0, 0, h}, {w, 0, w + thick, h}, // left and right
	} {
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

// title makes a name fit to be shown on one line.
func title(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !netcode.Harmless(r) })
	return fmt.Sprintf("%.40s", netcode.CleanText(strings.Join(words, " ")))
}

// slack forgives what placing things by whole pixels does to a distance.
const slack = 0.02

var errInWall = errors.New("it is inside a wall")

func (l *Level) fits(at physics.Vec, radius float64, count, limit int, plural string) error {
	switch {
	case count > limit:
		return fmt.Errorf("a map holds at most %d %s", limit, plural)
	case !l.holds(at, 0):
		return errors.New("it is outside the map")
	case l.Clearance(at) < radius-slack:
		return fmt.Errorf("%w, or less than %g m from one or from the edge", errInWall, radius)
	}
	return nil
}

// clearOfGates counts open gates too, since any may be shut when a player spawns or a prop is put back.
func (l *Level) clearOfGates(at physics.Vec, radius float64, name func(gate int) string) error {
	for i, g := range l.Gates {
		if g.Shape.Distance(g.Pose, at) < radius-slack {
			return fmt.Errorf("it is in the way of %s", name(i))
		}
	}
	return nil
}

func (l *Level) holds(p physics.Vec, margin float64) bool {
	return p.X >= -margin && p.Y >= -margin && p.X <= l.Size.X+margin && p.Y <= l.Size.Y+margin
}

func thinError(thickness float64) error {
	return fmt.Errorf("it is %.2f m thick, and a fast player would pass through anything under %g m",
		thickness, physics.MinThickness)
}
