package fairplay

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
)

var (
	soakSeeds = flag.Uint64("soak.seeds", 0, "how many seeds the soak runs; by default 3, and 50 in a long run")
	soakFirst = flag.Uint64("soak.first", 1, "the first of those seeds")
	soakSeed  = flag.Uint64("soak.seed", 0, "run the soak with this seed alone")
)

const (
	soakTrouble = 20 * time.Second
	soakEvening = 45 * time.Second // long enough for a round, a vote and the next round
	soakCalm    = 6 * time.Second
)

// cappedLinks have little room, behind queues that are deep or that overflow.
var cappedLinks = []string{
	"narrow", "narrow,rate=64kbit", "narrow,queue=100ms,loss=3%,burst=6", "mobile,rate=256kbit,queue=5s,mtu=1000",
}

// pit is small, so that bots meet, kill and trade within a short run. A weapon lies by each spawn.
var pit = arenatest.Map(22, 16,
	arenatest.Object{Class: "wall", X: 11, Y: 8, W: 1, H: 7},
	arenatest.Object{Class: "spawn", X: 20, Y: 2}, arenatest.Object{Class: "spawn", X: 2, Y: 14},
	arenatest.Object{Class: "spawn", X: 20, Y: 14}, arenatest.Object{Class: "crate", X: 6, Y: 8},
	arenatest.Object{Class: "ball", X: 16, Y: 8}, arenatest.Object{Class: "ammo", X: 11, Y: 2},
	arenatest.Object{Class: "weapon", X: 3, Y: 3}, arenatest.Object{Class: "weapon", X: 19, Y: 3},
	arenatest.Object{Class: "weapon", X: 3, Y: 13}, arenatest.Object{Class: "weapon", X: 19, Y: 13},
)

// soakRange returns the first and the last seed that the flags ask for.
func soakRange() (first, last uint64) {
	if *soakSeed != 0 {
		return *soakSeed, *soakSeed
	}
	seeds := cmp.Or(*soakSeeds, testlength.Choose[uint64](3, 50))
	return *soakFirst, *soakFirst + seeds - 1
}

func TestSoak(t *testing.T) {
	t.Parallel()
	first, last := soakRange()
	var requests, pulls, resumes, crashes, orders, results, votes atomic.Int64
	var uses [game.MaxWeapons]atomic.Int64 // by people, in the order of everyWeapon
	var flags flagDeeds
	t.Cleanup(func() {
		takes, drops, returns, captures := flags.takes.Load(), flags.drops.Load(), flags.returns.Load(), flags.captures.Load()
		t.Logf("%d flags taken, %d dropped, %d returned, %d captured", takes, drops, returns, captures)
		if last-first >= 19 && min(takes, drops, returns, captures) == 0 {
			t.Error("the soak has left something undone that can happen to a flag")
		}
		for i, weapon := range everyWeapon {
			used := uses[i].Load()
			t.Logf("%d uses of the %v", used, weapon)
			if last-first >= 9 && used == 0 {
				t.Errorf("the soak has left the %v unused", weapon)
			}
		}
		t.Logf("%d requests, %d trigger pulls, %d resumes", requests.Load(), pulls.Load(), resumes.Load())
		t.Logf("%d crashes, %d orders, %d results, %d votes played", crashes.Load(), orders.Load(), results.Load(), votes.Load())
		if last-first >= 9 && min(requests.Load(), pulls.Load(), resumes.Load(), crashes.Load(), orders.Load(), results.Load()) == 0 {
			t.Error("the soak is too tame to show anything")
		}
	})
	for seed := first; seed <= last; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Cleanup(func() {
				if t.Failed() {
					t.Logf("reproduce with: go test ./test/fairplay -run TestSoak -soak.seed %d", seed)
				}
			})
			dice := rand.New(rand.NewPCG(seed, 0))
			s, books := soakSetup(t, seed, dice), newLedger(t)
			s.Server.Hooks.Moved = books.countVotes
			nettest.OnTick(&s.Server, books.ticked)
			nettest.OnTick(&s.Server, flags.count)
			play(t, s, func(t *testing.T, a *arena) {
				books.t, books.a = t, a
				host := newUnluckyHost(t, a, books, dice, s.Rotation != nil)
				for _, v := range soak(t, a, host, dice) {
					requests.Add(int64(len(v.settled)))
					pulls.Add(int64(len(v.judged)))
					v.countUses(&uses)
					resumes.Add(v.Client.Stats().Resumes)
				}
				crashes.Add(int64(host.crashes))
				orders.Add(int64(host.orders))
				results.Add(int64(len(books.told)))
				votes.Add(int64(books.votesPlayed))
			})
			if s.Record != "" {
				books.checkRecordings(s.Record)
			}
		})
	}
}

