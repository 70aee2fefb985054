package match

import (
	"slices"

	"github.com/hindsight/hindsight/game"
)

// schedule is what a server plays. It never changes: an order makes a new one.
type schedule struct {
	rotation []Stage
	first    Stage // that a room opens with
	// chosen has the maps that the host last chose for football, and those for the other modes. An order that changes
	// only the mode leaves it alone, so the maps come back with their modes.
	chosen []Stage
}

func isFootball(s Stage) bool { return s.Mode == game.Football }

// withRotation returns the schedule that plays some stages in turn, starting at one of them.
func (s schedule) withRotation(rotation []Stage, first Stage) schedule {
	replaced := func(old Stage) bool {
		return slices.ContainsFunc(rotation, func(s Stage) bool { return isFootball(s) == isFootball(old) })
	}
	kept := slices.DeleteFunc(slices.Clone(s.chosen), replaced)
	return schedule{rotation: rotation, first: first, chosen: slices.Concat(rotation, kept)}
}

// withMap returns the schedule that plays one map, in each of the present modes that it can host. It starts in the mode
// that is being played, if it can.
func (s schedule) withMap(m *Map, playing game.Mode) schedule {
	var rotation []Stage
	for _, old := range slices.Concat([]Stage{{Mode: playing}}, s.rotation) {
		stage := Stage{old.Mode, m}
		if m.hosts(old.Mode) == nil && !slices.Contains(rotation, stage) {
			rotation = append(rotation, stage)
		}
	}
	if len(rotation) == 0 {
		rotation = []Stage{{game.FreeForAll, m}}
	}
	return s.withRotation(rotation, rotation[0])
}

// withMode returns the schedule that plays one mode, on the host's maps for it or else on the built-in ones. It starts on
// the map that is being played, if that is among them.
func (s schedule) withMode(mode game.Mode, playing *Map) (schedule, error) {
	rotation := s.chosenFor(mode, mode == game.Football)
	if len(rotation) == 0 && mode == game.Football {
		rotation = s.chosenFor(mode, false) // the host may have been fighting on a pitch
	}
	if len(rotation) == 0 {
		builtIn, err := Rotation([]game.Mode{mode})
		if err != nil {
			return s, err
		}
		rotation = builtIn
		if len(s.rotation) == 1 { // a host who has one map wants no vote
			rotation = builtIn[:1]
		}
	}
	first := Stage{mode, playing}
	if !slices.Contains(rotation, first) {
		first = rotation[0]
	}
	return schedule{rotation: rotation, first: first, chosen: s.chosen}, nil
}

// chosenFor returns a mode's stages on those maps that were chosen for football, or on those that were not.
func (s schedule) chosenFor(mode game.Mode, football bool) (stages []Stage) {
	for _, old := range s.chosen {
		stage := Stage{mode, old.Map}
		if isFootball(old) == football && old.Map.hosts(mode) == nil && !slices.Contains(stages, stage) {
			stages = append(stages, stage)
		}
	}
	return stages
}

// maps returns every map that it has, some of them more than once.
func (s schedule) maps() (maps []*Map) {
	for _, stage := range slices.Concat(s.rotation, s.chosen) {
		maps = append(maps, stage.Map)
	}
	return maps
}
