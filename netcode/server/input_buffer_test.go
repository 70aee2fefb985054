package server

import (
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Its controls are a held key, an aim and a trigger.
var testGame = &core.Game{Schema: &schema.Schema{
	Kinds:    []schema.Kind{{Name: "dot"}},
	Controls: []schema.Control{{Max: 9}, {Max: 9, Mode: schema.Sticky}, {Max: 1, Mode: schema.Trigger}},
}}

func command(tick schema.Tick, controls ...int32) protocol.Command {
	c := protocol.Command{Tick: tick}
	copy(c.Input[:], controls)
	return c
}

// step takes one tick from a buffer, as a room does.
func step(b *inputBuffer, tick schema.Tick) (input schema.Input, missed bool, pulls []schema.Tick) {
	for _, c := range b.takePulls(tick) {
		pulls = append(pulls, c.Tick)
	}
	input, missed, _ = b.take(tick, true)
	return input, missed, pulls
}

func TestEachTickTakesItsOwnInputAndTheFirstToNameItStands(t *testing.T) {
	b := newInputBuffer(testGame, 10)
	b.receive(&protocol.Inputs{Commands: []protocol.Command{command(11, 1), command(12, 2)}}, 10, 10, time.Now())
	b.receive(&protocol.Inputs{Commands: []protocol.Command{command(12, 9), command(13, 3), command(500, 9)}}, 10, 10, time.Now())
	if len(b.queue) != 3 {
		t.Errorf("%d commands wait, want one for each tick", len(b.queue))
	}
	for tick := schema.Tick(11); tick <= 13; tick++ {
		if input, missed, _ := step(&b, tick); input[0] != int32(tick-10) || missed {
			t.Errorf("tick %d took %v, missed: %t", tick, input, missed)
		}
	}
	if b.newest != 13 {
		t.Errorf("the newest input is of tick %d, want the one from the far future ignored", b.newest)
	}
}

func TestFallbackHoldsKeysBrieflyKeepsTheAimAndNeverFires(t *testing.T) {
	b := newInputBuffer(testGame, 10)
	b.receive(&protocol.Inputs{Commands: []protocol.Command{command(11, 4, 5, 1)}}, 10, 10, time.Now())
	step(&b, 11)
	for tick := schema.Tick(12); tick < 40; tick++ {
		want := schema.Input{0, 5}
		if tick <= 11+15 {
			want[0] = 4
		}
		if input, missed, pulls := step(&b, tick); input != want || !missed || pulls != nil {
			t.Fatalf("tick %d took %v and the pulls %v, want %v", tick, input, pulls, want)
		}
	}
	if b.ticks != 29 || b.misses != 28 {
		t.Errorf("%d of %d ticks count as missed, want 28 of 29", b.misses, b.ticks)
	}
}

func TestLatePullIsHandedOnForAVerdictAndFiresNothing(t *testing.T) {
	b := newInputBuffer(testGame, 10)
	b.receive(&protocol.Inputs{Commands: []protocol.Command{command(15, 4, 0, 1)}}, 20, 20, time.Now())
	if input, missed, pulls := step(&b, 21); input != (schema.Input{4}) || !missed || !slices.Equal(pulls, []schema.Tick{15}) {
		t.Errorf("took %v, missed: %t, with the pulls %v", input, missed, pulls)
	}
}

func TestReportNamesTheNarrowestEscapeOnce(t *testing.T) {
	b := newInputBuffer(testGame, 10)
	b.receive(&protocol.Inputs{Commands: []protocol.Command{command(14)}}, 10, 10, time.Now())
	b.receive(&protocol.Inputs{Commands: []protocol.Command{command(14), command(15), command(16)}}, 13.5, 13, time.Now())
	b.receive(&protocol.Inputs{Commands: []protocol.Command{command(17)}}, 13.6, 13, time.Now())
	for _, want := range []protocol.Arrival{{Input: 15, Early: 1.5 / protocol.EarlyUnit}, {}} {
		var h protocol.Snapshot
		b.report(&h)
		if h.Arrival != want || h.Input != 17 {
			t.Errorf("reported %+v and the newest input %d, want %+v and 17", h.Arrival, h.Input, want)
		}
	}
}
