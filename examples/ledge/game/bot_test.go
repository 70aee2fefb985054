package game

import (
	"math"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// depthInTowers returns how far a fighter at a place is inside the floor or a tower's side.
func depthInTowers(at netcode.Point) (depth float64) {
	for _, tower := range Towers {
		fromTop := tower.Top - (at.Y - FighterHeight/2)
		fromSide := min(at.X-tower.Left, tower.Right-at.X) + FighterWidth/2
		depth = max(depth, min(fromTop, fromSide))
	}
	return depth
}

func TestBotsBrawlOnAMobileLinkAndTheSwingsThatTheySawCount(t *testing.T) {
	const length = 30 * time.Second
	seeds := 2
	if os.Getenv("HINDSIGHT_LONG") != "" {
		seeds = 20
	}
	var seen, counted, lapsed, falls int
	deepest := 0.0
	for seed := range uint64(seeds) {
		play(t, setting{seed: seed, players: 4, link: "mobile"}, func(b *bout) {
			for i, p := range b.players {
				p.Pilot = Definition().Pilot(4*seed + uint64(i))
				p.OnFrame = func(view *netcode.View) {
					for it := range Fighters.Drawn(view.Items) {
						deepest = max(deepest, depthInTowers(it.At()))
					}
				}
			}
			b.Run(length)
			shots := b.report(length).Shots
			seen += shots.SeenHits
			counted += shots.Confirmed
			lapsed += shots.Lapsed
			falls += count(Falls, b.events)
		})
	}
	share := float64(counted) / float64(seen)
	t.Logf("%d of %d seen hits counted: %.1f%%, or %.1f%% with the %d lapsed; %d falls; drawn at most %.1f cm into the floor",
		counted, seen, 100*share, 100*float64(counted)/float64(seen+lapsed), lapsed, falls, 100*deepest)
	if share < 0.95 {
		t.Errorf("%.1f%% of the seen hits counted, want 95%%", 100*share)
	}
	if seen < 15*seeds || falls < seeds {
		t.Errorf("got %d hits and %d falls, want at least %d and %d", seen, falls, 15*seeds, seeds)
	}
	if deepest > 0.02 {
		t.Errorf("a fighter was drawn %.1f cm into the floor, want at most 2", 100*deepest)
	}
}

func TestBotsUseTheWholeStageAndSeldomSlip(t *testing.T) {
	if os.Getenv("HINDSIGHT_LONG") == "" {
		t.Skip("set HINDSIGHT_LONG=1 to play three minutes")
	}
	play(t, setting{seed: 1, players: 1, bots: 3, link: "lan"}, func(b *bout) {
		b.players[0].Pilot = Definition().Pilot(0)
		did := map[string]bool{}
		note := func(what string, now bool) { did[what] = did[what] || now }
		offStage := map[schema.Seat]bool{}
		b.players[0].OnFrame = func(*netcode.View) {
			for e, f := range Fighters.All(b.state) {
				feet := f.Feet()
				note("score three points", f.Score >= 3)
				note("ride the lift", f.Standing() && feet.X > nest.Right+1 && feet.Y > 6)
				note("stand on a platform", f.Standing() && math.Abs(feet.Y-2.8) < 0.05 && f.Shield == 0)
				note("swing on a rope", b.state.Find(Grips.ID(e.Owner)) != nil && f.Velocity().Len() > 5)
				note("recover", offStage[e.Owner] && f.Standing() && feet.X > Towers[0].Left)
				offStage[e.Owner] = feet.X < -13 || offStage[e.Owner] && f.Shield == 0
			}
		}
		b.Run(3 * time.Minute)
		for what, done := range did {
			if !done {
				b.t.Errorf("no bot was seen to %s", what)
			}
		}
		slips, falls := 0, count(Falls, b.events)
		for _, fall := range Falls.All(b.events) {
			if fall.Scorer == 0 {
				slips++
			}
		}
		b.t.Logf("%d swings, %d blows, %d falls of which %d slips, %d hearts, round %d",
			count(Swings, b.events), count(Blows, b.events), falls, slips, count(Mends, b.events), b.round().Number)
		b.between("the share of falls that are slips", float64(slips)/float64(falls), 0, 0.25)
	})
}

// sharpPilot gets about as a bot does, and swings a fifth of a second after a foe has come in reach, as a person can.
func sharpPilot(seed uint64) func(*netcode.Client, *netcode.View) schema.Input {
	const reaction = TickRate / 5
	b := &bot{dice: rand.New(rand.NewPCG(seed, 1))}
	return func(_ *netcode.Client, view *netcode.View) schema.Input {
		b.windUp = min(b.windUp, reaction)
		b.nextLook = min(b.nextLook, 3)
		return Def.Pack(b.play(view))
	}
}

func TestAQuickerPlayerBeatsABot(t *testing.T) {
	seeds := 1
	if os.Getenv("HINDSIGHT_LONG") != "" {
		seeds = 20
	}
	for seed := range uint64(seeds) {
		play(t, setting{seed: seed, players: 1, bots: 1, link: "lan"}, func(b *bout) {
			p := b.players[0]
			p.Pilot = sharpPilot(seed)
			b.Await("the result", 3*time.Minute, func() bool { return b.round().Over.On() })
			var scores []int32
			for _, f := range Fighters.All(b.state) {
				scores = append(scores, f.Score)
			}
			b.t.Logf("seat %d is the player's, and the scores are %v", seatOf(p), scores)
			if b.round().Winner.Seat() != seatOf(p) {
				b.t.Errorf("seed %d: seat %d won, want the player", seed, b.round().Winner)
			}
		})
	}
}

func TestBotsLeaveANewcomerAloneUntilTheyMove(t *testing.T) {
	seeds := 1
	if os.Getenv("HINDSIGHT_LONG") != "" {
		seeds = 20
	}
	for seed := range uint64(seeds) {
		play(t, setting{seed: seed, players: 1, bots: 3, link: "lan"}, func(b *bout) {
			p := b.players[0]
			p.Input = Def.Pack(Input{LetGo: true}) // as with no key down
			isHurt := func() bool { return b.fighter(p).Damage > 0 }
			if b.Until(15*time.Second, isHurt) || count(Blows, b.events) == 0 {
				b.t.Errorf("seed %d: the newcomer has %d%% after %d blows, want the bots to fight only each other",
					seed, b.fighter(p).Damage, count(Blows, b.events))
			}
			b.hold(p, Input{Jump: true}, 100*ms)
			b.Await("a blow on the player", time.Minute, isHurt)
		})
	}
}
