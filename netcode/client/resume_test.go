package client_test

import (
	"cmp"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
)

func TestResumeKeepsIdentityScoreCoinsAndInventory(t *testing.T) {
	for name, mishap := range map[string]func(*arena, *arenatest.Player){
		"outage": func(_ *arena, p *arenatest.Player) { p.Outage(6 * time.Second) },
		"deaf": func(a *arena, p *arenatest.Player) {
			p.Only(link.Up)
			a.Run(3 * time.Second)
			p.ChangeAddress()
			p.Tap = nil
		},
		"mute": func(a *arena, p *arenatest.Player) {
			p.Only(link.Down)
			a.Run(6 * time.Second)
			p.Tap = nil
		},
		"address change": func(a *arena, p *arenatest.Player) {
			p.ChangeAddress()
			a.Run(time.Second)
		},
		"sleep": func(a *arena, p *arenatest.Player) {
			p.Freeze(6 * time.Second)
			a.Run(6 * time.Second)
		},
		"crash": func(a *arena, p *arenatest.Player) {
			p.Crash()
			a.Run(2 * time.Second)
			p.Relaunch()
		},
	} {
		t.Run(name, func(t *testing.T) {
			play(t, setup{}, func(t *testing.T, a *arena) {
				ada, bob := a.Pair()
				seat := ada.Seat()
				a.Earn(seat, bob.Seat(), 2)
				equal(t, "buying", ada.Outcome(ada.Ask(game.RequestBuy, 0)), "")
				ada.Shoot(vec(10, 0))
				a.Run(300 * ms)

				mishap(a, ada)
				a.Await("a resume", 3*time.Second, func() bool { return ada.Live() && ada.Client.Stats().Resumes == 1 })
				a.Run(500 * ms)
				equal(t, "seat", ada.Seat(), seat)
				equal(t, "kills", ada.Scene.Score(seat).Kills, 2)
				equal(t, "coins", ada.Scene.Score(seat).Coins, 1)
				equal(t, "shield", ada.Scene.Me().Shield, game.ShieldPoints)
				equal(t, "ammunition", ada.Scene.Me().Ammo, game.MaxAmmo-1)
				line, _ := bob.View.Player(seat)
				equal(t, "name", line.Name, "Ada")
				equal(t, "away", line.Away, false)
				a.Rules.Place(seat, vec(10, 10))
				equal(t, "the next request", ada.Outcome(ada.Ask(game.RequestGive, int32(bob.Seat()))), "")
				equal(t, "coins given", a.Coins(bob.Seat()), 1)
			})
		})
	}
}

func TestStatusTellsEachStageOfAnOutage(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada, _ := a.Pair()
		ada.Link.SetUnplugged(true)
		a.Run(500 * ms)
		if s := ada.View.Status; s.Phase != netcode.Live || !s.Stale {
			t.Errorf("after half a second: %+v, want live and stale", s)
		}
		a.Run(5500 * ms)
		s := ada.View.Status
		if s.Phase != netcode.Reconnecting || !s.Stale || s.Attempt < 3 || (s.GraceLeft-24*time.Second).Abs() > 100*ms {
			t.Errorf("after six seconds: %+v, want reconnecting, with several attempts and 24 s left", s)
		}
		if _, err := ada.Client.Request(game.Buy()); !errors.Is(err, netcode.ErrNotLive) {
			t.Errorf("a request while offline gave %v", err)
		}
		snapshots := ada.Client.Stats().Snapshots
		ada.Replug()
		if s := ada.View.Status; s.Phase != netcode.Live || s.Attempt != 0 || ada.Client.Stats().Snapshots == snapshots {
			t.Errorf("the picture counts as fresh without a snapshot: %+v", s)
		}
	})
}

func TestMovesMadeOfflineAreNotReplayed(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada, _ := a.Pair()
		ada.Link.SetUnplugged(true)
		ada.Press(game.Input{Move: vec(0, 1)})
		a.Run(2 * time.Second)
		ada.Press(game.Input{})
		ada.Replug()
		a.Run(time.Second)
		equal(t, "position", a.Truth().Player(ada.Seat()).At, vec(10, 10))
	})
}

