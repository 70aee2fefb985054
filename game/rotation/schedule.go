package rotation

import (
	"slices"

	"github.com/hindsight/hindsight/game"
)

// Schedule is what a server plays. It never changes: an order makes a new one.
type Schedule struct {
	Stages []Stage // the rotation
	First  Stage   // that a room opens with
	// chosen has the maps that the host last chose for each kind of mode: see groundOf. An order that changes
	// only the mode leaves it alone, so the maps come back with their modes.
	chosen []Stage
}

// WithStages returns the schedule that plays some stages in turn. There must be at least one.
func (s Schedule) WithStages(stages []Stage) Schedule {
	replaced := func(old Stage) bool {
		return slices.ContainsFunc(stages, func(s Stage) bool { return groundOf(s.Mode) == groundOf(old.Mode) })
	}
	kept := slices.DeleteFunc(slices.Clone(s.chosen), replaced)
	return Schedule{Stages: stages, First: stages[0], chosen: slices.Concat(stages, kept)}
}

// WithMap returns the schedule that plays one map, in each of the present modes that it can host. It starts in the mode
// that is being played, if it can.
func (s Schedule) WithMap(m *Map, playing game.Mode) Schedule {
	var stages []Stage
	for _, old := range slices.Concat([]Stage{{Mode: playing}}, s.Stages) {
		stage := Stage{old.Mode, m}
		if m.hosts(old.Mode) && !slices.Contains(stages, stage) {
			stages = append(stages, stage)
		}
	}
	if len(stages) == 0 {
		stages = []Stage{{game.FreeForAll, m}}
	}
	return s.WithStages(stages)
}

// WithMode returns the schedule that plays one mode, on the host's maps for it or else on the built-in ones. It starts on
// the map that is being played, if that is among them.
func (s Schedule) WithMode(mode game.Mode, playing *Map) (Schedule, error) {
	stages := s.chosenFor(mode, groundOf(mode))
	if len(stages) == 0 {
		stages = s.chosenFor(mode, game.FreeForAll) // the host may have been fighting on a pitch, or between flags
	}
	if len(stages) == 0 {
		builtIn, err := Of([]game.Mode{mode})
		if err != nil {
			return s, err
		}
		stages = builtIn
		if len(s.Stages) == 1 { // a host who has one map wants no vote
			stages = builtIn[:1]
		}
	}
	first := Stage{mode, playing}
	if !slices.Contains(stages, first) {
		first = stages[0]
	}
	return Schedule{Stages: stages, First: first, chosen: s.chosen}, nil
}

// chosenFor returns a mode's stages on those maps that were chosen for a kind of mode.
func (s Schedule) chosenFor(mode, ground game.Mode) (stages []Stage) {
	for _, old := range s.chosen {
		stage := Stage{mode, old.Map}
		if groundOf(old.Mode) == ground && old.Map.hosts(mode) && !slices.Contains(stages, stage) {
			stages = append(stages, stage)
		}
	}
	return stages
}

// Maps returns every map that the schedule plays or remembers.
func (s Schedule) Maps() []*Map { return Maps(slices.Concat(s.Stages, s.chosen)) }
