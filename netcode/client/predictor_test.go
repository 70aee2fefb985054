package client

import (
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// A runner goes as far on each tick as its one control says, and stops at a post if there is one.
const runner, post schema.ID = 1, 2

var place = []schema.Field{{Max: 1000, Blend: schema.Linear}, {Max: 1}}

var testGame = &core.Game{Schema: &schema.Schema{
	Kinds:    []schema.Kind{{Role: schema.Avatar, Fields: place}, {Role: schema.Prop, Fields: place}},
	Controls: []schema.Control{{Max: 9}},
}}

type track struct{ steps int }

func (m *track) Move(step *core.Step) {
	m.steps++
	e := step.State.Find(runner)
	in, _ := step.Input(e.Owner)
	e.Fields[0] += in[0]
	if p := step.State.Find(post); p != nil && e.Fields[0] >= p.Fields[0] {
		e.Fields[0] = p.Fields[0]
		step.Touch(runner, post)
	}
}

func stateAt(tick schema.Tick, places ...int32) *schema.State {
	s := &schema.State{Tick: tick}
	for i, x := range places {
		s.Put(schema.Entity{ID: schema.ID(i + 1), Kind: uint8(i), Owner: schema.Seat(1 - i), Fields: [schema.MaxFields]int32{x}})
	}
	return s
}

// running returns a predictor that has run at 5 a tick from 0 on tick 100, up to tick 110.
func running(window int) (*predictor, controls, *track) {
	model, in := &track{}, controls{history: &inputHistory{}, committed: 110}
	for t := schema.Tick(101); t <= 130; t++ {
		in.history[t%inputMemory] = sentInput{tick: t, input: schema.Input{5}}
	}
	p := newPredictor(testGame, model, 1, window)
	p.update(stateAt(100, 0), protocol.Snapshot{}, in)
	return p, in, model
}

func headPlace(p *predictor) int32 { return p.avatar(&p.ring.At(p.head).state).Fields[0] }

func TestSnapshotThatAgreesCostsNoResimulation(t *testing.T) {
	p, in, model := running(60)
	r := p.update(stateAt(103, 15), protocol.Snapshot{}, in)
	if !r.reconciled || r.resimulated != 0 || model.steps != 10 || p.base != 103 || headPlace(p) != 50 {
		t.Errorf("got %+v after %d steps, from tick %d to the place %d", r, model.steps, p.base, headPlace(p))
	}
}

func TestSnapshotThatDiffersIsResimulatedAndItsCauseNamed(t *testing.T) {
	for want, c := range map[core.Cause]struct {
		snapshot *schema.State
		evidence protocol.Snapshot
		head     int32
	}{
		core.CauseInput:       {stateAt(103, 10), protocol.Snapshot{Missed: 102}, 45},
		core.CauseServer:      {stateAt(103, 10), protocol.Snapshot{Missed: 102, Ruled: 103}, 45},
		core.CauseContact:     {stateAt(103, 10, 10), protocol.Snapshot{Touches: []protocol.Touch{{ID: post, Tick: 103}}}, 10},
		core.CauseUnexplained: {stateAt(103, 10), protocol.Snapshot{Missed: 100}, 45},
	} {
		p, in, _ := running(60)
		if r := p.update(c.snapshot, c.evidence, in); r.resimulated != 7 || headPlace(p) != c.head {
			t.Errorf("%v: resimulated %d ticks to the place %d, want 7 and %d", want, r.resimulated, headPlace(p), c.head)
		}
		p.tracker.close()
		if got := p.takeFindings().corrections; len(got) != 1 || got[0].Cause != want || got[0].Size() != 5 {
			t.Errorf("got %+v, want one correction of 5 for %v", got, want)
		}
	}
}

func TestOneSurpriseIsOneCorrectionOfItsLargestError(t *testing.T) {
	p, in, _ := running(60)
	for tick := schema.Tick(101); tick <= 112; tick++ {
		in.committed = tick + 9
		p.update(stateAt(tick, min(5*int32(tick-100), 20), 20), protocol.Snapshot{}, in)
	}
	got := p.takeFindings().corrections
	if len(got) != 1 || got[0].Cause != core.CauseContact || got[0].First != 105 || got[0].Tick != 110 || got[0].Size() != 30 {
		t.Errorf("got %+v, want a contact from tick 105 that reaches 30 on tick 110", got)
	}
}

func TestPredictionHoldsAtItsWindowAndRestartsBeyondIt(t *testing.T) {
	if p, in, _ := running(10); p.head != in.committed {
		t.Errorf("it has predicted up to tick %d of %d", p.head, in.committed)
	} else if m, _ := p.peek(in); m.From != m.To {
		t.Error("it peeks beyond its window")
	}
	p, in, _ := running(4)
	if m, tick := p.peek(in); tick != 104 || m.From != m.To || headPlace(p) != 20 {
		t.Errorf("it shows tick %v at the place %d, want it to hold at 104 and 20", tick, headPlace(p))
	}
	if r := p.update(stateAt(108, 7), protocol.Snapshot{}, in); !r.restarted || p.head != 110 || headPlace(p) != 17 {
		t.Errorf("got %+v, and tick %d at the place %d", r, p.head, headPlace(p))
	}
}

func TestPeekShowsTheUnfinishedTickAndCommitsNothing(t *testing.T) {
	p, in, _ := running(60)
	in.fraction, in.pending = 0.25, schema.Input{8}
	m, tick := p.peek(in)
	if x := m.AppendItems(nil, testGame.Schema)[0].At().X; x != 52 || tick != 110.25 || headPlace(p) != 50 {
		t.Errorf("it shows %v at tick %v, and has predicted %d; want 52, 110.25 and 50", x, tick, headPlace(p))
	}
}

func TestEachTickIsPredictedAndResimulatedWithItsOwnInput(t *testing.T) {
	p, in, _ := running(60)
	for i, speed := range []int32{1, 2, 4} {
		in.committed++
		in.history[in.committed%inputMemory] = sentInput{tick: 111 + schema.Tick(i), input: schema.Input{speed}}
	}
	for _, c := range []struct {
		snapshot *schema.State
		want     int32
	}{{stateAt(100, 0), 57}, {stateAt(111, 100), 106}} {
		p.update(c.snapshot, protocol.Snapshot{}, in)
		if headPlace(p) != c.want {
			t.Errorf("from tick %d it gets to %d, want %d", c.snapshot.Tick, headPlace(p), c.want)
		}
	}
}
