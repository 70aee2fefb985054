package host_test

import (
	"errors"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
)

func botsAndPeople(p *nettest.Player) (counts [2]int) {
	for _, who := range p.View.Players {
		if who.Bot {
			counts[0]++
		} else {
			counts[1]++
		}
	}
	return counts
}

func TestBotsFillSeatsAndMakeWayForPeople(t *testing.T) {
	play(t, plainGame(), host.Options{Bots: 3}, func(t *testing.T, m *match) {
		ada := m.enter("Ada")
		want := func(when string, bots, people int) {
			t.Helper()
			m.Run(5 * time.Second)
			if got := botsAndPeople(ada); got != [2]int{bots, people} {
				t.Errorf("%s, the bots and people are %v, want %d and %d", when, got, bots, people)
			}
		}
		want("with one person", 2, 1)
		guests := []*nettest.Player{m.enter("Bo"), m.enter("Cy"), m.enter("Di")}
		want("with four people", 0, 4)
		for _, guest := range guests {
			guest.Quit()
		}
		want("once three have left", 2, 1)
		ada.Quit()
		m.Await("the room to close, in spite of its bots", 10*time.Second, func() bool { return !m.isOpen() })
	})
}

func TestBotSeesOnlyWhatItsSeatMayAndCanAsk(t *testing.T) {
	game := plainGame()
	cards := map[int32]bool{}
	var seat schema.Seat
	game.NewBot = func(uint64) host.Bot {
		return func(view *netcode.View, ask func(netcode.Request)) schema.Input {
			if seat == 0 {
				hello, _ := say.Make(line{"beep"})
				ask(hello)
			}
			seat = view.Status.Seat
			for _, w := range walkers.Drawn(view.Items) {
				cards[w.Card] = true
			}
			return def.Pack(controls{Walk: true})
		}
	}
	play(t, game, host.Options{Bots: 2}, func(t *testing.T, m *match) {
		ada := m.Join(netcode.ClientConfig{}, link.Config{})
		heard := ""
		ada.OnFrame = func(view *netcode.View) {
			for _, words := range said.All(view.Events) {
				heard += words.Text
			}
		}
		m.Run(2 * time.Second)
		bot, _ := walkers.Read(ada.View.Item(walkers.ID(seat)))
		if len(cards) != 2 || !cards[0] || !cards[cardOf(seat)] || bot.Steps < 60 || heard != "beep" {
			t.Errorf("the bot saw the cards %v, took %d steps and said %q; want its own card and a blank, 60 steps and beep",
				cards, bot.Steps, heard)
		}
	})
}

func TestOrdersKickAndBanInAnyGame(t *testing.T) {
	game := plainGame()
	count := func(c host.Console, _ string) (answer string, _ error) {
		c.Visit(func(room *netcode.Room, own netcode.Rules) {
			if own.(*rules).room == room {
				answer += "one room"
			}
		})
		return answer, nil
	}
	game.Orders = []host.Order{{Verb: "count", Do: count}}
	play(t, game, host.Options{Bots: 3}, func(t *testing.T, m *match) {
		enterFrom := func(name, address string) *nettest.Player {
			p := m.Join(netcode.ClientConfig{Name: name}, link.Config{})
			p.MoveTo(netip.MustParseAddr(address))
			m.Run(time.Second)
			return p
		}
		ada, bo := enterFrom("Ada", "192.0.2.1"), enterFrom("Bo", "192.0.2.2")
		for _, step := range []struct{ order, want string }{
			{"status", "Card Walk\n- Ada ("},
			{"status", "- Bot 1 (bot)"},
			{"count", "one room"},
			{"count twice", "takes nothing after it"},
			{"kick", "needs something after it"},
			{"dance", `no order "dance"`},
			{"kick Bot 1", "that is a bot"},
			{"kick ada", "Ada has been removed"},
			{"ban Bo", "Removed: Bo"},
			{"bans", " Bo"},
		} {
			answer, err := m.Server.Obey(strings.Fields(step.order)...)
			if err != nil {
				answer = err.Error()
			}
			if !strings.Contains(answer, step.want) {
				t.Errorf("%s is answered with %q, want %q in it", step.order, answer, step.want)
			}
		}
		m.Run(time.Second)
		for _, p := range []*nettest.Player{ada, bo} {
			if !errors.Is(p.View.Status.Err, netcode.ErrRemoved) {
				t.Errorf("a player ended with %v, want %v", p.View.Status.Err, netcode.ErrRemoved)
			}
		}
		ada, bo = enterFrom("Ada", "192.0.2.1"), enterFrom("Bo", "192.0.2.2")
		if !ada.Live() || bo.Live() {
			t.Errorf("Ada is back: %v, and Bo: %v; want only the one who was kicked", ada.Live(), bo.Live())
		}
	})
}

func TestDrainingEndsAMatchWithoutRounds(t *testing.T) {
	play(t, plainGame(), host.Options{}, func(t *testing.T, m *match) {
		m.enter("Ada")
		m.Server.Drain()
		took := m.Await("the room to close", time.Minute, func() bool { return !m.isOpen() })
		paths, _ := m.finished()
		if took < 9*time.Second || took > 11*time.Second || len(paths) != 1 {
			t.Errorf("it closed after %v and left %d whole recordings, want 10 s and one", took, len(paths))
		}
	})
}

func TestDrainingWaitsForTheRoundAndItsResults(t *testing.T) {
	round := &host.Round{Number: 1}
	play(t, gameOfRounds(round), host.Options{}, func(t *testing.T, m *match) {
		m.enter("Ada")
		m.Server.Drain()
		m.Run(15 * time.Second)
		round.Over = true
		m.Run(5 * time.Second)
		if !m.isOpen() {
			t.Fatal("the room closed before the next round was due")
		}
		*round = host.Round{Number: 2}
		m.Await("the room to close", time.Second, func() bool { return !m.isOpen() })
		if _, infos := m.finished(); len(infos) != 1 {
			t.Errorf("there are %d recordings, want the first round's alone", len(infos))
		}
	})
}

