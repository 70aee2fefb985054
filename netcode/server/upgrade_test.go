package server_test

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/internal/checkpoint"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
)

// These tests restart a server into another version of its game.

type questInput struct {
	Go float64 `net:"max=1,step=0.01"`
}

type hero struct {
	typed.Body
	HP    int32 `net:"max=100"`
	Purse typed.Ref
}

type laterHero struct {
	typed.Body
	Purse typed.Ref
	Mana  int32      `net:"max=100"`
	HP    typed.Real `net:"max=100"`
}

type arrow struct{ typed.Body }

type purse struct {
	Coins int32 `net:"max=100"`
}

type won struct{ Purse schema.ID }

func questGame(d *typed.Def[questInput], rate int) *netcode.Game {
	return d.Game(netcode.Game{TickRate: rate, NewModel: func([]byte) (netcode.Model, error) { return stillModel{}, nil }})
}

// quest is a server of the game's first version, with one player.
type quest struct {
	*nettest.World
	t      *testing.T
	folder string
	log    bytes.Buffer
	tokens nettest.Tokens
	player *nettest.Player

	game   *netcode.Game
	heroes *typed.Entities[hero]
	arrows *typed.Entities[arrow]
	purses *typed.Entities[purse]
	wins   *typed.Events[won]

	room       *netcode.Room
	remembered schema.ID // the id that the rules keep in their own part of a checkpoint
}

type questRules struct {
	netcode.BaseRules
	*quest
}

func (r questRules) Join(seat schema.Seat) {
	r.heroes.Spawn(r.room, seat, hero{HP: 77, Purse: typed.Ref(r.purses.ID(seat))})
	r.arrows.Spawn(r.room, seat, arrow{})
	r.remembered, _ = r.purses.Spawn(r.room, seat, purse{5})
}

func (r questRules) Checkpoint() ([]byte, error) { return []byte(strconv.Itoa(int(r.remembered))), nil }

func (r questRules) Restore(saved []byte, _ schema.Tick) error {
	id, _ := strconv.Atoi(string(saved))
	r.remembered = r.room.RestoredID(schema.ID(id))
	return nil
}

func playQuest(t *testing.T, story func(*quest)) {
	t.Helper()
	folder := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		q := &quest{t: t, folder: folder, tokens: nettest.Tokens{}}
		d := typed.New[questInput]("quest/1")
		q.heroes = typed.Kind[hero](d, "hero", schema.Avatar)
		q.arrows = typed.Kind[arrow](d, "arrow", schema.Prop, typed.PerSeat(2))
		q.purses = typed.Kind[purse](d, "purse", schema.Abstract, typed.PerSeat(1))
		q.wins = typed.Event[won](d)
		q.game = questGame(d, 60)
		config := netcode.ServerConfig{Game: q.game, Checkpoints: folder, Log: slog.New(slog.NewTextHandler(&q.log, nil))}
		config.NewRules = func(room *netcode.Room) netcode.Rules {
			q.room = room
			return questRules{quest: q}
		}
		q.World = nettest.New(t, 1, config)
		q.player = q.Join(netcode.ClientConfig{Tokens: q.tokens}, link.Config{})
		q.Run(3 * time.Second)
		story(q)
	})
}

// upgrade restarts the server and the player's program as another game.
func (q *quest) upgrade(game *netcode.Game) {
	q.player.Crash()
	config := q.Config()
	config.Game = game
	q.Restart(config)
	q.player = q.Join(netcode.ClientConfig{Tokens: q.tokens}, link.Config{})
}

// replaceCheckpoint crashes the server, and puts a fixture in the place of its checkpoint.
func (q *quest) replaceCheckpoint(fixture string) {
	q.t.Helper()
	q.Crash()
	file, err := os.ReadFile(fixture)
	if err != nil {
		q.t.Fatal(err)
	}
	if err := os.WriteFile(q.files("*.checkpoint")[0], file, 0o600); err != nil {
		q.t.Fatal(err)
	}
}

