package match

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
)

// This file keeps the settings that orders have changed through a crash. docs/checkpoints.md describes the format.

// ordersVersion is that of the arena's part of a server's file of orders.
const ordersVersion = 1

// orderedMemory is orderedSettings as they are stored.
type orderedMemory struct {
	Version      int            `json:",omitempty"`
	Bots         *int           `json:",omitempty"`
	Skill        *bot.Skill     `json:",omitempty"`
	Round, Delay *time.Duration `json:",omitempty"`
	Rotation     []stageMemory  `json:",omitempty"`
	First        *stageMemory   `json:",omitempty"`
	Chosen       []stageMemory  `json:",omitempty"`
}

type stageMemory struct {
	Mode game.Mode
	Map  []byte
}

func (s Stage) memory() *stageMemory { return &stageMemory{s.Mode, s.Map.compact} }

func rememberStages(stages []Stage) (saved []stageMemory) {
	for _, s := range stages {
		saved = append(saved, *s.memory())
	}
	return saved
}

// SaveOrders implements netcode.OrderMemory.
func (v *venue) SaveOrders() ([]byte, error) {
	o := v.orders()
	if o == (orderedSettings{}) {
		return nil, nil
	}
	m := orderedMemory{Version: ordersVersion, Bots: o.bots, Skill: o.skill, Round: o.round, Delay: o.delay}
	if s := o.schedule; s != nil {
		m.Rotation, m.First, m.Chosen = rememberStages(s.rotation), s.first.memory(), rememberStages(s.chosen)
	}
	return json.Marshal(m)
}

// RestoreOrders implements netcode.OrderMemory.
func (v *venue) RestoreOrders(saved []byte) error {
	var m orderedMemory
	if err := json.Unmarshal(saved, &m); err != nil {
		return err
	}
	if m.Version != ordersVersion {
		return fmt.Errorf("the arena's orders are in version %d, and this server reads %d", m.Version, ordersVersion)
	}
	return v.restore(m)
}

func (v *venue) restore(m orderedMemory) error {
	o := orderedSettings{bots: m.Bots, skill: m.Skill, round: m.Round, delay: m.Delay}
	if len(m.Rotation) > 0 || m.First != nil {
		reader, s := v.stageReader(), v.given.schedule
		if len(m.Rotation) > 0 {
			rotation := reader.stages(m.Rotation)
			s = s.withRotation(rotation, rotation[0])
		}
		if m.First != nil {
			s.first = reader.stage(*m.First)
		}
		if len(m.Chosen) > 0 {
			s.chosen = reader.stages(m.Chosen)
		}
		if reader.err != nil {
			return reader.err
		}
		o.schedule = &s
	}
	if err := new(o.over(v.given)).validate(); err != nil {
		return err
	}
	v.change(func(old *orderedSettings) { *old = o })
	return nil
}

// stageReader turns stored stages back into real ones. Equal maps come out as one, so that stages can be compared.
type stageReader struct {
	known []*Map
	err   error // the first; the stages are of no use after it
}

func (v *venue) stageReader() *stageReader {
	return &stageReader{known: slices.Concat(v.current().maps(), v.given.maps())}
}

func (r *stageReader) stage(saved stageMemory) Stage {
	if r.err != nil {
		return Stage{}
	}
	i := slices.IndexFunc(r.known, func(m *Map) bool { return bytes.Equal(m.compact, saved.Map) })
	if i < 0 {
		m, err := parseMap(saved.Map)
		if err != nil {
			r.err = err
			return Stage{}
		}
		i, r.known = len(r.known), append(r.known, m)
	}
	r.err = r.known[i].hosts(saved.Mode)
	return Stage{saved.Mode, r.known[i]}
}

func (r *stageReader) stages(saved []stageMemory) (stages []Stage) {
	for _, s := range saved {
		stages = append(stages, r.stage(s))
	}
	return stages
}
