package replay_test

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
)

// These tests record one version of a game, and read the file in another. Each has a title of its own, since a program
// reads a recording in the newest version that it has declared.

type (
	noInput struct{}
	hero    struct {
		typed.Body
		HP int32 `net:"max=100"`
	}
	heroWithMana struct {
		typed.Body
		Mana int32 `net:"max=100"`
		HP   int32 `net:"max=100"`
	}
	purse struct {
		Coins int32 `net:"max=100"`
	}
	arrow  struct{ typed.Body }
	killed struct{ By int32 }
	healed struct{ Amount int32 }
)

type still struct{}

func (still) Move(*netcode.Step) {}

func stillGame[I any](d *typed.Def[I]) *netcode.Game {
	return d.Game(netcode.Game{NewModel: func([]byte) (netcode.Model, error) { return still{}, nil }})
}

// story is what happens in a recorded room.
type story struct {
	join   func(*netcode.Room, schema.Seat)
	hidden schema.ID // from everyone
	play   func(*nettest.World, *nettest.Player)
}

type storyRules struct {
	netcode.BaseRules
	netcode.Observer
	story
	room *netcode.Room
}

func (r storyRules) Join(seat schema.Seat) { r.join(r.room, seat) }

func (r storyRules) Sees(_ schema.Seat, e *schema.Entity) bool { return e.ID != r.hidden }

// record plays a story with one player for 3 s, and returns the path of the server's recording.
func record(t *testing.T, game *netcode.Game, s story) string {
	t.Helper()
	archive := &replay.Archive{Dir: t.TempDir()}
	synctest.Test(t, func(t *testing.T) {
		w := nettest.New(t, 1, netcode.ServerConfig{Game: game, NewRules: func(room *netcode.Room) netcode.Rules {
			return storyRules{Observer: archive.Follow(room, replay.Meta{Game: game}), story: s, room: room}
		}})
		player := w.Join(netcode.ClientConfig{}, link.Config{})
		if s.play != nil {
			s.play(w, player)
		}
		w.Run(3 * time.Second)
		w.Server.Close(time.Now())
	})
	files, _ := filepath.Glob(filepath.Join(archive.Dir, "*"))
	return files[0]
}

func open(t *testing.T, path string) *replay.Recording {
	t.Helper()
	r, err := replay.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	return r
}

