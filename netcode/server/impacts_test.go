package server_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/sim"
)

// What the one trigger of the gunnery game may ask for.
const (
	pullRay = iota + 1
	pullThrow
	pullRayAndThrow
	pullDud
)

// gunnery is a model whose one shell ends on the tick after it was thrown.
type gunnery struct{}

func (gunnery) Move(step *netcode.Step) {
	const shell = 100
	if step.Find(shell) != nil {
		step.Hit(shell, 0, netcode.Point{}, netcode.Point{X: 1})
		step.Remove(shell)
	}
	in, _ := step.Input(1)
	switch in[0] {
	case pullThrow, pullRayAndThrow:
		step.Spawn(schema.Entity{ID: shell, Kind: 1, Owner: 1})
	case pullDud:
		step.Refuse(1, "dud")
	}
}

func (gunnery) Trace(_ []netcode.Item, _ schema.Seat, in schema.Input) netcode.Trace {
	if in[0] == pullThrow {
		return netcode.Trace{}
	}
	return netcode.Trace{To: netcode.Point{X: 10}}
}

type gunneryRules struct {
	netcode.BaseRules
	room  *netcode.Room
	given []netcode.VerdictKind // to Tick
}

func (r *gunneryRules) Join(seat schema.Seat) { r.room.Spawn(schema.Entity{ID: 1, Owner: seat}) }

func (r *gunneryRules) Tick(fired []*netcode.Verdict) {
	for _, v := range fired {
		r.given = append(r.given, v.Kind())
		if v.Kind() == netcode.VerdictRay {
			v.Trace = gunnery{}.Trace(nil, v.Shooter, v.Input)
		}
	}
}

func TestRulesAndShooterAreToldTheKindOfEachVerdict(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		place := []schema.Field{{Name: "x", Max: 99}, {Name: "y", Max: 99}}
		game := &netcode.Game{
			Schema: &schema.Schema{
				Kinds:    []schema.Kind{{Name: "gun", Role: schema.Avatar, Fields: place}, {Name: "shell", Role: schema.Prop, Fields: place}},
				Controls: []schema.Control{{Name: "pull", Max: pullDud, Mode: schema.Trigger}},
			},
			NewModel: func([]byte) (netcode.Model, error) { return gunnery{}, nil },
		}
		rules := &gunneryRules{}
		w := nettest.New(t, 1, netcode.ServerConfig{Game: game, NewRules: func(room *netcode.Room) netcode.Rules {
			rules.room = room
			return rules
		}})
		var tally sim.Tally
		config := netcode.ClientConfig{Game: game}
		tally.Watch(&config)
		p := w.Join(config, link.Config{RTT: 50 * time.Millisecond})
		w.Run(time.Second)

		for _, pull := range []int32{pullRay, pullThrow, pullRayAndThrow, pullDud} {
			p.Input[0] = pull
			w.Run(300 * time.Millisecond)
		}
		w.Server.Visit(func(netcode.Rules) {
			if err := rules.room.Rule(1, *rules.room.Find(1), [2]netcode.Point{{}, {Y: 1}}, "Offside"); err != nil {
				t.Error(err)
			}
		})
		w.Run(300 * time.Millisecond)

		want := []netcode.VerdictKind{
			netcode.VerdictRay,
			netcode.VerdictLaunch, netcode.VerdictImpact,
			netcode.VerdictRay, netcode.VerdictImpact,
		}
		if !slices.Equal(rules.given, want) {
			t.Errorf("the rules were given %v, want %v", rules.given, want)
		}
		var told []netcode.VerdictKind
		for _, shot := range p.View.Shots {
			v := shot.Verdict
			told = append(told, v.Kind())
			if v.Impact != (v.Kind() == netcode.VerdictImpact) {
				t.Errorf("a verdict of kind %v has Impact %t", v.Kind(), v.Impact)
			}
		}
		want = append(want, netcode.VerdictRefusal, netcode.VerdictRuling)
		if !slices.Equal(told, want) {
			t.Errorf("the shooter was told %v, want %v", told, want)
		}
		shots := tally.Report([]*netcode.Client{p.Client}, time.Minute).Shots
		if shots.Fired != 3 || shots.Launched != 1 {
			t.Errorf("the report counts %d fired and %d launched, want 3 and 1", shots.Fired, shots.Launched)
		}
	})
}
