package match

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/game/rotation"
)

// This file keeps the settings that orders have changed through a crash. docs/checkpoint-format.md describes the format.

// ordersVersion is that of the arena's part of a server's file of orders.
const ordersVersion = 1

// orderedMemory is orderedSettings as they are stored.
type orderedMemory struct {
	Version            int            `json:",omitempty"`
	Bots               *int           `json:",omitempty"`
	Skill              *bot.Skill     `json:",omitempty"`
	Round, Delay       *time.Duration `json:",omitempty"`
	ScoreLimit, Rounds *int           `json:",omitempty"`
	rotation.SavedSchedule
}

// SaveOrders implements netcode.OrderMemory.
func (s *server) SaveOrders() ([]byte, error) {
	o := s.orders()
	if o == (orderedSettings{}) {
		return nil, nil
	}
	m := orderedMemory{Version: ordersVersion, Bots: o.bots, Skill: o.skill, Round: o.round, Delay: o.delay}
	m.ScoreLimit = o.scoreLimit
	m.Rounds = o.rounds
	if o.schedule != nil {
		m.SavedSchedule = o.schedule.Save()
	}
	return json.Marshal(m)
}

// RestoreOrders implements netcode.OrderMemory.
func (s *server) RestoreOrders(saved []byte) error {
	var m orderedMemory
	if err := json.Unmarshal(saved, &m); err != nil {
		return err
	}
	if m.Version != ordersVersion {
		return fmt.Errorf("the arena's orders are in version %d, and this server reads %d", m.Version, ordersVersion)
	}
	return s.restore(m)
}

func (s *server) restore(m orderedMemory) error {
	o := orderedSettings{bots: m.Bots, skill: m.Skill, round: m.Round, delay: m.Delay, scoreLimit: m.ScoreLimit, rounds: m.Rounds}
	if len(m.Rotation) > 0 || m.First != nil {
		loader := rotation.Loader{Known: s.maps()}
		schedule := loader.Schedule(m.SavedSchedule, s.given.schedule)
		if loader.Err != nil {
			return loader.Err
		}
		o.schedule = &schedule
	}
	if err := new(o.over(s.given)).validate(); err != nil {
		return err
	}
	s.change(func(old *orderedSettings) { *old = o })
	return nil
}
