package server_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/internal/walktest"
	"github.com/hindsight/hindsight/internal/yardtest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/forge"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

func inYard(t *testing.T, config netcode.ServerConfig, story func(*testing.T, *yardtest.Match)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) { story(t, yardtest.Host(t, 1, config)) })
}

func prop(m *yardtest.Match, i int) *schema.Entity {
	return m.Room.State().Find(yardtest.FirstProp + schema.ID(i))
}

func TestViewThatGrowsPastAPacketAndShrinksAgainClosesNobody(t *testing.T) {
	inYard(t, yardtest.Yard{Props: 150, Restless: 150}.Server(), func(t *testing.T, m *yardtest.Match) {
		players := []*nettest.Player{
			m.Start(netcode.ClientConfig{}, "wifi"),
			m.Start(netcode.ClientConfig{Settings: netcode.Settings{Reliable: true}}, "lan"),
		}
		m.Run(time.Second)
		for _, shown := range []int{10, 60, 78, 100, 150, 78, 10, 150, 0} {
			for i := range 150 {
				prop(m, i).Fields[yardtest.Hidden] = int32(min(max(i+1-shown, 0), 1))
			}
			m.Run(1500 * time.Millisecond)
			for _, p := range players {
				if got := len(p.View.Items) - len(players); got != shown || !p.Live() {
					t.Fatalf("with %d props in view, a player is shown %d and is %+v", shown, got, p.View.Status)
				}
			}
		}
	})
}

func TestEveryIDCanBeInViewOverAnyLink(t *testing.T) {
	props := int(schema.MaxID - yardtest.FirstProp + 1)
	inYard(t, yardtest.Yard{Props: props, Restless: 30}.Server(), func(_ *testing.T, m *yardtest.Match) {
		var players []*nettest.Player
		for _, over := range []string{"lan", "awful", "narrow,rate=64kbit", "wifi,mtu=576"} {
			players = append(players, m.Start(netcode.ClientConfig{}, over))
		}
		m.Await("every prop on every screen", 15*time.Second, func() bool {
			return !slices.ContainsFunc(players, func(p *nettest.Player) bool { return len(p.View.Items) != props+len(players) })
		})
	})
}

func TestLargeViewIsPredictedExactlyAndJudgedAsDrawn(t *testing.T) {
	inYard(t, yardtest.Yard{Props: 300, Restless: 100}.Server(), func(t *testing.T, m *yardtest.Match) {
		p := m.Start(netcode.ClientConfig{}, "rtt=100ms,jitter=10ms")
		p.Pilot = yardtest.Pilot(1)
		lossy := m.Start(netcode.ClientConfig{}, "rtt=60ms,loss=15%,reorder=5%")
		lossy.Pilot = yardtest.Pilot(2)
		m.Run(20 * time.Second)
		if p.View.Stats.Deferred < 200 || p.View.Stats.Corrections > 0 {
			t.Errorf("a player who bumps into props, with no input lost: %+v", p.View.Stats)
		}
		// A far prop that moves is drawn where it was reckoned to be, which is not where it was. The verdict must agree.
		var moving int
		for _, s := range m.Shots {
			seen, judged := s.Target()
			if s.Verdict.Refusal != "" || s.Verdict.Clamp != core.NotClamped || seen == nil || seen.Weight > 0 ||
				seen.ID != s.Seen.Hit {
				continue
			}
			if judged == nil || seen.At.Dist(judged.At) > 0.003 {
				t.Errorf("shot %d was drawn to hit %+v, and judged on %+v", s.Verdict.ID, seen, judged)
			} else if judged.At.Dist(judged.Now) > 0.1 {
				moving++
			}
		}
		if r := m.Report(); moving < 5 || len(r.Violations) > 0 {
			t.Errorf("%d shots hit a prop that had moved on; violations: %v", moving, r.Violations)
		}
	})
}