// fullRules have every optional method.
type fullRules struct {
	rules
	calls map[string]bool
	saved string
}

func (r *fullRules) Ticked() { r.calls["Ticked"] = r.room.Record() != nil }
func (r *fullRules) Closed() { r.calls["Closed"] = true }

func (r *fullRules) Priority(schema.Seat, *schema.Entity, float64) float64 { return 42 }

func (r *fullRules) Checkpoint() ([]byte, error) { return []byte(r.saved), nil }

func (r *fullRules) Restore(saved []byte, _ schema.Tick) error {
	r.calls["Restore"] = string(saved) == r.saved
	return nil
}

func TestOptionalMethodsOfTheRulesAreCalled(t *testing.T) {
	calls := map[string]bool{}
	game := plainGame()
	game.NewRules = func(room *netcode.Room) netcode.Rules {
		return &fullRules{rules{room: room}, calls, "any\nbytes\x00\xff"}
	}
	play(t, game, withCheckpoints, func(t *testing.T, m *match) {
		m.crashAndRestart(m.enter("Ada"))
		m.Server.Visit(func(hosted netcode.Rules) {
			calls["Priority"] = hosted.(netcode.Prioritizer).Priority(1, nil, 1) == 42
			_, calls["RulesOf"] = host.RulesOf(hosted).(*fullRules)
		})
		calls["Closed"] = false
		m.Server.Close(time.Now())
		for _, name := range []string{"Ticked", "Closed", "Priority", "Restore", "RulesOf"} {
			if !calls[name] {
				t.Errorf("%s has not reached the game's rules as it should", name)
			}
		}
	})
}

func TestStatelessGameSurvivesACrashWithItsBotsAndItsRecording(t *testing.T) {
	game := plainGame()
	game.Stateless = true
	game.NewBot = func(uint64) host.Bot {
		return func(*netcode.View, func(netcode.Request)) schema.Input { return def.Pack(controls{Walk: true}) }
	}
	options := withCheckpoints
	options.Bots = 2
	play(t, game, options, func(t *testing.T, m *match) {
		ada := m.enter("Ada")
		steps := func() (all []int32) {
			for _, w := range walkers.Drawn(ada.View.Items) {
				all = append(all, w.Steps)
			}
			return all
		}
		ada.Input = def.Pack(controls{Walk: true})
		m.Run(2 * time.Second)
		ada.Input = schema.Input{}
		m.Run(2 * time.Second)
		before := steps()
		m.crashAndRestart(ada)
		m.Run(3 * time.Second)
		after := steps()
		if len(after) != 2 || after[0] != before[0] || after[1] < before[1]+100 {
			t.Errorf("Ada and the bot had taken %v steps, and now %v; want hers kept, and the bot to walk on", before, after)
		}
		if info := m.download(ada).Info(); info.Duration < 9*time.Second {
			t.Errorf("the download lasts %v, want the play from before the crash too", info.Duration)
		}
		if paths, _ := m.finished(); len(paths) != 1 {
			t.Errorf("the recordings are %q, want one", paths)
		}
	})
}

func TestWhatRulesRememberedIsNotDroppedInSilence(t *testing.T) {
	game := plainGame()
	game.NewRules = func(room *netcode.Room) netcode.Rules {
		return &fullRules{rules{room: room}, map[string]bool{}, "gold"}
	}
	play(t, game, withCheckpoints, func(t *testing.T, m *match) {
		m.enter("Ada")
		m.Crash()
		m.game = plainGame()
		m.game.Stateless = true
		m.ExpectFaults = true
		m.Restart(m.config())
		aside := glob(t, m.options.Data, "checkpoints", "*", "*.set-aside")
		if m.isOpen() || len(aside) != 1 {
			t.Errorf("the room is open: %v, and %q are set aside; want it closed, and its checkpoint kept", m.isOpen(), aside)
		}
	})
}

func TestGameThatLacksSomethingIsRefusedByName(t *testing.T) {
	late := plainGame()
	late.Sharing.Delay = time.Minute
	for want, game := range map[string]host.Game{"Schema": {}, "NewRules": {Game: shared}, "held back": late} {
		_, err := host.Config(game, host.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestDefaultsComeFromTheGamesName(t *testing.T) {
	for name, want := range map[string][]string{
		"Card Walk/1": {"Card Walk", "hindsight-card-walk"},
		"..":          {"..", "hindsight---"},
		"":            {"game", "hindsight-game"},
	} {
		game := plainGame()
		game.Game = new(*shared)
		game.Game.Name = name
		game, err := game.WithDefaults()
		check(t, err)
		if got := []string{game.Title, game.Folder}; !slices.Equal(got, want) {
			t.Errorf("the title and folder of %q are %q, want %q", name, got, want)
		}
	}
}

func TestDrainingLeavesALongBreakItsTimeButNotForEver(t *testing.T) {
	round := &host.Round{Number: 1}
	play(t, gameOfRounds(round), host.Options{}, func(t *testing.T, m *match) {
		m.enter("Ada")
		m.Server.Drain()
		round.Over = true
		took := m.Await("the room to close", 2*time.Minute, func() bool { return !m.isOpen() })
		if took < 89*time.Second || took > 91*time.Second {
			t.Errorf("it closed after %v, want 90 s, which is enough for a break of 40 s and a podium of 30 s", took)
		}
	})
}
