package message

import (
	"math"
	"reflect"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

var duelSchema = &schema.Schema{Kinds: []schema.Kind{{Name: "fighter", Role: schema.Avatar}, {Name: "crate", Role: schema.Prop}}}

func spreadVerdict() *core.Verdict {
	end := core.Point{X: 5}
	return &core.Verdict{Shooter: 1, Tick: 9, Timeline: core.Predicted, Trace: core.Trace{
		Form: core.FormSpread, To: end, Width: 0.5, Hit: 7, Nearest: 2,
		Rays: []core.Ray{{To: core.Point{X: 1}, Hit: 7, Clear: end}, {To: end, Clear: end}},
		Poses: []core.Pose{
			{ID: 7, Kind: 1, Hits: 1},
			{ID: 2, Owner: 2, Avatar: true, Spared: core.WhyBlocked, Blocker: 7, SeenHit: true, Upset: core.WhyDodged},
			{ID: 3, Owner: 3, Avatar: true, Spared: core.WhyShort, Miss: 0.25},
		},
	}}
}

func encodeVerdict(v *core.Verdict) ([]byte, error) {
	return protocol.Encode(new(wire.Coder), protocol.TypeVerdict, Verdict{v, duelSchema}.Code)
}

func decodeVerdict(data []byte) (*core.Verdict, error) {
	v := &core.Verdict{}
	_, r := protocol.Open(data)
	Verdict{v, duelSchema}.Code(r)
	return v, r.Finish()
}

func TestSpreadSurvivesTheWire(t *testing.T) {
	want := spreadVerdict()
	sent, err := encodeVerdict(want)
	if err != nil {
		t.Fatal(err)
	}
	got, err := decodeVerdict(sent)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v and %v, want %+v", got, err, want)
	}
}

func TestMendedFormCanBeSent(t *testing.T) {
	v := spreadVerdict()
	v.Trace.Width = math.NaN()
	v.Trace.Rays = append(v.Trace.Rays, make([]core.Ray, 40)...)
	v.Trace.Rays[3].Hit = 5000
	v.Trace.Poses[1].Blocker = 5000
	for id := range schema.ID(20) {
		v.Trace.Poses = append(v.Trace.Poses, core.Pose{ID: 10 + id, Hits: 200, Spared: 99})
	}
	fault := Mend(duelSchema, &v.Trace)
	_, err := encodeVerdict(v)
	if fault == nil || fault.Error() != "its Width is NaN" || err != nil {
		t.Errorf("mending found %q and sending %v, want the width named and no error", fault, err)
	}
}

func FuzzVerdictThatIsReadCanBeExplainedAndSentOn(f *testing.F) {
	seed, err := encodeVerdict(spreadVerdict())
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := decodeVerdict(data)
		if err != nil {
			return
		}
		if len(v.Trace.Rays) > core.MaxRays || len(v.Trace.Poses) > core.MaxPoses {
			t.Fatalf("read %d rays and %d poses", len(v.Trace.Rays), len(v.Trace.Poses))
		}
		v.Explain(&core.Game{Schema: duelSchema}, "", func(*core.Pose) string { return "Bo" })
		v.Why()
		for seen, judged := range (&core.Shot{Verdict: v}).Targets() {
			if seen == nil && judged == nil {
				t.Fatal("a target has no pose")
			}
		}
		_, err = encodeVerdict(v)
		if err != nil {
			t.Fatalf("%+v cannot be sent on: %v", v, err)
		}
		v.Trace.Censor(func(p *core.Pose) bool { return p.ID%2 == 0 })
	})
}