func TestRulesSetWhatIsSentFirstAndNothingStarves(t *testing.T) {
	const props, vital, urgent, idle = 400, 399, 398, 397 // all three are far from the player
	yard := yardtest.Yard{Props: props, Priority: func(_ schema.Seat, e *schema.Entity, nearness float64) float64 {
		return cmp.Or(map[schema.ID]float64{vital: math.Inf(1), urgent: 100, idle: 1e-9}[e.ID-yardtest.FirstProp], nearness)
	}}
	config := yard.Server()
	nettest.OnTick(&config, func(room *netcode.Room, _ []netcode.Event, _ []*netcode.Verdict) {
		for i := range props { // everything changes all the time, which no budget can follow
			room.State().Find(yardtest.FirstProp + schema.ID(i)).Fields[yardtest.Label] = int32(room.State().Tick)
		}
	})
	inYard(t, config, func(t *testing.T, m *yardtest.Match) {
		p := m.Start(netcode.ClientConfig{}, "lan")
		m.Run(3 * time.Second)
		const near, far = 28, 396
		var oldest [props]float64
		p.OnFrame = func(v *netcode.View) {
			for _, i := range []int{vital, urgent, idle, near, far} {
				oldest[i] = max(oldest[i], (v.Interpolated-v.Item(yardtest.FirstProp + schema.ID(i)).Values[yardtest.Label])/60)
			}
		}
		m.Run(20 * time.Second)
		t.Logf("seconds out of date: vital %.2f, urgent %.2f, near %.2f, far %.2f, idle %.2f",
			oldest[vital], oldest[urgent], oldest[near], oldest[far], oldest[idle])
		if oldest[vital] > 0.1 || oldest[urgent] > 0.1 || oldest[near] > oldest[far]/2 || oldest[idle] < 2*oldest[far] ||
			oldest[idle] > 12 {
			t.Error("want the first two current, the near before the far, and the idle one last but not never")
		}
	})
}

func TestChangeToAFarPropArrivesThroughLossAndAnOutage(t *testing.T) {
	inYard(t, yardtest.Yard{Props: 300}.Server(), func(_ *testing.T, m *yardtest.Match) {
		p := m.Start(netcode.ClientConfig{Tokens: nettest.Tokens{}}, "awful,reorder=10%,dup=5%")
		for round, outage := range []time.Duration{0, 0, 500 * time.Millisecond, 2 * time.Second, 7 * time.Second} {
			m.Await("every label", 6*time.Second, func() bool { return p.Live() && m.Mistaken(p) == 0 })
			for i := range 300 {
				prop(m, i).Fields[yardtest.Label] = int32(1 + round)
			}
			p.Link.SetUnplugged(outage > 0)
			m.Run(outage)
			p.Link.SetUnplugged(false)
		}
		m.Await("every label", 6*time.Second, func() bool { return m.Mistaken(p) == 0 })
	})
}

func TestFarPropVanishesWithTheFirstSnapshotAfterItIsHidden(t *testing.T) {
	inYard(t, yardtest.Yard{Props: 300, Restless: 300}.Server(), func(_ *testing.T, m *yardtest.Match) {
		p := m.Start(netcode.ClientConfig{}, "lan")
		m.Run(2 * time.Second)
		id := prop(m, 299).ID
		for hidden := range 4 {
			prop(m, 299).Fields[yardtest.Hidden] = int32(1 - hidden%2)
			m.Await("the screen to follow", 200*time.Millisecond, func() bool { return p.View.Item(id) != nil == (hidden%2 == 1) })
			m.Run(time.Second) // the audit fails the test if an update of it comes meanwhile
		}
	})
}

func TestSnapshotsFindTheirWayThroughAnyMTU(t *testing.T) {
	inYard(t, yardtest.Yard{Props: 120, Restless: 120}.Server(), func(t *testing.T, m *yardtest.Match) {
		var players []*nettest.Player
		for mtu := 846; mtu < 896; mtu += 5 { // around the size that the budget gives them
			players = append(players, m.Start(netcode.ClientConfig{}, fmt.Sprint("rtt=30ms,mtu=", mtu)))
		}
		m.Run(10 * time.Second)
		for _, p := range players {
			if s := p.View.Stats; s.Snapshots < 200 || s.Resumes > 0 {
				t.Errorf("with an MTU of %d: %+v", p.Link.Config().MTU, s)
			}
		}
	})
}

