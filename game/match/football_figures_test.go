package match_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
)

const (
	footballers   = 6
	footballMatch = time.Minute
)

// footballFigures sums up some matches of three a side.
type footballFigures struct {
	minutes                float64
	jumps                  []float64 // the sizes of the ball's corrections over 25 cm
	seen, confirmed, goals int
}

// playFootball has six bots play on Stadium through real clients, and adds the match to the figures.
func (f *footballFigures) playFootball(t *testing.T, seed uint64, settings netcode.Settings, over string) {
	t.Helper()
	setup := arenatest.Setup{Seed: seed, Rotation: arenatest.Stages(t, game.Football)[:1]}
	nettest.OnTick(&setup.Server, func(_ *netcode.Room, events []netcode.Event, _ []*netcode.Verdict) {
		for _, e := range events {
			if e.Kind == game.EventGoal {
				f.goals++
			}
		}
	})
	arenatest.Play(t, setup, func(t *testing.T, a *arena) {
		players := a.Pilots(footballers, netcode.ClientConfig{Settings: settings}, over)
		a.Run(footballMatch)
		before := len(f.jumps)
		for _, p := range players {
			for _, c := range p.PropCorrections {
				if c.Size() > 0.25 {
					f.jumps = append(f.jumps, c.Size())
				}
			}
		}
		r := a.Report()
		if got, want := r.PropCorrections.Over25cm, len(f.jumps)-before; got != want {
			t.Errorf("seed %d: the report has %d corrections over 25 cm, want %d", seed, got, want)
		}
		for _, violation := range r.Violations {
			t.Errorf("seed %d: %s", seed, violation)
		}
		f.minutes += footballMatch.Minutes()
		f.seen += r.Shots.SeenKicks
		f.confirmed += r.Shots.KicksConfirmed
	})
}

func (f *footballFigures) jumpRate() float64 { return float64(len(f.jumps)) / footballers / f.minutes }

// jumpSize returns a quantile of the sizes, or zero if there are none.
func (f *footballFigures) jumpSize(q float64) float64 {
	if len(f.jumps) == 0 {
		return 0
	}
	slices.Sort(f.jumps)
	return f.jumps[int(q*float64(len(f.jumps)-1)+0.5)]
}

func TestThreeASideMeetsTheFigures(t *testing.T) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	// A few matches are too few for the stated figures, and get this much room.
	matches, room := *seeds, 1.0
	if matches < 20 {
		matches, room = max(matches, 3), 1.5
	}
	for over, mostJumps := range map[string]float64{"rtt=30ms": 1, "rtt=80ms": 2, "mobile": 6} {
		t.Run(over, func(t *testing.T) {
			t.Parallel()
			var f footballFigures
			for seed := range matches {
				f.playFootball(t, seed+1, netcode.Settings{}, over)
			}
			arenatest.Within(t, "ball corrections over 25 cm, for each player and minute", f.jumpRate(), 0, room*mostJumps)
			arenatest.Within(t, fmt.Sprintf("%% of %d seen kicks that counted", f.seen), arenatest.Percent(f.confirmed, f.seen), 100-room, 100)
			arenatest.Within(t, "seen kicks a minute", float64(f.seen)/f.minutes, 15, 200)
			arenatest.Within(t, "goals a minute", float64(f.goals)/f.minutes, 3/room, 8)
			if over == "mobile" {
				arenatest.Within(t, "median of those corrections, in metres", f.jumpSize(0.5), 0, room*0.4)
				arenatest.Within(t, "their 99th percentile", f.jumpSize(0.99), 0, room*1.2)
			}
		})
	}
}

func TestWithoutTheTechniquesTheBallJumpsAndKicksAreLost(t *testing.T) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	var f footballFigures
	for seed := range *seeds {
		f.playFootball(t, seed+1, netcode.Settings{NoWindUps: true, NoSight: true, NoInputDelay: true}, "mobile")
	}
	arenatest.Within(t, "ball corrections over 25 cm, for each player and minute", f.jumpRate(), 20, 200)
	arenatest.Within(t, "their median, in metres", f.jumpSize(0.5), 0.8, 4)
	t.Logf("%.1f%% of %d seen kicks counted", arenatest.Percent(f.confirmed, f.seen), f.seen)
}