func read(t *testing.T, file *bytes.Buffer) *replay.Recording {
	t.Helper()
	r, err := replay.Read(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func frameOf(r *replay.Recording, as schema.Seat) *netcode.Frame {
	return r.Frames(2*time.Second, 0, as)[0]
}

func eventsOf(r *replay.Recording) (events []netcode.Event) {
	for _, m := range r.Marks() {
		if m.Event != nil {
			events = append(events, *m.Event)
		}
	}
	return events
}

// wantEvent checks that a recording has one event of a kind, and what that carries. It returns the event.
func wantEvent[T comparable](t *testing.T, r *replay.Recording, kind *typed.Events[T], want T) (event netcode.Event) {
	t.Helper()
	var got []T
	for e, value := range kind.All(eventsOf(r)) {
		event = *e
		got = append(got, value)
	}
	if !slices.Equal(got, []T{want}) {
		t.Errorf("got the events %+v and the notice %q, want %+v", got, r.Info().Notice, want)
	}
	return event
}

func wantNotice(t *testing.T, r *replay.Recording, want string) {
	t.Helper()
	if got := r.Info().Notice; got != want {
		t.Errorf("got the notice %q, want %q", got, want)
	}
}

func yesterday(t *testing.T) *replay.Recording {
	t.Helper()
	d := typed.New[noInput]("g/1")
	heroes := typed.Kind[hero](d, "hero", schema.Avatar)
	purses := typed.Kind[purse](d, "purse", schema.Abstract, typed.PerSeat(1))
	kills := typed.Event[killed](d)
	return open(t, record(t, stillGame(d), story{join: func(room *netcode.Room, seat schema.Seat) {
		heroes.Spawn(room, seat, hero{HP: 77})
		purses.Spawn(room, seat, purse{5})
		_ = kills.Tell(room, netcode.Event{Seat: seat}, killed{3})
	}}))
}

func TestYesterdaysRecording(t *testing.T) {
	d := typed.New[noInput]("g/2")
	heroes := typed.Kind[heroWithMana](d, "hero", schema.Avatar)
	typed.Kind[arrow](d, "arrow", schema.Prop, typed.PerSeat(2)) // new
	purses := typed.Kind[purse](d, "purse", schema.Abstract, typed.PerSeat(1))
	typed.Event[healed](d) // new
	kills := typed.Event[killed](d)
	game := d.Game(netcode.Game{})
	wantHero := func(t *testing.T, r *replay.Recording) {
		t.Helper()
		got, _ := heroes.Read(frameOf(r, 0).Item(heroes.ID(1)))
		if want := (heroWithMana{HP: 77}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
		wantNotice(t, r, "")
	}
	t.Run("field, with Adapt", func(t *testing.T) {
		r := yesterday(t)
		r.Adapt(game.Schema)
		wantHero(t, r)
	})
	t.Run("field, without Adapt", func(t *testing.T) {
		wantHero(t, yesterday(t))
	})
	t.Run("kind, with Adapt", func(t *testing.T) {
		r := yesterday(t)
		r.Adapt(game.Schema)
		truth := frameOf(r, 0).Truth
		if got := purses.For(truth, 1); got == nil || got.Coins != 5 {
			t.Errorf("got the purse %+v among %+v, want 5 coins at id %d", got, truth.Entities, purses.ID(1))
		}
	})
	t.Run("event, with Adapt", func(t *testing.T) {
		r := yesterday(t)
		r.Adapt(game.Schema)
		wantEvent(t, r, kills, killed{3})
	})
}

func TestIDsControlsAndEventsFollowTheirNames(t *testing.T) {
	type (
		oldInput struct {
			Aim  float64 `net:"max=4,step=0.01"`
			Fire bool    `net:"trigger"`
		}
		newInput struct {
			Duck bool
			Fire bool    `net:"trigger"`
			Aim  float64 `net:"max=4"`
		}
		knight struct {
			typed.Body
			Purse typed.Ref
		}
		flag struct {
			typed.Body
			By typed.Carrier
		}
		oldFind struct {
			What  schema.ID
			Far   float64 `net:"step=0.5"`
			Words string  `net:"max=20"`
		}
		newFind struct {
			Note  string `net:"max=9"`
			Words string `net:"max=30"`
			Far   float64
			Rare  bool
			What  schema.ID
		}
	)
	old := typed.New[oldInput]("moved/9")
	oldKnights := typed.Kind[knight](old, "knight", schema.Avatar)
	oldFlags := typed.Kind[flag](old, "flag", schema.Prop)
	oldPurses := typed.Kind[purse](old, "purse", schema.Abstract, typed.PerSeat(1))
	oldFinds := typed.Event[oldFind](old).Named("find")
	oldBuys := typed.Request[struct{}](old, "buy")
	game := stillGame(old)
	var frames []*netcode.Frame
	path := record(t, game, story{
		hidden: oldPurses.ID(2),
		join: func(room *netcode.Room, seat schema.Seat) {
			id, _ := oldPurses.Spawn(room, seat, purse{5})
			oldPurses.Spawn(room, 2, purse{6})
			oldKnights.Spawn(room, seat, knight{Purse: typed.Ref(id)})
			oldFlags.Spawn(room, 0, flag{By: typed.Carrier(oldKnights.ID(seat))})
			_ = oldFinds.Tell(room, netcode.Event{Subject: id}, oldFind{What: id, Far: 2.5, Words: "mine"})
		},
		play: func(w *nettest.World, p *nettest.Player) {
			p.OnFrame = func(*netcode.View) { frames = append(frames, p.Client.Capture()) }
			w.Run(time.Second)
			p.Input = old.Pack(oldInput{Aim: 1.25, Fire: true})
			_, _ = oldBuys.Send(p.Client, struct{}{})
		},
	})
	var clip bytes.Buffer
	if err := replay.SaveFrames(&clip, replay.Meta{Game: game}, frames); err != nil {
		t.Fatal(err)
	}

	d := typed.New[newInput]("moved/10") // Game is never called, as in a program that only reads recordings
	typed.Kind[arrow](d, "arrow", schema.Prop)
	purses := typed.Kind[purse](d, "purse", schema.Abstract, typed.PerSeat(1))
	flags := typed.Kind[flag](d, "flag", schema.Prop)
	knights := typed.Kind[knight](d, "knight", schema.Avatar)
	typed.Event[healed](d)
	finds := typed.Event[newFind](d).Named("find")
	typed.Request[struct{}](d, "sell")
	typed.Request[struct{}](d, "buy")
	for name, r := range map[string]*replay.Recording{"the server's": open(t, path), "a client's": read(t, &clip)} {
		t.Run(name, func(t *testing.T) {
			f := frameOf(r, 1)
			if got, _ := knights.Read(f.Item(knights.ID(1))); got.Purse.ID() != purses.ID(1) {
				t.Errorf("the knight is drawn with the purse %d, want %d", got.Purse, purses.ID(1))
			}
			if got := flags.Get(f.Truth, flags.IDAt(0)); got == nil || got.By.ID() != knights.ID(1) {
				t.Errorf("got the flag %+v, want it carried by %d", got, knights.ID(1))
			}
			if len(f.Items) != 3 || f.Item(purses.ID(1)) == nil {
				t.Errorf("got the items %+v, want a knight, a flag and only the purse that was not hidden", f.Items)
			}
			found := wantEvent(t, r, finds, newFind{What: purses.ID(1), Far: 2.5, Words: "mine"})
			if found.Subject != purses.ID(1) {
				t.Errorf("the event is about %d, want %d", found.Subject, purses.ID(1))
			}
			if got, want := d.Unpack(r.Shots()[0].Verdict.Input), (newInput{Aim: 1.25, Fire: true}); got != want {
				t.Errorf("the shot has the input %+v, want %+v", got, want)
			}
			if r.Info().Client && f.Tickets[0].Kind != 1 {
				t.Errorf("the purchase is a request of kind %d, want 1", f.Tickets[0].Kind)
			}
			wantNotice(t, r, "")
		})
	}
}

func TestWideNumbersAreReadExactlyAndANumberMayWiden(t *testing.T) {
	type (
		oldBank struct {
			Seed uint64
			Debt int32 `net:"min=-99,max=99"`
		}
		newBank struct {
			Open typed.Flag
			Debt int64
			Seed uint64
		}
	)
	const seed = 1<<64 - 12345
	old := typed.New[noInput]("wide/1")
	oldBanks := typed.Kind[oldBank](old, "bank", schema.Abstract, typed.PerSeat(1))
	game := stillGame(old)
	path := record(t, game, story{join: func(room *netcode.Room, seat schema.Seat) {
		oldBanks.Spawn(room, seat, oldBank{Seed: seed, Debt: -7})
	}})
	stored, err := replay.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer stored.Close()
	if got, want := stored.AsRecorded().Info().Game.Schema.Fingerprint(), game.Schema.Fingerprint(); got != want {
		t.Errorf("the file's schema has the fingerprint %#x, want the game's %#x", got, want)
	}

	banks := typed.Kind[newBank](typed.New[noInput]("wide/2"), "bank", schema.Abstract, typed.PerSeat(1))
	r := open(t, path)
	if got, want := *banks.For(frameOf(r, 0).Truth, 1), (newBank{Debt: -7, Seed: seed}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	wantNotice(t, r, "")
}

func TestNoticeNamesWhatTheGameNoLongerHas(t *testing.T) {
	type (
		oldInput  struct{ Duck bool }
		frailHero struct {
			typed.Point
			HP int32 `net:"max=50"`
		}
		oldHero struct {
			typed.Point
			HP   int32 `net:"max=100"`
			Mood int32 `net:"max=9"`
		}
	)
	old := typed.New[oldInput]("shrunk/1")
	oldHeroes := typed.Kind[oldHero](old, "hero", schema.Avatar)
	oldPurses := typed.Kind[purse](old, "purse", schema.Abstract)
	oldHeals := typed.Event[healed](old)
	typed.Event[killed](old)
	path := record(t, stillGame(old), story{join: func(room *netcode.Room, seat schema.Seat) {
		oldHeroes.Spawn(room, seat, oldHero{HP: 77})
		oldPurses.Spawn(room, seat, purse{5})
		_ = oldHeals.Tell(room, netcode.Event{}, healed{3})
	}})

	d := typed.New[noInput]("shrunk/2")
	heroes := typed.Kind[frailHero](d, "hero", schema.Avatar)
	typed.Event[struct{}](d).Named("killed")
	r := open(t, path)
	truth := frameOf(r, 0).Truth
	if len(truth.Entities) != 1 || heroes.For(truth, 1).HP != 50 || len(eventsOf(r)) > 0 {
		t.Errorf("got %+v and the events %+v, want only a hero with 50 HP", truth.Entities, eventsOf(r))
	}
	wantNotice(t, r, "The game has changed since this was recorded: the field hero.mood is gone; the kind purse is gone; "+
		"the event healed is gone; the field by of the event killed is gone; the control duck is gone; "+
		"the field hero.hp is held to its new range.")
}

// The first release wrote the fixture, of a game called quest/1 that is declared as below. It is never written again.
func TestTypedGamesRecordingOfVersion2Plays(t *testing.T) {
	const fixture = "testdata/quest-v2.replay"
	type (
		input struct {
			Go float64 `net:"max=1,step=0.01"`
		}
		knight struct {
			typed.Body
			HP    int32 `net:"max=100"`
			Purse typed.Ref
		}
		report struct {
			A, B, C, D, E, F, G int32
			Words               string `net:"max=40"`
		}
	)
	// A program that lacks the game may copy the file, and then nothing of its events is lost.
	var copied bytes.Buffer
	if err := open(t, fixture).Clip(&copied, 0, time.Hour); err != nil {
		t.Fatal(err)
	}
	check := func(name string, chests bool) (notice string) {
		d := typed.New[input](name)
		knights := typed.Kind[knight](d, "hero", schema.Avatar)
		typed.Kind[arrow](d, "arrow", schema.Prop, typed.PerSeat(2))
		if chests {
			typed.Kind[purse](d, "chest", schema.Abstract)
		}
		purses := typed.Kind[purse](d, "purse", schema.Abstract, typed.PerSeat(1))
		kills := typed.Event[killed](d)
		reports := typed.Event[report](d)
		original := open(t, fixture)
		original.Adapt(d.Game(netcode.Game{}).Schema)
		clip := read(t, &copied)
		clip.Adapt(d.Game(netcode.Game{}).Schema)
		for _, r := range []*replay.Recording{original, clip} {
			truth := frameOf(r, 0).Truth
			want := knight{HP: 77, Purse: typed.Ref(purses.ID(1))}
			if got := knights.For(truth, 1); got == nil || *got != want || purses.For(truth, 1) == nil {
				t.Errorf("%s: got %+v, want the hero %+v and their purse", name, truth.Entities, want)
			}
			if kill := wantEvent(t, r, kills, killed{3}); kill.Subject != purses.ID(1) {
				t.Errorf("%s: the kill is about %d, want %d", name, kill.Subject, purses.ID(1))
			}
			wantEvent(t, r, reports, report{1, -2, 3, 4, 5, 60000, 7, "all is well"})
		}
		return original.Info().Notice
	}
	if notice := check("quest/1", false); notice != "" {
		t.Errorf("the unchanged game gets the notice %q, want none", notice)
	}
	if notice := check("quest/2", true); !strings.Contains(notice, "its events are read by their numbers") {
		t.Errorf("the changed game gets the notice %q, want word that the file names no events", notice)
	}
}
