package level

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/hindsight/hindsight/physics"
)

const (
	maxFlags = 2
	// flagsApart is the least number of metres between the two bases.
	flagsApart = 4.0
)

// Flag is the base at which a team's flag stands.
type Flag struct {
	At   physics.Vec
	Team int // whose it is: 0 is orange, and 1 blue
}

// FlagOf returns where a team's flag stands, and reports whether it has one.
func (l *Level) FlagOf(team int) (at physics.Vec, found bool) {
	for _, f := range l.Flags {
		if f.Team == team {
			return f.At, true
		}
	}
	return at, false
}

func (l *Level) placeFlag(f Flag, gateName func(int) string) error {
	if _, taken := l.FlagOf(f.Team); taken {
		return errors.New("its team has a flag already")
	}
	if other, found := l.FlagOf(1 - f.Team); found && other.Dist(f.At) < flagsApart-slack {
		return fmt.Errorf("it is less than %g m from the other team's flag", flagsApart)
	}
	err := cmp.Or(l.fits(f.At, PlayerRadius, len(l.Flags)+1, maxFlags, "flags"), l.clearOfGates(f.At, PlayerRadius, gateName))
	if err == nil {
		l.Flags = append(l.Flags, f)
	}
	return err
}

// addFlag leaves out one that is not fit for the game, since other games have other flags.
func (b *builder) addFlag(t thing) {
	team, err := teamOf(&t.Object, t.layer)
	if err == nil && team < 0 {
		err = errors.New(`it needs a property "team" that is orange or blue`)
	}
	if err == nil {
		err = b.placeFlag(Flag{t.Centre, team}, b.gateName)
	}
	if err != nil {
		b.warn(t, err.Error()+", so it is left out")
	}
}
