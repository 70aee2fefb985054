package client_test

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// wrongModel is the arena's step as a careless client might have it.
type wrongModel struct {
	*game.World
	fault  func(before, after *schema.State)
	before schema.State
}

func (m *wrongModel) Move(step *netcode.Step) {
	m.before.CopyFrom(step.State)
	m.World.Move(step)
	m.fault(&m.before, step.State)
}

// wrongField returns a fault that works out one field of one kind in its own way, from its value before the step and the
// right one after it.
func wrongField(kind, field string, value func(was, is int32) int32) func(before, after *schema.State) {
	s := game.New().Schema
	k := slices.IndexFunc(s.Kinds, func(k schema.Kind) bool { return k.Name == kind })
	f := slices.IndexFunc(s.Kinds[k].Fields, func(f schema.Field) bool { return f.Name == field })
	return func(before, after *schema.State) {
		for i := range after.Entities {
			if e := &after.Entities[i]; int(e.Kind) == k {
				e.Fields[f] = value(before.Entities[i].Fields[f], e.Fields[f])
			}
		}
	}
}

func TestEveryWrongClientModelIsCaughtByTheAuditAndByTheClient(t *testing.T) {
	testlength.SkipUnlessLong(t)
	still := func(was, _ int32) int32 { return was }
	twiceTheChange := func(was, is int32) int32 { return 2*is - was }
	oneUnitMore := func(was, is int32) int32 { return is + int32(cmp.Compare(is, was)) }
	for _, c := range []struct {
		name, kind, field string
		value             func(was, is int32) int32
	}{
		{"crates that never move", "crate", "x", still},
		{"a ball that never moves", "ball", "x", still},
		{"twice the damping of the ball", "ball", "vx", twiceTheChange},
		{"crates that spin slightly fast", "crate", "angle", oneUnitMore},
		{"players of half the mass", "player", "vy", twiceTheChange},
		{"players who are slightly fast", "player", "x", oneUnitMore},
		{"a reload that runs double", "player", "reload", func(_, is int32) int32 { return max(is-1, 0) }},
		{"a dash that waits one tick less", "player", "dash_wait", func(was, is int32) int32 { return is - int32(max(cmp.Compare(is, was), 0)) }},
		{"a reveal that never ends", "player", "revealed", func(was, is int32) int32 { return max(was, is) }},
	} {
		t.Run(c.name, func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Setup{Seed: 1, Bots: 8}, func(t *testing.T, a *arena) {
				g := game.New()
				g.NewModel = func(setup []byte) (netcode.Model, error) {
					world, err := game.New().NewModel(setup)
					return &wrongModel{World: world.(*game.World), fault: wrongField(c.kind, c.field, c.value)}, err
				}
				p := a.Start(netcode.ClientConfig{Game: g}, "wifi")
				p.Pilot = func(_ *netcode.Client, v *netcode.View) schema.Input {
					n := v.Stats.Frames
					return game.Input{Move: east.Rotate(float64(n) / 50), Dash: n%100 == 0, Fire: n%70 == 0}.Pack()
				}
				took := a.Await("the client to notice", time.Minute, func() bool { return p.Client.Stats().Desyncs > 0 })
				t.Logf("the client noticed after %v", took)
				// The client's probes can find a fault in a body that lies still. The audit has to wait until that moves.
				var violations []string
				a.Await("the audit to notice", time.Minute, func() bool {
					violations = a.TakeViolations()
					return len(violations) > 0
				})
				place := fmt.Sprintf(`on tick \d+, %s of %s \d+ is `, c.field, c.kind)
				for who, found := range map[string][]string{"audit": violations, "client": {p.Client.Stats().Desync.Describe(g.Schema)}} {
					if len(found) != 1 || !regexp.MustCompile(place).MatchString(found[0]) {
						t.Errorf("the %s found %q, want %q", who, found, place)
					}
				}
			})
		})
	}
}

// windy is the arena's step with a force that the server knows nothing of.
type windy struct{ *game.World }

func (w windy) Move(step *netcode.Step) {
	gust := east.Scale(2.0 / game.TickRate) // 2 m/s²
	for i := range step.State.Entities {
		e := &step.State.Entities[i]
		_, own := step.Input(e.Owner)
		if own && e.Kind == game.PlayerKind.Index() {
			p := game.PlayerKind.Of(e)
			p.SetVelocity(p.Velocity().Add(gust))
		}
	}
	w.World.Move(step)
}

func TestDifferentForceOnTheClientIsUnexplained(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		g := game.New()
		g.NewModel = func(setup []byte) (netcode.Model, error) {
			world, err := game.New().NewModel(setup)
			return windy{world.(*game.World)}, err
		}
		a.Start(netcode.ClientConfig{Game: g}, "mobile")
		a.Run(5 * time.Second)
		r := a.Report()
		arenatest.Within(t, "unexplained corrections", float64(r.Corrections.ByCause.Unexplained), 5, math.Inf(1))
		if found := a.TakeViolations(); len(r.Violations) == 0 || len(found) != 1 {
			t.Errorf("the report lists %q, and the audit %q", r.Violations, found)
		}
	})
}