func between(dice *rand.Rand, lo, hi time.Duration) time.Duration {
	return (lo + time.Duration(dice.Int64N(int64(hi-lo)))).Truncate(ms)
}

func soakSetup(t *testing.T, seed uint64, dice *rand.Rand) setup {
	s := setup{Seed: seed, Map: pit, Fog: true, Bots: 5, Round: between(dice, 6*time.Second, 30*time.Second)}
	s.Server.MaxSpectators, s.Server.SpectatorDelay = match.UsualSpectators, time.Duration(dice.IntN(3))*time.Second
	if seed%2 == 0 { // an evening of every mode, which begins with each in turn
		count := uint64(len(game.Modes()))
		modes := slices.Repeat(game.Modes(), 2)[seed/2%count:][:count]
		s.Rotation, s.Round = arenatest.Stages(t, modes...), between(dice, 5*time.Second, 12*time.Second)
	}
	if seed%4 == 3 {
		s.Mode = game.CaptureTheFlag
		s.Map = flagPit
	}
	s.Server.Checkpoints = t.TempDir()
	if seed%4 == 0 {
		s.Record = t.TempDir()
	}
	s.Server.SnapshotRate = []int{60, 60, 30, 20}[dice.IntN(4)]
	s.Server.Timeout = between(dice, 2*time.Second, 5*time.Second)
	for range dice.IntN(3) {
		s.Server.Hitches = append(s.Server.Hitches, link.Outage{
			Start: between(dice, 0, soakTrouble-3*time.Second), Length: between(dice, 50*ms, 2500*ms),
		})
	}
	return s
}

// victim is a bot behind a real client, with what became of everything that its present process has asked for.
type victim struct {
	*player
	seat      schema.Seat
	joiner    joiner
	settled   map[uint64]bool
	judged    map[schema.Tick]bool
	lostUntil schema.Tick // pulls up to here may have no verdict
	mend      func()      // ends the present trouble
	until     time.Time

	books     *ledger
	confirmed uint64 // the last of its seat's requests that it was told had been done
	results   map[int]bool
	heard     map[string]bool
	forgiven  int // an earlier process may have had the results up to this round's
}

func newVictim(t *testing.T, p *player, books *ledger) *victim {
	v := &victim{
		player:  p,
		books:   books,
		settled: map[uint64]bool{},
		judged:  map[schema.Tick]bool{},
		results: map[int]bool{},
		heard:   map[string]bool{},
	}
	v.Watch = func() { v.observe(t) }
	return v
}

