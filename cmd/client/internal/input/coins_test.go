package input_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/hindsight/hindsight/assets"
	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/physics"
)

// alone returns a scene with one player, who has some coins.
func alone(t *testing.T, coins int) *game.Scene {
	m, err := rotation.OpenMap(assets.DefaultMap)
	if err != nil {
		t.Fatal(err)
	}
	at := m.Level.Spawns[0]
	return &game.Scene{
		World: game.NewWorld(m.Level), Seat: 1, Eye: at,
		Players: []game.Player{{Seat: 1, At: at}}, Scores: []game.Score{{Seat: 1, Coins: coins}},
	}
}

func addNeighbour(s *game.Scene, team game.Team) {
	s.Players = append(s.Players, game.Player{Seat: 2, At: s.Eye.Add(physics.Vec{X: 1}), Team: team})
}

func asked(t *testing.T, reader *input.Reader, keys controls.Keys, key string, s *game.Scene, now time.Time) input.Requests {
	_, requests := reader.Read(&controls.Controls{Keys: keys, Input: pressing(t, key)}, input.Picture{Scene: s}, now)
	return requests
}

func TestTheKeyForCoinsDoesWhatIsAtHandAndSaysSo(t *testing.T) {
	claim, buy, give := input.Requests{Claim: true}, input.Requests{Buy: true}, input.Requests{Give: true}
	for name, c := range map[string]struct {
		coins    int
		arrange  func(*game.Scene)
		want     input.Requests
		words    string
		possible bool
	}{
		"a cache":             {3, func(s *game.Scene) { s.Caches = []game.Cache{{At: s.Eye}} }, claim, "claim 2 coins", true},
		"enough for a shield": {3, func(s *game.Scene) { addNeighbour(s, game.NoTeam) }, buy, "buy a shield", true},
		"a neighbour":         {2, func(s *game.Scene) { addNeighbour(s, game.NoTeam) }, give, "give a coin", true},
		"nothing":             {2, func(*game.Scene) {}, buy, "shield, 3 coins", false},
		"another's cache": {2, func(s *game.Scene) {
			addNeighbour(s, game.NoTeam)
			s.Caches = []game.Cache{{At: s.Eye, Keeper: 2}}
		}, claim, "claim 2 coins", false},
		"the other team": {2, func(s *game.Scene) {
			s.Scores[0].Team = game.Orange
			addNeighbour(s, game.Blue)
		}, buy, "shield, 3 coins", false},
	} {
		scene := alone(t, c.coins)
		c.arrange(scene)
		got, trade := asked(t, &input.Reader{}, usualKeys(), "E", scene, time.Now()), input.TradeAtHand(scene)
		if got != c.want || trade.Words != c.words || trade.Possible != c.possible {
			t.Errorf("with %s, E asks %+v and says %q, lit: %t; want %+v, %q and %t",
				name, got, trade.Words, trade.Possible, c.want, c.words, c.possible)
		}
	}
}

func TestASecondPressAtACacheGivesNothingAway(t *testing.T) {
	var reader input.Reader
	scene, start := alone(t, 2), time.Now()
	addNeighbour(scene, game.NoTeam)
	scene.Caches = []game.Cache{{At: scene.Eye}}
	asked(t, &reader, usualKeys(), "E", scene, start)
	scene.Caches = nil
	if got := asked(t, &reader, usualKeys(), "E", scene, start.Add(300*time.Millisecond)); got != (input.Requests{}) {
		t.Errorf("the second press asks %+v, want nothing", got)
	}
	if got := asked(t, &reader, usualKeys(), "E", scene, start.Add(2*time.Second)); !got.Give {
		t.Errorf("a later press asks %+v, want a gift", got)
	}
}

func TestASecondPressAtACacheBuysNothing(t *testing.T) {
	var reader input.Reader
	scene, start := alone(t, 1), time.Now()
	scene.Caches = []game.Cache{{At: scene.Eye}}
	asked(t, &reader, usualKeys(), "E", scene, start)
	scene.Caches = nil
	scene.Scores[0].Coins += game.CacheWorth
	if got := asked(t, &reader, usualKeys(), "E", scene, start.Add(300*time.Millisecond)); got != (input.Requests{}) {
		t.Errorf("the second press asks %+v, want nothing", got)
	}
	if got := asked(t, &reader, usualKeys(), "E", scene, start.Add(2*time.Second)); !got.Buy {
		t.Errorf("a later press asks %+v, want a shield", got)
	}
}

func TestOldSettingsKeepTheirKeysForCoins(t *testing.T) {
	released, err := os.ReadFile(filepath.FromSlash("../../../../test/compat/testdata/release1/data/settings.json"))
	if err != nil {
		t.Fatal(err)
	}
	for text, wants := range map[string]map[string]input.Requests{
		string(released): {"E": {Claim: true}, "B": {Buy: true}, "G": {Give: true}},
		`{"version": 1, "keys": {"claim": ["F"], "buy": ["E"], "give": ["Mouse4"]}}`: {
			"F": {Claim: true}, "E": {Buy: true}, "Mouse4": {Give: true}, "B": {},
		},
	} {
		saved, err := prefs.Format().Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		keys, _ := controls.ParseKeys(input.Actions(), saved.Keys)
		scene := alone(t, 0)
		scene.Caches = []game.Cache{{At: scene.Eye}}
		for key, want := range wants {
			if got := asked(t, &input.Reader{}, keys, key, scene, time.Now()); got != want {
				t.Errorf("with the keys %v, %s asks %+v, want %+v", saved.Keys, key, got, want)
			}
		}
	}
}