func (q *quest) files(pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join(q.folder, "*", pattern))
	return paths
}

func (q *quest) wantLogged(text string) {
	q.t.Helper()
	if !strings.Contains(q.log.String(), text) {
		q.t.Fatalf("got the log\n%s\nwant %q in it", &q.log, text)
	}
}

// laterQuest has other fields, and a new kind and a new event that move the rest.
type laterQuest struct {
	game   *netcode.Game
	heroes *typed.Entities[laterHero]
	arrows *typed.Entities[arrow]
	purses *typed.Entities[purse]
	wins   *typed.Events[won]
}

func newLaterQuest() (later laterQuest) {
	d := typed.New[questInput]("quest/2")
	typed.Kind[purse](d, "chest", schema.Abstract)
	later.purses = typed.Kind[purse](d, "purse", schema.Abstract, typed.PerSeat(1))
	later.arrows = typed.Kind[arrow](d, "arrow", schema.Prop, typed.PerSeat(3))
	later.heroes = typed.Kind[laterHero](d, "hero", schema.Avatar)
	typed.Event[purse](d)
	later.wins = typed.Event[won](d)
	later.game = questGame(d, 60)
	return later
}

func (later laterQuest) wantRestored(q *quest) {
	q.t.Helper()
	q.wantLogged("room restored")
	state := q.room.State()
	want := laterHero{HP: typed.RealOf(77), Purse: typed.Ref(later.purses.ID(1))}
	if got := later.heroes.For(state, 1); got == nil || *got != want {
		q.t.Errorf("got the hero %+v, want %+v", got, want)
	}
	if got := later.purses.For(state, 1); got == nil || got.Coins != 5 {
		q.t.Errorf("got the purse %+v, want 5 coins", got)
	}
	if len(state.Entities) != 3 || later.arrows.Of(&state.Entities[1]) == nil {
		q.t.Errorf("got the entities %+v, want a purse, an arrow and a hero", state.Entities)
	}
	if q.remembered != later.purses.ID(1) {
		q.t.Errorf("the rules remember the id %d, want the purse's %d", q.remembered, later.purses.ID(1))
	}
	if strings.Contains(q.log.String(), "lost=") {
		q.t.Errorf("got the log\n%s\nwant nothing lost", &q.log)
	}
}

func TestCheckpointIsRestoredByNameIntoAChangedGame(t *testing.T) {
	playQuest(t, func(q *quest) {
		later := newLaterQuest()
		q.upgrade(later.game)
		q.Await("the player to be back", time.Second, q.player.Live)
		later.wantRestored(q)
		if seat := q.player.View.Status.Seat; seat != 1 {
			q.t.Errorf("the player has seat %d, want their old seat 1", seat)
		}
	})
}

func TestAnnouncementIsReadByNameInAChangedGame(t *testing.T) {
	playQuest(t, func(q *quest) {
		q.player.Crash()
		if err := q.wins.Announce(q.room, 1, won{q.purses.ID(1)}); err != nil {
			q.t.Fatal(err)
		}
		q.Run(time.Second)
		later := newLaterQuest()
		q.upgrade(later.game)
		var got []won
		q.player.OnFrame = func(view *netcode.View) {
			for _, news := range later.wins.All(view.Events) {
				got = append(got, news)
			}
		}
		q.Run(2 * time.Second)
		if want := []won{{later.purses.ID(1)}}; !slices.Equal(got, want) {
			q.t.Errorf("the player was told %v, want %v", got, want)
		}
	})
}

