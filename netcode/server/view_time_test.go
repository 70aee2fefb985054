package server_test

import (
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/forge"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
)

// A shooting gallery whose target tells which states a picture was made from. Its ticks count from the shot's.
const (
	shotTick schema.Tick = 100
	target   schema.ID   = 9
)

type still struct{}

func (still) Move(*netcode.Step) {}

// gallery moves the target along a parabola, so that no two blends agree, and stamps it with the tick.
type gallery struct {
	netcode.BaseRules
	room    *netcode.Room
	hidden  func(tick schema.Tick) bool
	respawn schema.Tick // when the shooter starts a new life, if not zero

	x, stamp float64 // of the target, as the shot was judged
	verdict  netcode.Verdict
}

func (g *gallery) Join(seat schema.Seat) {
	g.room.State().Put(schema.Entity{ID: schema.ID(seat), Owner: seat})
}

func (g *gallery) Sees(schema.Seat, *schema.Entity) bool {
	return g.hidden == nil || !g.hidden(g.room.State().Tick-shotTick)
}

func (g *gallery) Tick(fired []*netcode.Verdict) {
	for _, v := range fired {
		items := g.room.Rewind(v)
		it := items[len(items)-1]
		v.Trace.Poses = []netcode.Pose{{ID: it.ID, At: it.At(), Weight: it.Weight}}
		g.x, g.stamp, g.verdict = it.Values[0], it.Values[2]-float64(shotTick), *v
	}
	state := g.room.State()
	tick := state.Tick - shotTick
	state.Put(schema.Entity{ID: target, Fields: [schema.MaxFields]int32{int32(tick * tick), 0, int32(state.Tick)}})
	if tick == g.respawn && tick != 0 {
		state.Find(1).Life++
	}
}

// fire has a liar, who is sent every other tick, take one shot. It returns the last thing that the liar was told.
func (g *gallery) fire(t *testing.T, shot forge.Input) (told []byte) {
	fields := []schema.Field{{Name: "x", Max: 1 << 20, Blend: schema.Linear}, {Name: "y", Max: 1}, {Name: "stamp", Max: 1 << 20}}
	game := &netcode.Game{
		Name: "gallery", NewModel: func([]byte) (netcode.Model, error) { return still{}, nil },
		Schema: &schema.Schema{
			Kinds:    []schema.Kind{{Name: "dot", Role: schema.Avatar, Fields: fields}},
			Controls: []schema.Control{{Name: "fire", Max: 1, Mode: schema.Trigger}},
		},
	}
	synctest.Test(t, func(t *testing.T) {
		w := nettest.New(t, 1, netcode.ServerConfig{Game: game, SnapshotRate: 30, NewRules: func(room *netcode.Room) netcode.Rules {
			g.room = room
			return g
		}})
		liar := forge.Lie(w, "Liar", link.Config{})
		// Sent this early, a shot may claim the whole of the history: 18 ticks before tick -1.
		w.Await("the time to fire", 2*time.Second, func() bool { return liar.Tick >= shotTick-30 })
		shot.Tick, shot.Saw, shot.Input = shotTick, shotTick+shot.Saw, schema.Input{1}
		liar.Inputs(shot)
		w.Await("the shot to be past", time.Second, func() bool { return liar.Tick >= shotTick+4 })
		told = liar.Told[len(liar.Told)-1]
	})
	if g.verdict.ID == 0 {
		t.Fatal("the shot was not judged")
	}
	return told
}

func TestShotIsJudgedOnlyOnAPictureThatItsShooterCanHaveSeen(t *testing.T) {
	const past, ahead = core.Interpolated, core.Predicted
	for name, c := range map[string]struct {
		shot     forge.Input
		respawn  schema.Tick
		x, stamp float64
	}{
		"an honest blend":         {forge.Input{Saw: -18, Span: 12, Fraction: 128, Timeline: past}, 0, (18*18 + 6*6) / 2, -18},
		"from beyond the limit":   {forge.Input{Saw: -24, Span: 12, Fraction: 128, Timeline: past}, 0, 18 * 18, -18},
		"clamped":                 {forge.Input{Saw: -30, Span: 12, Fraction: 128, Timeline: past}, 0, 19 * 19, -19},
		"too wide a span":         {forge.Input{Saw: -18, Span: 14, Fraction: 128, Timeline: past}, 0, 11 * 11, -11},
		"from a tick never sent":  {forge.Input{Saw: -17, Span: 7, Fraction: 128, Timeline: past}, 0, (14*14 + 13*13) / 2.0, -14},
		"to a tick never sent":    {forge.Input{Saw: -18, Span: 7, Fraction: 128, Timeline: past}, 0, (15*15 + 14*14) / 2.0, -15},
		"to a tick still to come": {forge.Input{Saw: -6, Span: 8, Fraction: 64, Timeline: past}, 0, 4 * 4, -4},
		"extrapolated":            {forge.Input{Saw: -18, Span: 2, Fraction: 1024, Timeline: past}, 0, 10 * 10, -10},
		"in the future":           {forge.Input{Saw: -4, Span: 2, Fraction: 2047, Timeline: past}, 0, 1, -1},

		"an honest lead":                {forge.Input{Saw: -10, Lead: -768, Timeline: ahead}, 0, 4 * 4, -3},
		"a lead before the judged time": {forge.Input{Saw: -2, Lead: -768, Timeline: ahead}, 0, 2 * 2, -1},
		"a lead into an earlier life":   {forge.Input{Saw: -10, Lead: -768, Timeline: ahead}, -2, 1, -1},
	} {
		t.Run(name, func(t *testing.T) {
			g := &gallery{respawn: c.respawn}
			g.fire(t, c.shot)
			if math.Abs(g.x-c.x) > 1e-6 || g.stamp != c.stamp {
				t.Errorf("judged at x = %g with the stepped fields of tick %g, want %g and %g", g.x, g.stamp, c.x, c.stamp)
			}
		})
	}
}

func TestVerdictHasNoPoseThatWasBlendedWithAHiddenOne(t *testing.T) {
	blend := forge.Input{Saw: -18, Span: 12, Fraction: 1, Timeline: core.Interpolated}
	for name, c := range map[string]struct {
		shot   forge.Input
		hidden schema.Tick
		told   bool
	}{
		"at the earlier snapshot":   {forge.Input{Saw: -18, Span: 12, Fraction: 255, Timeline: core.Interpolated}, -18, false},
		"at the later snapshot":     {blend, -6, false},
		"after both":                {blend, -5, true},
		"at the start of the lead":  {forge.Input{Saw: -10, Lead: -700, Timeline: core.Predicted}, -4, false},
		"before the lead":           {forge.Input{Saw: -10, Lead: -700, Timeline: core.Predicted}, -5, true},
		"on the tick that it leads": {forge.Input{Saw: -10, Lead: 1, Timeline: core.Predicted}, 0, false},
	} {
		t.Run(name, func(t *testing.T) {
			open := new(gallery).fire(t, c.shot)
			fogged := (&gallery{hidden: func(tick schema.Tick) bool { return tick == c.hidden }}).fire(t, c.shot)
			if told := slices.Equal(open, fogged); told != c.told || len(fogged) > len(open) {
				t.Errorf("the verdict takes %d bytes, and %d with nothing hidden", len(fogged), len(open))
			}
		})
	}
}
