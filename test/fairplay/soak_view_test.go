package fairplay

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/internal/yardtest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
)

// TestSoakOfLargeViews takes every fourth seed of the soak, since hundreds of bodies are slow to step.
func TestSoakOfLargeViews(t *testing.T) {
	t.Parallel()
	first, last := soakRange()
	for seed := first; seed <= last; seed += 4 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			synctest.Test(t, func(t *testing.T) { soakYard(t, seed) })
		})
	}
}

func soakYard(t *testing.T, seed uint64) {
	dice := rand.New(rand.NewPCG(seed, 0))
	props := 60 + dice.IntN(240)
	config := yardtest.Yard{Props: props, Restless: dice.IntN(props / 2)}.Server()
	config.SnapshotRate = []int{60, 30, 20}[dice.IntN(3)]
	m := yardtest.Host(t, seed, config)
	links := append([]string{"lan", "mobile,reorder=3%", "awful,dup=2%"}, cappedLinks...)
	var players []*nettest.Player
	for i := range 3 {
		client := netcode.ClientConfig{
			Name:     fmt.Sprint("bot ", i),
			Tokens:   nettest.Tokens{},
			Settings: netcode.Settings{Reliable: dice.IntN(6) == 0},
		}
		p := m.Start(client, links[dice.IntN(len(links))])
		m.Await("a player to join", 10*time.Second, p.Live)
		var join joiner
		process := p.Client
		p.OnFrame = func(v *netcode.View) {
			if p.Client != process {
				process = p.Client
				join = joiner{}
			}
			if join.givenUp(v) {
				p.Relaunch()
			}
		}
		p.Pilot = yardtest.Pilot(dice.Uint64())
		players = append(players, p)
	}

	for end := time.Now().Add(soakTrouble); time.Now().Before(end); {
		shown := dice.IntN(2 * props) // so that views cross the size of a packet, in both directions
		for i := range props {
			f := &m.Room.State().Find(yardtest.FirstProp + schema.ID(i)).Fields
			f[yardtest.Hidden], f[yardtest.Label] = int32(min(dice.IntN(props)/(shown+1), 1)), dice.Int32N(3)
		}
		p, length := players[dice.IntN(len(players))], between(dice, 50*ms, 4*time.Second)
		mend := disturb(p, dice, length)
		if mend == nil {
			p.Crash()
			mend = p.Relaunch
		}
		m.Run(length)
		mend()
	}

	for _, p := range players {
		p.Pilot, p.Input = nil, schema.Input{}
	}
	unfinished := func() string {
		for _, p := range players {
			unjudged := slices.IndexFunc(p.View.Shots, func(s netcode.Shot) bool { return s.Verdict == nil })
			if wrong := m.Mistaken(p); !p.Live() || wrong > 0 || unjudged >= 0 {
				return fmt.Sprintf("over %v: %d props are wrong, shot %d has no verdict, %+v, %+v",
					new(p.Link.Config()), wrong, unjudged, p.View.Status, p.View.Stats)
			}
		}
		return ""
	}
	for waited := time.Duration(0); unfinished() != ""; waited += 100 * ms {
		m.Run(100 * ms)
		if waited > 20*time.Second {
			t.Fatal(unfinished())
		}
	}
	equal(t, "unexplained corrections", m.Report().Corrections.ByCause.Unexplained, 0)
}