func TestResumeSurvivesTheLossOfItsReply(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada, _ := a.Pair()
		seat := ada.Seat()
		ada.Link.SetUnplugged(true)
		a.Run(6 * time.Second)
		ada.Link.SetUnplugged(false)
		a.Await("the server to take the resume", 2*time.Second, func() bool { return !a.Room.Players()[0].Away })
		ada.Outage(3 * time.Second)
		equal(t, "resumes that the client heard of", ada.Client.Stats().Resumes, 1)
		equal(t, "seat", ada.Seat(), seat)
		equal(t, "players", len(a.Room.Players()), 2)
	})
}

func TestJoinWhoseReplyIsLostTakesOneSeat(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada := a.Arrive("Ada")
		a.Await("the seat", time.Second, func() bool { return a.Room != nil })
		ada.Outage(4 * time.Second)
		equal(t, "players", len(a.Room.Players()), 1)
	})
}

// leastID is the lowest first byte of a sealed packet.
const leastID = 128

// connectionOf returns what names the connection of a sealed packet: its first byte, without the flags.
func connectionOf(packet []byte) byte { return packet[0] &^ 7 }

func TestClientCarriesOnWhenOldConnectionReturnsDuringResume(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada := a.EnterAt("Ada", vec(10, 10))
		var old byte
		blocked := false
		ada.Tap = func(_ link.Direction, packet []byte) bool {
			if packet[0] < leastID {
				return true
			}
			old = cmp.Or(old, connectionOf(packet))
			return !blocked && connectionOf(packet) == old
		}
		a.Run(100 * ms)
		blocked = true
		a.Run(1500 * ms) // the new handshake is done, and its join is lost
		equal(t, "phase", ada.View.Status.Phase, netcode.Reconnecting)
		blocked = false
		a.Run(3 * time.Second)
		equal(t, "live", ada.Live(), true)
		equal(t, "resumes", ada.Client.Stats().Resumes, 0)
	})
}

func TestResumeIgnoresLateInputsAndCloseFromOldConnection(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		config := netcode.ClientConfig{Name: "Ada", Tokens: nettest.Tokens{}}
		old := a.Start(config, "")
		a.Await("joining", time.Second, old.Live)
		a.Rules.Place(old.Seat(), vec(10, 10))
		var held [][]byte
		old.Tap = func(dir link.Direction, packet []byte) bool {
			if dir == link.Up {
				held = append(held, slices.Clone(packet))
			}
			return false
		}
		old.Ask(game.RequestBuy, 0)
		old.Press(game.Input{Move: vec(1, 0), Fire: true, Target: vec(20, 10)})
		a.Run(300 * ms)
		old.Quit()

		ada := a.Start(config, "")
		a.Await("the resume", time.Second, ada.Live)
		old.Tap = nil
		for _, packet := range held {
			old.Send(packet)
		}
		ada.Watch = func() {
			if !ada.Live() || a.Room.Players()[0].Away {
				t.Fatalf("the new connection was disturbed: %+v", ada.View.Status)
			}
		}
		a.Run(4 * time.Second) // longer than a seat outlasts quitting
		equal(t, "seat", ada.Seat(), old.Seat())
		equal(t, "position", ada.Scene.Me().At, vec(10, 10))
		equal(t, "ammunition", ada.Scene.Me().Ammo, game.MaxAmmo)
		equal(t, "id of the next request", ada.Ask(game.RequestBuy, 0), 1)
	})
}

func TestRelaunchOnFullServerRegainsSeatBeforeServerNotices(t *testing.T) {
	play(t, setup{Server: netcode.ServerConfig{MaxPlayers: 2}}, func(t *testing.T, a *arena) {
		ada, bob := a.Pair()
		seat := ada.Seat()
		a.Earn(seat, bob.Seat(), 1)
		ada.Crash()
		ada.Relaunch()
		stranger := a.Arrive("Ada")
		if took := a.Await("the relaunch", 2*time.Second, ada.Live); took >= time.Second {
			t.Fatalf("it took %v, so the server had noticed", took)
		}
		stranger.AwaitClosed(time.Second, netcode.ErrFull)
		equal(t, "seat", ada.Seat(), seat)
		equal(t, "kills", ada.Scene.Score(seat).Kills, 1)
		equal(t, "bodies", len(a.Truth().Players), 2)
	})
}

