package match

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/netcode/schema"
)

// memoryVersion is that of the arena's part of a checkpoint. docs/checkpoints.md describes it.
const memoryVersion = 1

type hostMemory struct {
	Version int
	Rules   game.Memory
	Place   int
	Ordered orderedMemory `json:",omitzero"`
	recordingMemory
}

// orderedMemory is those of the venue's settings that orders have changed. For the rest, the next server's own hold.
type orderedMemory struct {
	Bots         *int           `json:",omitempty"`
	Skill        *bot.Skill     `json:",omitempty"`
	Round, Delay *time.Duration `json:",omitempty"`
	Rotation     []stageMemory  `json:",omitempty"`
	First        *stageMemory   `json:",omitempty"`
}

type stageMemory struct {
	Mode game.Mode
	Map  []byte
}

// Checkpoint implements netcode.Checkpointer.
func (h *host) Checkpoint() ([]byte, error) {
	m := hostMemory{Version: memoryVersion, Rules: h.Remember(), Place: h.place, Ordered: h.venue.remember()}
	m.recordingMemory = h.recorder.remember()
	return json.Marshal(m)
}

// Restore implements netcode.Checkpointer.
func (h *host) Restore(saved []byte, missed schema.Tick) (err error) {
	var m hostMemory
	if err := json.Unmarshal(saved, &m); err != nil {
		return err
	} else if m.Version != memoryVersion {
		return fmt.Errorf("the arena's part is in version %d, and this server reads %d", m.Version, memoryVersion)
	}
	if err := h.Recall(m.Rules, missed); err != nil {
		return err
	}
	if err := h.venue.restore(m.Ordered); err != nil {
		return err
	}
	if h.stage, err = h.venue.stage(stageMemory{h.Round().Mode, h.room.Setup()}); err != nil {
		return err
	}
	h.room.SetTitle(h.stage.Map.Level.Name)
	h.refresh()
	h.place = max(m.Place, 0) % len(h.settings.rotation)
	for _, p := range h.room.Players() {
		if h.seats++; p.Bot {
			h.bots = append(h.bots, &seatedBot{Bot: h.newBot(h.stage.Map, p.Seat), seat: p.Seat})
		}
	}
	h.recorder.recall(m.recordingMemory, h.Round().Number, missed)
	return nil
}

// stage returns one that was saved, on the rotation's own map if that has it.
func (v *venue) stage(saved stageMemory) (s Stage, err error) {
	rotation := v.current().rotation
	if i := slices.IndexFunc(rotation, func(s Stage) bool { return bytes.Equal(s.Map.compact, saved.Map) }); i >= 0 {
		s.Map = rotation[i].Map
	} else if s.Map, err = parseMap(saved.Map); err != nil {
		return s, err
	}
	s.Mode = saved.Mode
	return s, s.Map.hosts(s.Mode)
}

func (v *venue) remember() orderedMemory {
	s, given := v.current(), v.given
	m := orderedMemory{Bots: changed(s.bots, given.bots), Skill: changed(s.skill, given.skill), Round: changed(s.round, given.round), Delay: changed(s.delay, given.delay)}
	if !slices.Equal(s.rotation, given.rotation) {
		for _, stage := range s.rotation {
			m.Rotation = append(m.Rotation, stageMemory{stage.Mode, stage.Map.compact})
		}
	}
	if s.first != s.rotation[0] {
		m.First = &stageMemory{s.first.Mode, s.first.Map.compact}
	}
	return m
}

// changed returns a setting, or nil if it is as it was given.
func changed[T comparable](now, given T) *T {
	if now == given {
		return nil
	}
	return &now
}

// restore takes the settings that orders had given.
func (v *venue) restore(m orderedMemory) (err error) {
	s := v.current()
	s.bots, s.skill, s.round, s.delay = *cmp.Or(m.Bots, &s.bots), *cmp.Or(m.Skill, &s.skill), *cmp.Or(m.Round, &s.round), *cmp.Or(m.Delay, &s.delay)
	if len(m.Rotation) > 0 {
		s.rotation = make([]Stage, len(m.Rotation))
		for i, saved := range m.Rotation {
			if s.rotation[i], err = v.stage(saved); err != nil {
				return err
			}
		}
		s.first = s.rotation[0]
	}
	if m.First != nil {
		if s.first, err = v.stage(*m.First); err != nil {
			return err
		}
	}
	if err := s.validate(); err != nil {
		return err
	}
	v.change(func(old *settings) { *old = s })
	return nil
}
