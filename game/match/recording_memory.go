package match

import (
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// recordingMemory is the recorder's part of a checkpoint.
type recordingMemory struct {
	// The id of the running round's recording, and who has played in that.
	Recording string       `json:",omitempty"`
	Played    schema.Group `json:",omitzero"`

	NextRecording string      `json:",omitempty"`
	LastRecording endedMemory `json:",omitzero"`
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

// resultMemory is one player's EventResult, as a recording holds it.
type resultMemory struct {
	To         schema.Seat
	Args       [6]int32
	Text, Data string
}

func resultsIn(rec *netcode.Record) (results []resultMemory) {
	for _, e := range rec.Events {
		if e.Kind == game.EventResult {
			results = append(results, resultMemory{e.Among.Only(), e.Args, e.Text, e.Data})
		}
	}
	return results
}

// withResults returns a tick of the intermission as a round's last: with its results, and no other events.
func withResults(rec *netcode.Record, results []resultMemory) *netcode.Record {
	last := *rec
	last.Events = nil
	for _, r := range results {
		result := netcode.Event{Tick: rec.State.Tick, Kind: game.EventResult, Among: schema.GroupOf(r.To), Args: r.Args, Text: r.Text, Data: r.Data}
		last.Events = append(last.Events, result)
	}
	return &last
}

func (s *matchRecorder) remember() recordingMemory {
	m := recordingMemory{NextRecording: s.nextID}
	if t := s.running; t != nil {
		m.Recording, m.Played = t.ID, t.played
	}
	if t := s.last; t != nil {
		m.LastRecording = endedMemory{t.ID, t.number, t.ended, t.played, t.results}
	}
	return m
}

// recall goes on from a checkpoint that was made in a round, so many ticks ago.
func (s *matchRecorder) recall(m recordingMemory, round int, missed schema.Tick) {
	if s.archive == nil {
		return
	}
	s.nextID = m.NextRecording
	if last := m.LastRecording; last.ID != "" {
		meta := s.meta()
		meta.RoundID = last.ID
		t := s.follow(s.archive.Conclude(meta, s.origin(last.ID), last.Ended), last.Round)
		t.played |= last.Played
		t.ended, t.results, t.restored = last.Ended, last.Results, true
		s.last, s.ending = t, append(s.ending, t)
	}
	if m.Recording != "" {
		s.start(round, m.Recording, s.room.State().Tick-missed)
		s.running.played |= m.Played
	}
}
