package message

import (
	"math"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestEventsNumbersOfEverySizeSurviveTheWire(t *testing.T) {
	for _, want := range []Event{
		{},
		{Event: core.Event{Among: schema.GroupOf(1), Args: [6]int32{1, -1, 0, 255, -256, 20_000}}},
		{Event: core.Event{Among: schema.GroupOf(schema.MaxSeat), Args: [6]int32{math.MinInt32, math.MaxInt32, 0, 0, 1 << 15, -1 << 14}}},
	} {
		sent, err := protocol.Encode(nil, protocol.TypeEvent, want.Code)
		if err != nil {
			t.Fatal(err)
		}
		var got Event
		kind, r := protocol.Open(sent)
		if got.Code(r); kind != protocol.TypeEvent || r.Finish() != nil || got != want {
			t.Errorf("%+v came back as the %v %+v", want, kind, got)
		}
	}
}
