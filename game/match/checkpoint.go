package match

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/netcode/schema"
)

// memoryVersion is that of the arena's part of a checkpoint. docs/checkpoint-format.md describes it.
const memoryVersion = 1

type hostMemory struct {
	Version int
	Rules   game.Memory
	Place   int
	// The stage that an order has chosen for the next tick, and those on the ballot.
	Next     *rotation.SavedStage  `json:",omitempty"`
	Offered  []rotation.SavedStage `json:",omitempty"`
	Settings *roundSettings        `json:",omitempty"`
	// Clips are those of the evening's best moments, by their ids. They come last, so that they are seldom written.
	Clips map[uint64][]byte `json:",omitempty"`
	// Ordered is only read. A server now keeps its orders in a file of their own.
	Ordered *orderedMemory `json:",omitempty"`
}

// roundSettings are those that act in the middle of a round.
type roundSettings struct {
	Bots, Most int
	Skill      bot.Skill
	Delay      time.Duration
}

// Checkpoint implements netcode.Checkpointer.
func (h *hosted) Checkpoint() ([]byte, error) {
	m := hostMemory{Version: memoryVersion, Rules: h.Remember(), Place: h.place, Offered: rotation.Save(h.offered)}
	m.Settings = &roundSettings{Bots: h.settings.bots, Most: h.settings.maxPlayers, Skill: h.settings.skill, Delay: h.settings.delay}
	m.Clips = h.killcams.Keepsakes()
	if h.ordered != (rotation.Stage{}) {
		m.Next = h.ordered.Save()
	}
	return json.Marshal(m)
}

// Restore implements netcode.Checkpointer.
func (h *hosted) Restore(saved []byte, missed schema.Tick) error {
	var m hostMemory
	if err := json.Unmarshal(saved, &m); err != nil {
		return err
	}
	if m.Version != memoryVersion {
		return fmt.Errorf("the arena's part is in version %d, and this server reads %d", m.Version, memoryVersion)
	}
	if err := h.Recall(m.Rules, missed); err != nil {
		return err
	}
	if err := h.restoreSettings(&m); err != nil {
		return err
	}
	if err := h.restoreStages(&m); err != nil {
		return err
	}
	for _, p := range h.room.Players() {
		h.seats++
		if p.Bot {
			h.seatBot(p.Seat)
		}
	}
	h.killcams.RestoreKeepsakes(m.Clips)
	h.noteNewestMoment()
	h.AwaitPlayers()
	return nil
}

// restoreSettings keeps the round's own settings. Those of this server hold from the next round on.
func (h *hosted) restoreSettings(m *hostMemory) error {
	if m.Ordered != nil && h.server.orders() == (orderedSettings{}) {
		if err := h.server.restore(*m.Ordered); err != nil {
			return err
		}
	}
	s := h.server.current()
	if m.Settings != nil {
		s.bots = m.Settings.Bots
		s.skill = m.Settings.Skill
		s.delay = m.Settings.Delay
		s.maxPlayers = m.Settings.Most
	}
	h.use(s)
	return s.validate()
}

// restoreStages finds what the room is playing, and what it has been ordered or has offered to play next.
func (h *hosted) restoreStages(m *hostMemory) error {
	loader := rotation.Loader{Known: h.server.maps()}
	h.stage = loader.Stage(rotation.SavedStage{Mode: h.Round().Mode, Map: h.room.Setup()})
	h.offered = loader.Stages(m.Offered)
	if m.Next != nil {
		h.ordered = loader.Stage(*m.Next)
	}
	if loader.Err != nil {
		return loader.Err
	}
	h.room.SetTitle(h.stage.Map.Level.Name)
	h.place = max(m.Place, 0) % len(h.settings.schedule.Stages)
	h.findPlace(h.stage)
	if len(h.offered) == 0 && h.Voting() { // the checkpoint has only the titles, which this rotation may not match
		h.Offer(h.Ballot())
	}
	return nil
}
