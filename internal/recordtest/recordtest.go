// Package recordtest lets a test hand its own records to what takes those of a running room.
package recordtest

import "github.com/hindsight/hindsight/netcode/core"

// Pack returns the packed form of some records of a room.
func Pack(records ...*core.Record) (packed []*core.PackedRecord) {
	var p core.RecordPacker
	for _, rec := range records {
		if step := rec.Step; step != nil {
			p.BeforeMove(rec.State.Tick, step.Setup, step.Before)
			for i := range step.Inputs {
				p.Input(step.Inputs[i].Seat, &step.Inputs[i].Input)
			}
			p.AfterMove(step.After)
		}
		p.State(&rec.State)
		for i := range rec.Seats {
			p.Seat(&rec.Seats[i])
		}
		packed = append(packed, p.Finish(rec.Players, rec.Events, rec.Shots))
	}
	return packed
}
