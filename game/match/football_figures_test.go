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
	minutes                float64   // in all
	minutesInPlay          float64   // without celebrations and countdowns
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
		a.Await("the first player to join", 5*time.Second, players[0].Live)
		const sample = 100 * time.Millisecond
		for range footballMatch / sample {
			a.Run(sample)
			round := a.Truth().Round
			if round.Phase != game.Celebrating && round.Hold == 0 && !round.Over {
				f.minutesInPlay += sample.Minutes()
			}
		}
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

// jumpRate is for each player, and each minute in which the ball was in play.
func (f *footballFigures) jumpRate() float64 {
	return float64(len(f.jumps)) / footballers / f.minutesInPlay
}

func (f *footballFigures) String() string {
	return fmt.Sprintf("in play for %.1f of %.0f minutes; %d corrections over 25 cm, or %.2f for each player and minute of play, "+
		"with a median of %.2f m and a 99th percentile of %.2f m; %d of %d seen kicks counted; %d goals",
		f.minutesInPlay, f.minutes, len(f.jumps), f.jumpRate(), f.jumpSize(0.5), f.jumpSize(0.99), f.confirmed, f.seen, f.goals)
}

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
			t.Log(&f)
			arenatest.Within(t, "ball corrections over 25 cm, for each player and minute of play", f.jumpRate(), 0, room*mostJumps)
			arenatest.Within(t, fmt.Sprintf("%% of %d seen kicks that counted", f.seen), arenatest.Percent(f.confirmed, f.seen), 100-room, 100)
			arenatest.Within(t, "seen kicks in a minute of play", float64(f.seen)/f.minutesInPlay, 15, 200)
			arenatest.Within(t, "goals in a minute of the match", float64(f.goals)/f.minutes, 3/room, 8)
			if over == "mobile" {
				arenatest.Within(t, "median of those corrections, in metres", f.jumpSize(0.5), 0, room*0.4)
				arenatest.Within(t, "their 99th percentile", f.jumpSize(0.99), 0, room*1.2)
			}
		})
	}
}

func TestEachTechniqueImprovesFootball(t *testing.T) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	play := func(name string, settings netcode.Settings) (jumps, kicks float64) {
		var f footballFigures
		for seed := range max(*seeds, 2) {
			f.playFootball(t, seed+1, settings, "mobile")
		}
		t.Logf("%s: %v", name, &f)
		return f.jumpRate(), arenatest.Percent(f.confirmed, f.seen)
	}
	jumps, kicks := play("all three", netcode.Settings{})
	got, _ := play("no wind-ups", netcode.Settings{NoWindUps: true})
	arenatest.Within(t, "corrections without wind-ups", got, jumps+5, 200)
	got, _ = play("no input delay", netcode.Settings{NoInputDelay: true})
	arenatest.Within(t, "corrections without input delay", got, jumps+2, 200)
	_, got = play("not judged as seen", netcode.Settings{NoSight: true})
	arenatest.Within(t, "% of kicks that counted, if not judged as seen", got, 0, min(kicks, 99)-0.1)
}