func TestRestoreLogsWhatAChangedGameHasNoPlaceFor(t *testing.T) {
	type frailHero struct {
		typed.Body
		HP int32 `net:"max=50"`
	}
	playQuest(t, func(q *quest) {
		d := typed.New[questInput]("quest/2")
		heroes := typed.Kind[frailHero](d, "hero", schema.Avatar)
		q.upgrade(questGame(d, 60))
		q.wantLogged(`lost="the field hero.purse is gone; the kind arrow is gone; the kind purse is gone; ` +
			`the event won is gone; the field hero.hp is held to its new range"`)
		if got := heroes.For(q.room.State(), 1); got == nil || got.HP != 50 || q.remembered != 0 {
			q.t.Errorf("got the hero %+v and the purse's id %d, want 50 HP and no id", got, q.remembered)
		}
	})
}

func TestCheckpointThatAChangedGameCannotUseIsSetAside(t *testing.T) {
	for why, declare := range map[string]func() *netcode.Game{
		`it is of the game \"quest/1\", and this is \"chess/1\"`: func() *netcode.Game {
			d := typed.New[questInput]("chess/1")
			typed.Kind[hero](d, "hero", schema.Avatar)
			return questGame(d, 60)
		},
		"it counts 60 ticks a second, and the game now has 30": func() *netcode.Game {
			d := typed.New[questInput]("quest/2")
			typed.Kind[hero](d, "hero", schema.Avatar)
			return questGame(d, 30)
		},
		"the ids of the kind arrow have no room": func() *netcode.Game {
			d := typed.New[questInput]("quest/2")
			typed.Kind[arrow](d, "arrow", schema.Prop, typed.PerSeat(1))
			return questGame(d, 60)
		},
		"is a second avatar of seat 1": func() *netcode.Game {
			d := typed.New[questInput]("quest/2")
			typed.Kind[hero](d, "hero", schema.Avatar)
			typed.Kind[arrow](d, "purse", schema.Avatar)
			return questGame(d, 60)
		},
	} {
		t.Run(why, func(t *testing.T) {
			playQuest(t, func(q *quest) {
				q.arrows.Spawn(q.room, 1, arrow{})
				q.Run(2 * time.Second)
				q.upgrade(declare())
				q.wantLogged(why)
				if aside := q.files("*.set-aside"); len(aside) != 1 {
					q.t.Errorf("got the files %q set aside, want one", aside)
				}
			})
		})
	}
}

// The first release wrote the fixture, 3 s into a test like these. It is never written again.
const questVersion1 = "testdata/quest-v1.checkpoint"

func TestCheckpointOfVersion1IsRestoredWhileTheDeclarationIsUnchanged(t *testing.T) {
	playQuest(t, func(q *quest) {
		q.replaceCheckpoint(questVersion1)
		q.upgrade(q.game)
		q.wantLogged("room restored")
		want := hero{HP: 77, Purse: typed.Ref(q.purses.ID(1))}
		if got := q.heroes.For(q.room.State(), 1); got == nil || *got != want {
			q.t.Errorf("got the hero %+v, want %+v", got, want)
		}
	})
}

func TestCheckpointOfVersion1IsSetAsideIfItsLayoutIsUnknown(t *testing.T) {
	playQuest(t, func(q *quest) {
		q.replaceCheckpoint(questVersion1)
		q.upgrade(newLaterQuest().game)
		q.wantLogged("in format 1, which does not say how that was laid out")
	})
}

// The fixture holds an announcement. It is never written again.
func TestCheckpointOfVersion2IsRestoredIntoAChangedGame(t *testing.T) {
	playQuest(t, func(q *quest) {
		q.replaceCheckpoint("testdata/quest-v2.checkpoint")
		later := newLaterQuest()
		q.upgrade(later.game)
		later.wantRestored(q)
		saved, err := checkpoint.Read("testdata/quest-v2.checkpoint")
		if err != nil {
			q.t.Fatal(err)
		}
		adapted, err := saved.Adapt(later.game)
		if err != nil {
			q.t.Fatal(err)
		}
		got, _ := later.wins.Read(&adapted.Announcements[1][0].Event)
		if want := (won{later.purses.ID(1)}); got != want {
			q.t.Errorf("got the announcement %v, want %v", got, want)
		}
	})
}
