package message

import (
	"strings"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestEventsOfEverySizeSurviveTheWire(t *testing.T) {
	for _, want := range []Event{
		{},
		{Event: core.Event{Among: schema.GroupOf(1), Data: "\x00\xff"}},
		{Event: core.Event{Among: schema.GroupOf(schema.MaxSeat), Data: strings.Repeat("x", core.MaxData)}},
	} {
		sent, err := protocol.Encode(new(wire.Coder), protocol.TypeEvent, want.Code)
		if err != nil {
			t.Fatal(err)
		}
		var got Event
		kind, r := protocol.Open(sent)
		got.Code(r)
		if kind != protocol.TypeEvent || r.Finish() != nil || got != want {
			t.Errorf("%+v came back as the %v %+v", want, kind, got)
		}
	}
}