func TestAnotherServerAtTheSameAddressNeverSeesTheToken(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		tokens := nettest.Tokens{}
		ada := a.Start(netcode.ClientConfig{Name: "Ada", Tokens: tokens}, ordinary)
		a.Await("joining", time.Second, ada.Live)
		var old byte
		ada.Tap = func(dir link.Direction, packet []byte) bool {
			if dir == link.Up && packet[0] >= leastID {
				old = cmp.Or(old, connectionOf(packet))
				if connectionOf(packet) != old {
					t.Error("the client sealed something for the other server")
				}
			}
			return true
		}
		a.Run(100 * ms)
		config := a.Config()
		config.Key = netcode.NewKey()
		a.Restart(config)
		ada.AwaitClosed(3*time.Second, netcode.ErrServerChanged)
		equal(t, "whether any sealed packet was seen", old != 0, true)

		ada.Tap = nil
		ada.Relaunch()
		a.Await("joining anew", time.Second, ada.Live)
		if made := slices.Collect(maps.Values(tokens)); len(made) != 2 || made[0] == made[1] {
			t.Error("a relaunched client did not ask for a token of the new server's own")
		}
	})
}

func TestSecondHolderOfATokenEndsTheFirst(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		config := netcode.ClientConfig{Name: "Ada", Tokens: nettest.Tokens{}}
		first := a.Start(config, ordinary)
		a.Await("joining", time.Second, first.Live)
		second := a.Start(config, ordinary)
		first.AwaitClosed(time.Second, core.ErrReplaced)
		a.Run(4 * time.Second)
		equal(t, "the second is live", second.Live(), true)
	})
}

func TestTwoWindowsWithOneFolderAreTwoPlayersAndEachRelaunchFindsItsOwn(t *testing.T) {
	folder := t.TempDir()
	play(t, setup{}, func(t *testing.T, a *arena) {
		var dirs [2]*netcode.TokenDir
		var windows [2]*arenatest.Player
		for i := range windows {
			dirs[i] = &netcode.TokenDir{Path: folder}
			defer dirs[i].Close()
			windows[i] = a.Start(netcode.ClientConfig{Name: "Ada", Tokens: dirs[i]}, ordinary)
		}
		a.Run(time.Second)
		for i, w := range windows {
			seat := w.Seat()
			w.Crash()
			if err := dirs[i].Close(); err != nil { // as the operating system would
				t.Fatal(err)
			}
			w.Relaunch()
			a.Run(time.Second)
			equal(t, "seat after a relaunch", w.Seat(), seat)
			equal(t, "both are live", windows[0].Live() && windows[1].Live(), true)
		}
		equal(t, "players", len(a.Room.Players()), 2)
	})
}

func TestShotUnresolvedAtAnOutageGetsOneVerdict(t *testing.T) {
	for name, c := range map[string]struct {
		open    link.Direction
		refusal string
		spent   int
	}{
		"the verdict is lost": {link.Up, "", 1},
		"the input is lost":   {link.Down, core.RefusedLate, 0},
	} {
		t.Run(name, func(t *testing.T) {
			play(t, setup{}, func(t *testing.T, a *arena) {
				ada, bob := a.Pair()
				ada.Only(c.open)
				ada.Shoot(vec(13, 10))
				a.Run(200 * ms)
				equal(t, "verdicts before the outage", len(ada.Shots), 0)
				ada.Outage(6 * time.Second)
				a.Run(time.Second)
				if len(ada.Shots) != 1 {
					t.Fatalf("%d verdicts, want one", len(ada.Shots))
				}
				equal(t, "refusal", ada.Shots[0].Verdict.Refusal, c.refusal)
				equal(t, "shots heard", len(ada.EventsOf(game.EventFired)), 1)
				equal(t, "ammunition", ada.Scene.Me().Ammo, game.MaxAmmo-c.spent)
				equal(t, "the target's health", bob.Scene.Me().Health, game.MaxHealth-40*c.spent)
			})
		})
	}
}