func soak(t *testing.T, a *arena, host *unluckyHost, dice *rand.Rand) (victims []*victim) {
	links := []string{"lan", "wifi,dup=5%", "rtt=100ms,jitter=20ms,reorder=10%,dup=10%", "mobile,reorder=3%", "awful,dup=2%"}
	links = append(links, cappedLinks...)
	for i := range 3 {
		config := netcode.ClientConfig{
			Name:     fmt.Sprint("bot ", i),
			Tokens:   nettest.Tokens{},
			Settings: netcode.Settings{Reliable: dice.IntN(6) == 0},
		}
		v := newVictim(t, a.Start(config, links[dice.IntN(len(links))]), host.books)
		v.Pilot = restless(dice.Uint64(), &v.Scene)
		v.until = time.Now().Add(between(dice, 0, 4*time.Second))
		victims = append(victims, v)
	}
	watcher := newVictim(t, a.Start(netcode.ClientConfig{Spectate: true}, links[dice.IntN(len(links))]), host.books)
	victims = append(victims, watcher)
	for end := time.Now().Add(host.lasts); time.Now().Before(end); a.Run(10 * ms) {
		host.act(victims)
		for _, v := range victims {
			switch {
			case time.Now().Before(v.until):
			case v.mend != nil:
				v.mend()
				v.mend, v.until = nil, time.Now().Add(between(dice, 100*ms, 5*time.Second))
			default:
				v.trouble(dice, time.Until(end))
			}
		}
	}
	for _, v := range victims {
		v.Pilot = nil
		v.Input = schema.Input{}
		if v.mend != nil {
			v.mend()
		}
		v.Link.Configure(arenatest.Link(t, ordinary))
	}
	a.Run(3 * time.Second) // a client that is about to notice its last trouble does so by now
	a.Until(soakCalm, func() bool {
		return !slices.ContainsFunc(victims, func(v *victim) bool { return v.unfinished() != "" })
	})

	for _, v := range victims {
		if what := v.unfinished(); what != "" {
			t.Errorf("seat %d: %s", v.seat, what)
		}
		for _, c := range v.Corrections {
			if c.Cause == core.CauseUnexplained {
				t.Errorf("seat %d: unexplained correction %+v", v.seat, c)
			}
		}
		for _, e := range v.Events {
			if e.Kind == game.EventChat && e.Among != 0 && (v == watcher || !e.Among.Has(v.seat)) {
				t.Errorf("seat %d has overheard %+v", v.seat, e)
			}
		}
		if v != watcher {
			a.Await("a player to see the coins that they have", time.Second, func() bool {
				return v.Scene.Score(v.seat).Coins == a.Coins(v.seat)
			})
		}
	}
	got := len(slices.DeleteFunc(a.Room.Players(), func(p netcode.Player) bool {
		return p.Bot
	}))
	equal(t, "people in the room", got, len(victims)-1)
	host.books.close(len(victims) - 1)
	return victims
}

// joiner follows the first join of a player's present process.
type joiner struct{ joined bool }

// givenUp reports whether the join has ended in one of the ways that docs/links.md gives for a link in trouble. A
// person would then try again. A client that has played has no such excuse.
func (j *joiner) givenUp(view *netcode.View) bool {
	j.joined = j.joined || view.Status.Phase == netcode.Live
	err := view.Status.Err
	gaveUp := errors.Is(err, netcode.ErrUnreachable) || errors.Is(err, netcode.ErrTooSlow) || errors.Is(err, netcode.ErrTimeout)
	return gaveUp && !j.joined
}

func (v *victim) observe(t *testing.T) {
	if v.joiner.givenUp(v.View) {
		v.relaunch()
	}
	if seat := v.View.Status.Seat; seat != 0 && seat != v.seat {
		if v.seat != 0 {
			t.Errorf("seat %d came back as seat %d", v.seat, seat)
		}
		v.seat = seat
	}
	v.books.shown(v)
	for _, ticket := range v.View.Tickets {
		v.settled[ticket.ID] = ticket.Settled
		if ticket.Settled && ticket.Refusal == "" {
			v.confirmed = max(v.confirmed, ticket.ID)
		}
		if ticket.Refusal == core.RefusedOutOfTurn || ticket.Refusal == core.RefusedTooOld {
			t.Fatalf("seat %d: an honest request was refused as %s", v.seat, ticket.Refusal)
		}
	}
	for i := range v.View.Shots {
		if s := &v.View.Shots[i]; s.Own && s.Tick > v.lostUntil && (s.Verdict == nil || s.Verdict.AnswersPull()) {
			v.judged[s.Tick] = s.Verdict != nil
		}
	}
}

func (v *victim) trouble(dice *rand.Rand, most time.Duration) {
	length := min(between(dice, 50*ms, []time.Duration{1500 * ms, 6 * time.Second}[dice.IntN(2)]), most)
	v.until = time.Now().Add(length)
	v.mend = disturb(v.Player, dice, length)
	if v.mend != nil {
		return
	}
	v.Crash()
	v.forgiven = v.books.lastEnded()
	v.mend = v.relaunch
}

var everyWeapon = slices.Concat(game.Weapons(), game.PickupWeapons())

// countUses adds the player's trigger pulls that fired something.
func (v *victim) countUses(uses *[game.MaxWeapons]atomic.Int64) {
	for _, shot := range v.Shots {
		if shot.Own && shot.Verdict.AnswersPull() && shot.Verdict.Refusal == "" {
			uses[slices.Index(everyWeapon, game.WeaponJudged(shot.Verdict))].Add(1)
		}
	}
}

