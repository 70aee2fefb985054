package client

import (
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// In a race, a runner and a contested puck each go 5 on every tick, unless a signal has counted down to a halt.
const puck, signal schema.ID = 2, 3

var raceGame = &core.Game{Schema: &schema.Schema{
	Kinds: []schema.Kind{
		{Role: schema.Avatar, Fields: place},
		{Role: schema.Prop, Fields: place, Contested: true},
		{Role: schema.Abstract, Fields: []schema.Field{{Max: 1000}}},
	},
	Controls: []schema.Control{{Max: 9}},
}}

type race struct{}

func (race) Move(step *core.Step) {
	ticksLeft := &step.State.Find(signal).Fields[0]
	if *ticksLeft == 0 {
		return
	}
	*ticksLeft--
	step.State.Find(runner).Fields[0] += 5
	step.State.Find(puck).Fields[0] += 5
}

func raceAt(tick schema.Tick, x, ticksLeft int32) *schema.State {
	return &schema.State{Tick: tick, Entities: []schema.Entity{
		{ID: runner, Kind: 0, Owner: 1, Fields: [schema.MaxFields]int32{x}},
		{ID: puck, Kind: 1, Fields: [schema.MaxFields]int32{x}},
		{ID: signal, Kind: 2, Fields: [schema.MaxFields]int32{ticksLeft}},
	}}
}

func TestChangeToWhatNoBodyTouchesIsNamedOnlyIfItAccountsForTheError(t *testing.T) {
	for name, c := range map[string]struct {
		snapshots []*schema.State
		want      core.Cause
	}{
		"a halt before the snapshot":   {[]*schema.State{raceAt(104, 10, 0)}, core.CauseServer},
		"a halt after the snapshot":    {[]*schema.State{raceAt(104, 20, 2), raceAt(108, 30, 0)}, core.CauseServer},
		"a change that halts nobody":   {[]*schema.State{raceAt(104, 10, 500)}, core.CauseUnexplained},
		"a halt that explains no part": {[]*schema.State{raceAt(104, 12, 0)}, core.CauseUnexplained},
	} {
		in := controls{history: &inputHistory{}, committed: 110}
		p := newPredictor(raceGame, race{}, 1, 60)
		p.update(raceAt(100, 0, 1000), protocol.Snapshot{}, in)
		for _, snapshot := range c.snapshots {
			p.update(snapshot, protocol.Snapshot{}, in)
		}
		p.stop()
		found := p.takeFindings()
		for body, got := range map[string][]core.Correction{"runner": found.corrections, "puck": found.propCorrections} {
			if len(got) != 1 || got[0].Cause != c.want {
				t.Errorf("%s: the %s has %+v, want one correction for %v", name, body, got, c.want)
			}
		}
	}
}

func TestTouchedAbstractEntityIsBlamedOnlyIfNoTouchedBodyDiffers(t *testing.T) {
	predicted := raceAt(100, 0, 1000)
	island := []schema.ID{signal, puck}
	for want, actual := range map[core.Cause]*schema.State{
		core.CauseServer:  raceAt(100, 0, 999),
		core.CauseContact: raceAt(100, 5, 999),
	} {
		got := islandCause(raceGame.Schema, 1, predicted, actual, island, island).cause
		if got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
