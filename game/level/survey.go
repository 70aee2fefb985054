package level

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/physics"
)

// This file finds where players cannot go on a map that is otherwise sound.

// ruler names places as the editor does. That counts from elsewhere on an infinite map, which has been cropped.
type ruler struct {
	origin physics.Vec // where the editor has the top left of the floor
}

func (r ruler) tile(at physics.Vec) string {
	at = at.Add(r.origin)
	return fmt.Sprintf("tile %d, %d", int(math.Floor(at.X)), int(math.Floor(at.Y)))
}

// A gap between these widths looks like a passage, but a ship jams in it. A narrower one is plainly a slit.
const (
	widestSlit       = 1.4 * PlayerRadius
	narrowestPassage = 2.4 * PlayerRadius
)

// narrowPassages warns of the gaps between walls that are about as wide as a ship.
func (l *Level) narrowPassages(r ruler) []string {
	const mostNamed, apart = 6, 2.0
	gaps := l.narrowGaps()
	if len(gaps) == 0 {
		return nil
	}
	slices.SortFunc(gaps, func(a, b physics.Vec) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) })
	var named []physics.Vec
	var places []string
	for _, at := range gaps {
		if slices.ContainsFunc(named, func(other physics.Vec) bool { return other.Dist(at) < apart }) {
			continue
		}
		if len(named) == mostNamed {
			places = append(places, "and more")
			break
		}
		named = append(named, at)
		places = append(places, r.tile(at))
	}
	const jams = "a ship is 1 m wide and jams in a passage under %g m, which bots cannot pass at all; widen those at %s"
	return []string{fmt.Sprintf(jams, narrowestPassage, strings.Join(places, "; "))}
}

// narrowGaps returns the middles of such gaps. The shortest way between two convex pieces starts at a corner of one.
func (l *Level) narrowGaps() (middles []physics.Vec) {
	solids := l.Solids()
	tried := map[[2]int]bool{}
	for _, piece := range solids {
		for _, from := range piece.Corners() {
			for _, other := range solids {
				width := other.Distance(physics.Pose{}, from)
				if width < widestSlit || width > narrowestPassage-slack {
					continue
				}
				middle := from.Lerp(nearestOn(other.Corners(), from), 0.5)
				place := [2]int{int(middle.X / slack), int(middle.Y / slack)}
				if !tried[place] && l.Clearance(middle) > width/2-slack/2 {
					middles = append(middles, middle)
				}
				tried[place] = true
			}
		}
	}
	return middles
}

// nearestOn returns the point of an outline that is nearest to another.
func nearestOn(outline []physics.Vec, to physics.Vec) physics.Vec {
	nearest := outline[0]
	for i, a := range outline {
		side := corner(outline, i+1).Sub(a)
		share := min(max(to.Sub(a).Dot(side)/side.Dot(side), 0), 1)
		p := a.Add(side.Scale(share))
		if p.Dist(to) < nearest.Dist(to) {
			nearest = p
		}
	}
	return nearest
}

// unreachable warns of what cannot be reached from where most of the spawns are. A gate that can open is no obstacle.
func (l *Level) unreachable(r ruler) (warnings []string) {
	const cell, berth, reach = 0.25, PlayerRadius - 0.13, 0.7 // the berth allows for a way that runs between two rows of cells
	g := NewFloor(l.Size, cell)
	free := g.Free(l.Size, l.Solids(), berth)
	for i, gate := range l.Gates {
		if !gate.Open && !slices.ContainsFunc(l.Switches, func(s Switch) bool { return s.Gate == i }) {
			g.Near(gate.Shape, gate.Pose, berth, func(i int) { free[i] = false })
		}
	}
	region, spawns := make([]int, len(free)), make([]int, len(l.Spawns)+1) // a region is named by its first spawn, from 1
	for n, at := range l.Spawns {
		start := g.Index(at)
		if region[start] == 0 {
			region[start] = n + 1
			for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
				for _, step := range g.Around() {
					next := queue[0] + step
					if free[next] && region[next] == 0 {
						region[next] = n + 1
						queue = append(queue, next)
					}
				}
			}
		}
		spawns[region[start]]++
	}
	main := slices.Index(spawns, slices.Max(spawns))
	check := func(what string, at physics.Vec, within float64) {
		reached := false
		g.Near(physics.Box(cell, cell), physics.Pose{At: at}, within, func(i int) { reached = reached || region[i] == main })
		if !reached {
			spawn := r.tile(l.Spawns[main-1])
			warnings = append(warnings, fmt.Sprintf("the %s at %s cannot be reached from the spawn at %s", what, r.tile(at), spawn))
		}
	}
	for _, at := range l.Spawns {
		check("spawn", at, cell)
	}
	for _, p := range l.Pickups {
		check("pickup", p.At, reach)
	}
	for _, r := range l.Racks {
		check("weapon", r.At, reach)
	}
	for _, s := range l.Switches {
		check("switch", s.At, reach)
	}
	for _, goal := range l.Goals {
		check("goal", goal.Mouth(), reach)
	}
	for _, flag := range l.Flags {
		check("flag", flag.At, reach)
	}
	return warnings
}