func TestTransferComesThoughAnUploadHoldsUpTheAcks(t *testing.T) {
	inYard(t, yardtest.Yard{Props: 20, Restless: 20}.Server(), func(t *testing.T, m *yardtest.Match) {
		p := m.Start(netcode.ClientConfig{}, "rtt=20ms,rate=2mbit,queue=200ms")
		m.Run(3 * time.Second)
		for range 40 {
			p.Send(make([]byte, 972))
		}
		m.Each = func() {
			if time.Now().UnixMilli()%4 == 0 {
				p.Send(make([]byte, 972))
			}
		}
		m.Run(4 * time.Second)
		m.Room.Send(p.View.Status.Seat, netcode.Transfer{Data: make([]byte, 200_000)})
		m.Await("the parcel", 5*time.Second, func() bool {
			got, _ := p.Client.Collect(0)
			return len(got.Data) == 200_000
		})
		if rtt := p.View.Stats.RTT; rtt < 150*time.Millisecond {
			t.Errorf("the upload made the round trip only %v", rtt)
		}
	})
}

// A liar acknowledges nothing, and throttles its link, so that it is sent as little as can be of what is far away.
func TestLiarGainsNeitherAnOldTargetNorAWayThroughCover(t *testing.T) {
	const props, stay = 600, 2 * 60 // ticks for which the victim stands in each place
	config, place := yardtest.Yard{Props: props, Restless: 100}.Server(), func(tick float64) netcode.Point {
		return netcode.Point{X: 30 + 8*float64(int(tick)/stay%2), Y: 2}
	}
	judged := 0
	nettest.OnTick(&config, func(room *netcode.Room, _ []netcode.Event, verdicts []*netcode.Verdict) {
		if victim := room.State().Find(1); victim != nil && room.State().Tick%stay == 0 {
			life := victim.Life
			rigid.Place(victim, physics.Vec(place(float64(room.State().Tick))))
			victim.Life = life
		}
		for _, v := range verdicts {
			if v.Refusal != "" || v.Clamp != core.NotClamped {
				continue
			}
			items := room.Rewind(v)
			judged++
			if len(items) != props+2 {
				t.Errorf("shot %d was judged among %d bodies", v.ID, len(items))
			}
			if at := items[0].At(); v.Judged > stay+30 && min(at.Dist(place(v.Judged)), at.Dist(place(v.Judged-26))) > 1 {
				t.Errorf("shot %d, judged on tick %.0f, had the victim at %v", v.ID, v.Judged, at)
			}
		}
	})
	inYard(t, config, func(t *testing.T, m *yardtest.Match) {
		m.Start(netcode.ClientConfig{Thin: true}, "lan")
		m.Run(time.Second)
		liar := forge.Lie(m.World, "Liar", link.Config{RTT: 40 * time.Millisecond, Rate: 48_000, Queue: 2 * time.Second})
		for range 24 {
			seen := liar.Tick
			m.Await("a snapshot", 5*time.Second, func() bool { return liar.Tick != seen })
			liar.Inputs(forge.Input{Tick: m.Room.State().Tick + 4, Input: schema.Input{2: 1}, Saw: liar.Tick})
			m.Run(530 * time.Millisecond)
		}
		if judged < 15 {
			t.Errorf("only %d shots were judged", judged)
		}
	})
}

func TestOwnEntityStaysCurrentAmongHundredsOfAbstractOnes(t *testing.T) {
	const purse = schema.MaxID
	config := walktest.Server()
	config.Game.Schema.Kinds = append(config.Game.Schema.Kinds, schema.Kind{
		Name: "card", Fields: slices.Repeat([]schema.Field{{Name: "n", Max: 1 << 30}}, 8),
	})
	nettest.OnTick(&config, func(room *netcode.Room, _ []netcode.Event, _ []*netcode.Verdict) {
		state := room.State()
		for id := schema.ID(400); id <= purse; id++ {
			state.Put(schema.Entity{ID: id, Kind: 1, Owner: schema.Seat(id / purse)}).Fields[0] = int32(state.Tick)
		}
	})
	inYard(t, config, func(t *testing.T, m *yardtest.Match) {
		p := m.Start(netcode.ClientConfig{}, "lan")
		m.Run(2 * time.Second)
		p.OnFrame = func(v *netcode.View) {
			if truth := p.Client.Capture().Truth; truth.Find(purse) == nil || v.Stats.Deferred < 500 {
				t.Fatalf("with %d deferred, the player's own entity is not current", v.Stats.Deferred)
			}
		}
		m.Run(time.Second)
	})
}
