package core_test

import (
	"math"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestAPackedStateComesBackWhole(t *testing.T) {
	state := &schema.State{Tick: 9}
	state.Put(schema.Entity{ID: 1})
	state.Put(schema.Entity{ID: 2, Kind: 3, Owner: 4, Life: 5, Fields: [schema.MaxFields]int32{0, -1}})
	last := state.Put(schema.Entity{ID: schema.MaxID, Kind: schema.MaxKinds - 1, Owner: schema.MaxSeat, Life: 255})
	last.Fields[schema.MaxFields-1] = math.MinInt32

	packed := core.Pack(state)
	if got := packed.Unpack(); !got.Equal(state) || packed.Len() != 3 {
		t.Errorf("got %d entities, %v; want %v", packed.Len(), got, state)
	}
	if !packed.Equal(core.Pack(state)) {
		t.Error("two copies of one state differ")
	}
	last.Fields[0]++
	if packed.Equal(core.Pack(state)) {
		t.Error("a copy equals that of a changed state")
	}
}
