package rotation

import (
	"bytes"
	"slices"

	"github.com/hindsight/hindsight/game"
)

// This file has stages and schedules as checkpoints store them. docs/checkpoint-format.md describes the format.

// SavedStage is a stage as it is stored.
type SavedStage struct {
	Mode game.Mode
	Map  []byte
}

// SavedSchedule is a schedule as it is stored.
type SavedSchedule struct {
	Rotation []SavedStage `json:",omitempty"`
	First    *SavedStage  `json:",omitempty"`
	Chosen   []SavedStage `json:",omitempty"`
}

// Save returns the stage as it is stored.
func (s Stage) Save() *SavedStage { return &SavedStage{s.Mode, s.Map.compact} }

// Save returns some stages as they are stored.
func Save(stages []Stage) []SavedStage {
	var saved []SavedStage
	for _, s := range stages {
		saved = append(saved, *s.Save())
	}
	return saved
}

// Save returns the schedule as it is stored.
func (s Schedule) Save() SavedSchedule {
	return SavedSchedule{Rotation: Save(s.Stages), First: s.First.Save(), Chosen: Save(s.chosen)}
}

// Loader turns stored stages back into real ones. Equal maps come out as one, so that stages can be compared.
type Loader struct {
	Known []*Map // that are already open
	Err   error  // the first; whatever has been loaded is of no use after it
}

// Stage loads one stage.
func (l *Loader) Stage(saved SavedStage) Stage {
	if l.Err != nil {
		return Stage{}
	}
	i := slices.IndexFunc(l.Known, func(m *Map) bool { return bytes.Equal(m.compact, saved.Map) })
	if i < 0 {
		m, err := ParseMap(saved.Map)
		if err != nil {
			l.Err = err
			return Stage{}
		}
		i = len(l.Known)
		l.Known = append(l.Known, m)
	}
	stage := Stage{saved.Mode, l.Known[i]}
	l.Err = stage.Validate()
	return stage
}

// Stages loads a list of stages.
func (l *Loader) Stages(saved []SavedStage) []Stage {
	var stages []Stage
	for _, s := range saved {
		stages = append(stages, l.Stage(s))
	}
	return stages
}

// Schedule returns s, with whatever parts were saved in the place of its own.
func (l *Loader) Schedule(saved SavedSchedule, s Schedule) Schedule {
	if len(saved.Rotation) > 0 {
		s = s.WithStages(l.Stages(saved.Rotation))
	}
	if saved.First != nil {
		s.First = l.Stage(*saved.First)
	}
	if len(saved.Chosen) > 0 {
		s.chosen = l.Stages(saved.Chosen)
	}
	return s
}
