package recorder

import (
	"maps"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Memory is the recorder's part of a checkpoint.
type Memory struct {
	// The id of the running round's recording, and who has played in that.
	Recording string       `json:",omitempty"`
	Played    schema.Group `json:",omitzero"`

	NextRecording string      `json:",omitempty"`
	LastRecording endedMemory `json:",omitzero"`

	// Of an endless match: the number of the running part, and its first tick.
	Part  int         `json:",omitempty"`
	Began schema.Tick `json:",omitempty"`

	Vacated map[schema.Seat]schema.Tick `json:",omitempty"`
}

// endedMemory is the recording of the round that ended last. Its file may not have been finished yet.
type endedMemory struct {
	ID     string
	Round  int
	Ended  schema.Tick
	Played schema.Group
	// Results are there until the file is finished, since the checkpoint may reach the disk before the round's last tick does.
	Results []resultMemory `json:",omitempty"`
}

// resultMemory is one player's result, as a recording holds it.
type resultMemory struct {
	To      schema.Seat
	Payload []byte
}

func (r *Recorder) resultsIn(rec *core.PackedRecord) (results []resultMemory) {
	for _, e := range rec.Events {
		if r.config.Result != nil && e.Kind == *r.config.Result {
			results = append(results, resultMemory{e.Among.Only(), []byte(e.Data)})
		}
	}
	return results
}

// withResults returns a tick of the intermission as a round's last: with its results, and no other events.
func (r *Recorder) withResults(rec *core.PackedRecord, results []resultMemory) *core.PackedRecord {
	last := *rec
	last.Events = nil
	if r.config.Result == nil {
		return &last
	}
	for _, saved := range results {
		result := core.Event{
			Tick: rec.Tick, Kind: *r.config.Result, Among: schema.GroupOf(saved.To), Data: string(saved.Payload),
		}
		last.Events = append(last.Events, result)
	}
	return &last
}

// Remember returns what a checkpoint must hold.
func (r *Recorder) Remember() Memory {
	m := Memory{NextRecording: r.nextID, Part: r.part, Vacated: maps.Clone(r.vacated)}
	if r.running != nil {
		m.Recording = r.running.ID
		m.Played = r.running.played
		m.Began = r.running.began
	}
	if r.last != nil {
		m.LastRecording = endedMemory{r.last.ID, r.last.number, r.last.ended, r.last.played, r.last.results}
	}
	return m
}

// Recall goes on from a checkpoint that was made in a round, so many ticks ago.
func (r *Recorder) Recall(m Memory, round Round, missed schema.Tick) {
	if r.config.Archive == nil {
		return
	}
	r.nextID = m.NextRecording
	maps.Copy(r.vacated, m.Vacated)
	if round.Endless {
		r.part = max(m.Part, 1)
		round.Number = r.part
	}
	last := m.LastRecording
	if last.ID != "" {
		meta := r.meta()
		meta.RoundID = last.ID
		t := r.follow(r.config.Archive.Conclude(meta, r.origin(last.ID), last.Ended), last.Round)
		t.played |= last.Played
		t.ended = last.Ended
		t.results = last.Results
		t.restored = true
		r.last = t
		r.ending = append(r.ending, t)
	}
	if m.Recording != "" {
		r.start(round.Number, m.Recording, r.room.State().Tick-missed)
		r.running.played |= m.Played
		r.running.began = m.Began
	}
}
