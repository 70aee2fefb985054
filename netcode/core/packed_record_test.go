package core

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/hindsight/hindsight/netcode/schema"
)

// stir changes a state as a tick may: mostly a few fields, and now and then which entities there are.
func stir(dice *rand.Rand, state *schema.State) {
	for range dice.IntN(4) {
		id := schema.ID(1 + dice.IntN(12)*92)
		e := state.Find(id)
		switch roll := dice.IntN(10); {
		case e == nil || roll == 0:
			state.Put(schema.Entity{ID: id, Kind: uint8(dice.Uint32()), Owner: schema.Seat(dice.IntN(64)), Life: uint8(dice.Uint32())})
		case roll == 1:
			state.Remove(id)
		default:
			e.Fields[dice.IntN(schema.MaxFields)] = int32(dice.Uint32())
		}
	}
}

func someSeats(dice *rand.Rand) (seats []SeatRecord) {
	for _, seat := range []schema.Seat{1, 2, 30, schema.MaxSeat} {
		s := SeatRecord{Seat: seat, Lag: dice.Int32N(2), Timeline: Timeline(dice.IntN(2)), LastAt: Point{Y: -float64(dice.IntN(2)) / 3}}
		s.Input[dice.IntN(len(s.Input))] = dice.Int32N(3) - 1
		s.Hidden[dice.IntN(len(s.Hidden))] = dice.Uint64()
		if seat == 2 || dice.IntN(5) > 0 {
			seats = append(seats, s)
		}
	}
	return seats
}

// packTicks plays as a room does, in which some ticks are skipped, some have no step and some go on no record.
func packTicks(seed uint64) (packed []*PackedRecord, want []*Record) {
	dice := rand.New(rand.NewPCG(seed, 1))
	var packer RecordPacker
	state := schema.State{Entities: []schema.Entity{{ID: 2}}}
	for range 400 {
		state.Tick += schema.Tick(1 + dice.IntN(100)/99)
		rec := &Record{Events: []Event{{Tick: state.Tick}}, Seats: someSeats(dice)}
		if dice.IntN(50) > 0 {
			stir(dice, &state)
			rec.Step = &StepRecord{Setup: []byte("map"), Before: slices.Clone(state.Entities)}
			packer.BeforeMove(state.Tick, rec.Step.Setup, state.Entities)
			for _, s := range someSeats(dice) {
				rec.Step.Inputs = append(rec.Step.Inputs, SeatInput{s.Seat, s.Input})
				packer.Input(s.Seat, &s.Input)
			}
			stir(dice, &state)
			rec.Step.After = slices.Clone(state.Entities)
			packer.AfterMove(state.Entities)
		}
		stir(dice, &state)
		if dice.IntN(100) == 0 {
			continue
		}
		rec.State.CopyFrom(&state)
		packer.State(&state)
		for i := range rec.Seats {
			packer.Seat(&rec.Seats[i])
		}
		packed = append(packed, packer.Finish(nil, rec.Events, nil))
		want = append(want, rec)
	}
	return packed, want
}

func TestPackedRecordsUnpackToWhatWasPacked(t *testing.T) {
	unpacker := Unpacker{Steps: true}
	for seed := range uint64(20) {
		packed, want := packTicks(seed)
		check := func(how string, got *Record, i int) {
			if !reflect.DeepEqual(got, want[i]) {
				t.Fatalf("seed %d, %s: got %+v with %+v, want %+v with %+v", seed, how, got, got.Step, want[i], want[i].Step)
			}
		}
		for i, got := range slices.Collect(unpacker.All(packed[70:])) {
			check("in a run", got, 70+i)
		}
		for i, got := range slices.Collect(unpacker.All([]*PackedRecord{packed[0], packed[2], packed[4]})) {
			check("with holes", got, 2*i)
		}
		for i := range packed {
			check("alone", packed[i].Unpack(), i)
		}
		var stepless Unpacker
		for i, got := range slices.Collect(stepless.All(packed)) {
			want[i].Step = nil
			check("without steps", got, i)
		}
	}
}

func TestPackedRecordKeepsOnlyAShortChainAlive(t *testing.T) {
	var packer RecordPacker
	for tick := range schema.Tick(3 * longestChain) {
		packer.State(&schema.State{Tick: tick})
		length := 0
		for p := packer.Finish(nil, nil, nil); p.base != nil; p = p.base {
			length++
		}
		if want := int(tick) % (longestChain + 1); length != want {
			t.Fatalf("tick %d depends on %d records, want %d", tick, length, want)
		}
	}
}
