package level

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/physics"
)

// This file puts things on a floor whose walls are complete, and checks that they belong there.

const maxGoals = 8

func (l *Level) spawnFits(at physics.Vec, gateName func(int) string) error {
	return cmp.Or(l.fits(at, PlayerRadius, len(l.Spawns)+1, MaxSpawns, "spawns"), l.clearOfGates(at, PlayerRadius, gateName))
}

func (l *Level) addSpawn(at physics.Vec, team int, gateName func(int) string) error {
	if err := l.spawnFits(at, gateName); err != nil {
		return err
	}
	l.Spawns = append(l.Spawns, at)
	if team >= 0 {
		l.TeamSpawns[team] = append(l.TeamSpawns[team], at)
	}
	return nil
}

// freePlaceNear returns the middle of the nearest tile on which a spawn fits, and reports whether there is one.
func (l *Level) freePlaceNear(at physics.Vec, gateName func(int) string) (physics.Vec, bool) {
	var places []physics.Vec
	for y := 0.5; y < l.Size.Y; y++ {
		for x := 0.5; x < l.Size.X; x++ {
			places = append(places, physics.Vec{X: x, Y: y})
		}
	}
	slices.SortStableFunc(places, func(a, b physics.Vec) int { return cmp.Compare(a.Dist(at), b.Dist(at)) })
	for _, place := range places {
		if l.spawnFits(place, gateName) == nil {
			return place, true
		}
	}
	return at, false
}

func (l *Level) placeProp(p Prop, gateName func(int) string) error {
	at := p.Pose.At
	if err := l.fits(at, p.radius(), len(l.Props)+1, MaxProps, "crates and balls"); err != nil {
		return err
	}
	if err := l.clearOfGates(at, p.radius(), gateName); err != nil {
		return err
	}
	// Those that overlap a little are pushed apart, but two in one place never are.
	if slices.ContainsFunc(l.Props, func(other Prop) bool { return other.Pose.At.Dist(at) < max(p.radius(), other.radius()) }) {
		return errors.New("it is on top of another crate or ball")
	}
	l.Props = append(l.Props, p)
	return nil
}

func (l *Level) addPickup(p Pickup) error {
	err := l.fits(p.At, PlayerRadius/2, len(l.Pickups)+1, MaxPickups, "pickups")
	if err == nil {
		l.Pickups = append(l.Pickups, p)
	}
	return err
}

func (l *Level) addSwitch(s Switch) error {
	err := l.fits(s.At, PlayerRadius/2, len(l.Switches)+1, MaxSwitches, "switches")
	if err == nil {
		l.Switches = append(l.Switches, s)
	}
	return err
}

func (l *Level) placeGate(pose physics.Pose, size physics.Vec, open bool) error {
	switch {
	case len(l.Gates) == MaxGates:
		return fmt.Errorf("a map holds at most %d gates", MaxGates)
	case !l.holds(pose.At, 0) || !(max(size.X, size.Y) <= MaxSide):
		return errors.New("it is outside the map")
	case min(size.X, size.Y) < physics.MinThickness-slack:
		return thinError(min(size.X, size.Y))
	}
	l.Gates = append(l.Gates, Gate{pose, size, physics.Box(size.X, size.Y), open})
	return nil
}

func (l *Level) placeGoal(g Goal) error {
	const least = 2*FootballRadius + 0.25
	inside := g.Mouth().Add(g.Back.Unit().Scale(FootballRadius + 0.1))
	switch {
	case len(l.Goals) == maxGoals:
		return fmt.Errorf("a map holds at most %d goals", maxGoals)
	case !l.holds(g.Posts[0], 1) || !l.holds(g.Posts[1], 1) || !l.holds(g.Mouth().Add(g.Back), 4):
		return errors.New("it is outside the map")
	case min(g.Posts[0].Dist(g.Posts[1]), g.Back.Len()) < least-slack:
		return fmt.Errorf("a goal must be at least %g m wide and deep, to hold the ball", least)
	case l.Clearance(inside) < FootballRadius-slack:
		return errors.New("a wall or the edge leaves no room for the ball behind its line")
	}
	l.Goals = append(l.Goals, g)
	return nil
}