// relaunch starts a new process, which knows nothing of what the last one had asked for or been told.
func (v *victim) relaunch() {
	maps.DeleteFunc(v.settled, func(_ uint64, settled bool) bool { return !settled })
	maps.DeleteFunc(v.judged, func(_ schema.Tick, judged bool) bool { return !judged })
	clear(v.results)
	clear(v.heard)
	v.joiner = joiner{}
	v.Relaunch()
}

// disturb starts some trouble, and returns what ends it. If that is nil, the trouble is for the caller to choose.
func disturb(p *nettest.Player, dice *rand.Rand, length time.Duration) (mend func()) {
	before := p.Link.Config()
	changed := before
	switch kind := dice.IntN(10); kind {
	case 0:
		p.Link.SetUnplugged(true)
	case 1, 2:
		p.Tap = func(dir link.Direction, _ []byte) bool { return (dir == link.Up) == (kind == 1) }
	case 3:
		p.ChangeAddress()
	case 4:
		p.Stall(length)
	case 5:
		p.Freeze(length)
	case 6: // the link shrinks, perhaps to less than play needs
		changed.Rate, changed.Queue = 16_000+dice.Int64N(112_000), between(dice, 50*ms, 3*time.Second)
	case 7:
		changed.Loss, changed.Burst = 0.3, 12
	case 8: // another program's burst fills the queue, in packets that the client discards
		changed.Rate, changed.Queue = cmp.Or(before.Rate, 256_000), 2*time.Second
		p.Link.Configure(changed)
		for range dice.IntN(50) {
			p.Link.Send(time.Now(), link.Down, link.Packet{Data: make([]byte, 900)})
		}
	default:
		return nil
	}
	p.Link.Configure(changed)
	return func() {
		p.Tap = nil
		p.Link.SetUnplugged(false)
		p.Link.Configure(before)
	}
}

// unfinished names something that the player is still waiting for.
func (v *victim) unfinished() string {
	if !v.Live() {
		return fmt.Sprintf("not live: %+v", v.View.Status)
	}
	for id, settled := range v.settled {
		if !settled {
			return fmt.Sprintf("request %d has no outcome", id)
		}
	}
	if round := v.books.owedResult(v); round != 0 {
		return fmt.Sprintf("the result of round %d has not come", round)
	}
	for tick, judged := range v.judged {
		if !judged {
			return fmt.Sprintf("the trigger pull of tick %d has no verdict", tick)
		}
	}
	return ""
}

// restless is a bot that also asks for things and pulls the trigger at random, so that trouble meets some in flight.
func restless(seed uint64, scene *game.Scene) func(*netcode.Client, *netcode.View) schema.Input {
	pilot, dice := match.Pilot(seed), rand.New(rand.NewPCG(seed, 1))
	return func(c *netcode.Client, view *netcode.View) schema.Input {
		if dice.IntN(30) == 0 {
			_, _ = c.Request(arenatest.Request([]uint8{game.RequestBuy, game.RequestGive}[dice.IntN(2)], dice.Int32N(8))) // refused while not live
		}
		if dice.IntN(90) == 0 {
			line := fmt.Sprint(dice.Uint32(), strings.Repeat("é", dice.IntN(game.MaxChat-10))) // no two are alike
			requests := []netcode.Request{
				game.Chat{Text: line}.Request(), game.Chat{Text: line, ToTeam: true}.Request(),
				game.Vote(dice.IntN(4)), game.ChooseSide(game.Team(dice.IntN(3))),
			}
			_, _ = c.Request(requests[dice.IntN(len(requests))])
		}
		in := pilot(c, view)
		var weapon *game.Weapon
		switch me := scene.Me(); {
		case dice.IntN(120) == 0:
			weapon = everyWeapon[dice.IntN(len(everyWeapon))] // whether or not it is in hand
		case me != nil && me.Held != nil && dice.IntN(60) == 0:
			weapon = me.Held
		default:
			return in
		}
		return game.Input{Use: weapon, Target: at(22*dice.Float64(), 16*dice.Float64())}.Pack()
	}
}
