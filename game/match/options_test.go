package match_test

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
)

func TestHostExplainsOptionsThatCannotBePlayed(t *testing.T) {
	for cause, spoil := range map[string]func(*netcode.ServerConfig, *match.Options){
		"1 to 16 players":   func(c *netcode.ServerConfig, _ *match.Options) { c.MaxPlayers = 17 },
		"at most 16":        func(_ *netcode.ServerConfig, o *match.Options) { o.Bots = 17 },
		"a round must last": func(_ *netcode.ServerConfig, o *match.Options) { o.Round = time.Second },
		"rotation is empty": func(_ *netcode.ServerConfig, o *match.Options) { o.Rotation = nil },
	} {
		config, options := netcode.ServerConfig{}, match.Defaults()
		spoil(&config, &options)
		_, err := match.Host(config, options)
		arenatest.WantSentence(t, err, cause)
	}
}

func TestBotsGiveUpTheirPlacesToPeopleAndComeBack(t *testing.T) {
	setup := arenatest.Field()
	setup.Bots, setup.Server.MaxPlayers = 3, 4
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		var people []*player
		expect := func(bots int) {
			t.Helper()
			colours, got := map[int]bool{}, 0
			for _, line := range people[0].View.Players {
				colours[people[0].Scene.Score(line.Seat).Colour] = true
				if line.Bot {
					got++
				}
			}
			if seats := len(people) + bots; got != bots || len(colours) != seats || len(people[0].Scene.Scores) != seats {
				t.Errorf("with %d people, want %d bots and a colour each: %+v, %+v", len(people), bots, people[0].View.Players, people[0].Scene.Scores)
			}
		}
		for _, bots := range []int{2, 1, 0, 0} {
			people = append(people, a.Enter("person", ""))
			expect(bots)
		}
		for _, bots := range []int{0, 1, 2} {
			people[len(people)-1].Quit()
			people = people[:len(people)-1]
			a.Run(3500 * ms)
			expect(bots)
		}
	})
}

func TestRestartReachesTheRoomOfARunningServer(t *testing.T) {
	server, err := arenatest.Listen(t, "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	restart := func() {
		if _, err := server.Obey("restart"); err != nil {
			t.Fatal(err)
		}
	}
	restart() // with no room open
	arenatest.JoinOnce(t, server.Addr().String())
	restart()
	// The room outlasts its player by a few seconds, so this ends.
	for number := 1; number != 2; time.Sleep(5 * ms) {
		number = 0
		server.Visit(func(rules netcode.Rules) { number = match.RulesOf(rules).Round().Number })
		if number == 0 {
			t.Fatal("the room closed without a second round")
		}
	}
}
