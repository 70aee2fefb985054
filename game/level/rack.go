package level

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/physics"
)

// MaxRacks is how many places for weapons a map may have.
const MaxRacks = 12

// Rack is a place where a weapon can be picked up.
type Rack struct {
	At     physics.Vec
	Weapon string // its name, in lower case; empty for each in turn
}

func (l *Level) placeRack(r Rack) error {
	err := l.fits(r.At, PlayerRadius/2, len(l.Racks)+1, MaxRacks, "weapons")
	if err == nil {
		l.Racks = append(l.Racks, r)
	}
	return err
}

// addRack leaves out one that does not fit, since other games have other weapons.
func (b *builder) addRack(t thing) {
	var words []string
	for _, word := range wordsOf(cmp.Or(t.Properties["weapon"], t.Name)) {
		if !isWord(word, "weapon") && teamNamed(word) < 0 {
			words = append(words, word)
		}
	}
	err := b.placeRack(Rack{t.Centre, title(strings.Join(words, " "))})
	if err != nil {
		b.warn(t, err.Error()+", so it is left out")
	}
}

// RacksInPlay returns the racks that the map places. For a map that places none it finds some, unless the map is Unarmed.
//
// Those lie in pairs on either side of the middle, so that a map which is fair to two teams stays so. Each goes to the nearest
// open floor that players can reach.
func (l *Level) RacksInPlay() (racks []Rack) {
	const large = 1800 // square metres
	switch {
	case l.Unarmed:
		return nil
	case len(l.Racks) > 0:
		return l.Racks
	}
	// As shares of the map's size, along its longer side and across. Of three weapons that are dealt out in this order, the two
	// halves of the map get the same.
	shares := []physics.Vec{{X: -0.24}, {Y: -0.3}, {Y: 0.3}, {X: 0.24}}
	if l.Size.X*l.Size.Y > large {
		shares = []physics.Vec{{X: -0.24}, {X: -0.14, Y: -0.32}, {X: -0.14, Y: 0.32}, {X: 0.24}, {X: 0.14, Y: 0.32}, {X: 0.14, Y: -0.32}}
	}
	open := l.openFloor()
	for _, share := range shares {
		if len(open) == 0 {
			break
		}
		if l.Size.Y > l.Size.X {
			share = physics.Vec{X: share.Y, Y: share.X}
		}
		off := physics.Vec{X: share.X * l.Size.X, Y: share.Y * l.Size.Y}
		// The slight turn breaks each tie the same way on both sides of the middle.
		wanted := l.Size.Scale(0.5).Add(off.Rotate(0.001))
		at := slices.MinFunc(open, func(a, b physics.Vec) int { return cmp.Compare(a.Dist(wanted), b.Dist(wanted)) })
		racks = append(racks, Rack{At: at})
		open = slices.DeleteFunc(open, func(other physics.Vec) bool { return other.Dist(at) < 2*rackApart })
	}
	return racks
}

// rackApart is how many metres a rack that was not placed keeps from whatever else stands on the floor.
const rackApart = 2.0

// openFloor returns the places that suit a rack. If the map is too cramped for any, it returns all that can be reached.
func (l *Level) openFloor() []physics.Vec {
	const cell, roomy = 0.5, 0.9
	floor := NewFloor(l.Size, cell)
	reached := l.reachedFromSpawns(floor)
	free := floor.Free(l.Size, l.Solids(), roomy)
	for _, gate := range l.Gates {
		floor.Near(gate.Shape, gate.Pose, roomy, func(i int) { free[i] = false })
	}
	spot := physics.Box(cell/10, cell/10)
	for _, at := range l.occupied() {
		floor.Near(spot, physics.Pose{At: at}, rackApart, func(i int) { free[i] = false })
	}
	var all, open []physics.Vec
	for _, i := range reached {
		all = append(all, floor.Centre(i))
		if free[i] {
			open = append(open, floor.Centre(i))
		}
	}
	if len(open) == 0 {
		return all
	}
	return open
}

// occupied returns where the map has put something on the floor.
func (l *Level) occupied() []physics.Vec {
	places := slices.Clone(l.Spawns)
	for _, p := range l.Props {
		places = append(places, p.Pose.At)
	}
	for _, p := range l.Pickups {
		places = append(places, p.At)
	}
	for _, s := range l.Switches {
		places = append(places, s.At)
	}
	for _, f := range l.Flags {
		places = append(places, f.At)
	}
	return places
}

// reachedFromSpawns returns the cells to which a player can go from a spawn while every gate is shut.
func (l *Level) reachedFromSpawns(floor Floor) (reached []int) {
	free := floor.Free(l.Size, l.Solids(), PlayerRadius)
	for _, gate := range l.Gates {
		floor.Near(gate.Shape, gate.Pose, PlayerRadius, func(i int) { free[i] = false })
	}
	spread := func(from int) {
		for _, step := range floor.Around() {
			if free[from+step] {
				free[from+step] = false
				reached = append(reached, from+step)
			}
		}
	}
	for _, at := range l.Spawns {
		spread(floor.Index(at))
	}
	for next := 0; next < len(reached); next++ {
		spread(reached[next])
	}
	return reached
}