// TestResumeTime measures from the link's return to the first fresh frame, after outages of 0.4 to 28 s.
// Most outlast the server's timeout, and so need a new handshake: the slow way back.
func TestResumeTime(t *testing.T) {
	t.Parallel()
	const limit, clients = 1500 * ms, 10
	type series struct {
		over         string
		trials, late int
	}
	quick := []series{{ordinary, 20, 0}}
	long := []series{{ordinary, 100, 0}, {ordinary + ",loss=5%", 400, 4}}
	for _, c := range testlength.Choose(quick, long) {
		t.Run(c.over, func(t *testing.T) {
			play(t, setup{Seed: 1, Map: arenatest.Map(10, 10)}, func(t *testing.T, a *arena) {
				dice := rand.New(rand.NewPCG(1, 0))
				var took []time.Duration
				var trials []*trial
				for _, p := range a.Pilots(clients, netcode.ClientConfig{Thin: true}, c.over) {
					p.Pilot, p.OnFrame = nil, nil
					trials = append(trials, &trial{Player: p, next: time.Now().Add(3 * time.Second), length: 28 * time.Second})
				}
				a.Await("the trials", time.Hour, func() bool {
					for _, trial := range trials {
						if d, done := trial.step(t, dice); done {
							took = append(took, d)
						}
					}
					return len(took) >= c.trials
				})
				slices.Sort(took)
				n := len(took)
				t.Logf("%d outages: median %v, 99th percentile %v, longest %v", n, took[n/2], took[n*99/100-1], took[n-1])
				if took[n-1-c.late] > limit {
					t.Errorf("more than %d of %d resumes took over %v: %v", c.late, n, limit, took[n-1-c.late:])
				}
			})
		})
	}
}

// trial takes one client through outage after outage.
type trial struct {
	*arenatest.Player
	length   time.Duration // of the next outage
	next     time.Time     // when to pull the cable, or put it back
	returned time.Time     // zero unless the client is on its way back
}

func (r *trial) step(t *testing.T, dice *rand.Rand) (took time.Duration, done bool) {
	switch now := time.Now(); {
	case !r.returned.IsZero():
		if err := r.View.Status.Err; err != nil {
			t.Fatalf("an outage inside the grace period ended the client: %v", err)
		}
		took = now.Sub(r.returned)
		done = r.Live()
		if done {
			r.returned, r.next = time.Time{}, now.Add(between(dice, 500*ms, time.Second))
			r.length = []time.Duration{
				between(dice, 400*ms, 5*time.Second), between(dice, 5*time.Second, 7*time.Second),
				between(dice, 5*time.Second, 9*time.Second), between(dice, 5*time.Second, 28*time.Second),
			}[dice.IntN(4)]
		}
	case now.Before(r.next):
	case r.Link.Unplugged():
		r.Link.SetUnplugged(false)
		r.returned = now
	default:
		r.Link.SetUnplugged(true)
		r.next = now.Add(r.length)
	}
	return took, done
}

func TestInputsThatAnOutageHeldUpInKCPDoNotThrowTheClock(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada := a.Start(netcode.ClientConfig{Settings: netcode.Settings{Reliable: true}}, ordinary)
		a.Run(2 * time.Second)
		ada.Only(link.Down)
		a.Run(3 * time.Second)
		ada.Tap = nil
		lead := 0.0
		a.Each = func() { lead = max(lead, ada.View.Predicted-float64(a.Room.State().Tick)) }
		a.Run(3 * time.Second)
		if lead > 20 || !ada.Live() {
			t.Errorf("the client ran %.0f ticks ahead of the server, and is %+v", lead, ada.View.Status)
		}
	})
}

func TestClientHoldsBackRequestsRatherThanFlood(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada := a.EnterAt("Ada", vec(10, 10))
		var last uint64
		busy := 0
		a.Each = func() {
			if id, err := ada.Client.Request(game.Buy()); err == nil {
				last = id
			} else if errors.Is(err, netcode.ErrBusy) {
				busy++
			}
		}
		a.Run(5 * time.Second)
		ada.Outage(900 * ms)
		a.Run(3 * time.Second)
		a.Each = nil
		equal(t, "the last outcome", ada.Outcome(last), "it costs 3 coins")
		if last < 64 || busy == 0 {
			t.Errorf("%d requests went out and %d were held back", last, busy)
		}
	})
}

func between(dice *rand.Rand, lo, hi time.Duration) time.Duration {
	return (lo + time.Duration(dice.Int64N(int64(hi-lo)))).Truncate(ms)
}
