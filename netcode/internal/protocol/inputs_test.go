package protocol_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

var controls = &schema.Schema{Controls: []schema.Control{
	{Max: 16},
	{Max: 1, Mode: schema.Pulse},
	{Max: 1023, Mode: schema.Sticky},
	{Min: -1 << 30, Max: 1 << 30},
	{Min: -9000, Max: 9000, Mode: schema.Pulse},
	{Max: 1, Mode: schema.Trigger},
}}

// randomInputs returns a message whose commands start some ticks after its snapshot.
func randomInputs(random *rand.Rand, snapshot, after schema.Tick) protocol.Inputs {
	m := protocol.Inputs{Snapshot: snapshot}
	command := protocol.Command{Tick: snapshot + after}
	for range 1 + random.IntN(protocol.MaxCommands) {
		for i, c := range controls.Controls {
			switch random.IntN(6) {
			case 0:
				command.Input[i] = c.Min + int32(random.Int64N(int64(c.Max)-int64(c.Min)+1))
			case 1:
				command.Input[i] = min(max(command.Input[i]+random.Int32N(65)-32, c.Min), c.Max)
			case 2:
				command.Input[i] = 0
			}
		}
		sent := command
		if controls.Fires(command.Input) {
			sent.View.From = command.Tick - 5
			sent.Seen = protocol.Account{Given: true, Shaped: true}
			for i := range random.IntN(protocol.MaxSightings + 1) {
				sent.Seen.Sightings[i].ID = schema.ID(i + 1)
			}
		}
		m.Commands = append(m.Commands, sent)
		command.Tick += 1 + schema.Tick(random.IntN(2))
	}
	return m
}

func TestInputsAreReadBackAndFitWhenTheyAreSaidTo(t *testing.T) {
	const now = 1 << 16
	random := rand.New(rand.NewPCG(1, 2))
	fitting := 0
	for i := range 600 {
		want := randomInputs(random, now-3, schema.Tick(i%100-50))
		if i%7 == 0 {
			want.Snapshot = 0
		}
		sent := protocol.Forge(protocol.TypeInputs, func(c *wire.Coder) { want.Code(c, controls, 0) })
		var got protocol.Inputs
		_, c := protocol.Open(sent)
		got.Code(c, controls, now)
		if c.Finish() != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%+v was read as %+v", want, got)
		}
		if protocol.CommandsFit(controls, want.Commands, 1) {
			fitting++
			if len(sent) > protocol.MaxDatagram {
				t.Fatalf("commands that were said to fit take %d bytes", len(sent))
			}
		}
	}
	if fitting < 100 || fitting > 580 {
		t.Errorf("%d of 600 messages fit, want a good many on each side of the limit", fitting)
	}
}

func TestStepBeyondTheRangeOfAControlIsRefused(t *testing.T) {
	wider := &schema.Schema{Controls: []schema.Control{{Max: 1023}}}
	narrower := &schema.Schema{Controls: []schema.Control{{Max: 1000}}}
	m := protocol.Inputs{Commands: []protocol.Command{{Tick: 1, Input: schema.Input{999}}, {Tick: 2, Input: schema.Input{1001}}}}
	_, c := protocol.Open(protocol.Forge(protocol.TypeInputs, func(c *wire.Coder) { m.Code(c, wider, 0) }))
	m.Code(c, narrower, 0)
	if c.Finish() == nil {
		t.Errorf("it was read as %+v", m)
	}
}
