package migrate_test

import (
	"encoding/binary"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/checkpoint"
	"github.com/hindsight/hindsight/netcode/internal/migrate"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
)

type (
	none  = struct{}
	place struct{ X int32 }
	coins struct {
		Gold int32 `net:"max=100"`
	}
)

// declare returns a game whose input is I, and whose one kind is K.
func declare[I, K any](options ...typed.Option) *typed.Def[I] {
	d := typed.New[I]("changing/1")
	typed.Kind[K](d, "purse", schema.Abstract, options...)
	return d
}

func gameOf[I any](d *typed.Def[I]) *core.Game { return d.Game(core.Game{}) }

func TestEventsThatShareANameAreNotReadOnceTheirNumberHasChanged(t *testing.T) {
	withPlaces := func(count int) *typed.Def[none] {
		d := declare[none, coins]()
		for range count {
			typed.Event[place](d)
		}
		return d
	}
	for _, c := range []struct{ stored, present int }{{2, 3}, {2, 1}, {1, 2}, {2, 2}} {
		today := withPlaces(c.present)
		typed.Event[place](today).Named("other")
		m := migrate.New(gameOf(withPlaces(c.stored)), gameOf(today))
		told := strings.Contains(m.Losses(), "Named")
		read := m.Event(&core.Event{Data: "\x02"})
		if want := c.stored == c.present; read != want || told == want {
			t.Errorf("%+v: read: %t, with the losses %q; want read: %t, or else word of Named", c, read, m.Losses(), want)
		}
	}
}

func TestWhatHasShrunkIsNamedBeforeAnyValueIsRead(t *testing.T) {
	type (
		few struct {
			Gold int32 `net:"max=50"`
		}
		fine struct {
			Gold float64 `net:"min=0,max=100,step=0.5"`
		}
		wide struct{ Gold int64 }
	)
	plain := gameOf(declare[none, coins]())
	rich := declare[none, coins]()
	typed.Event[coins](rich).Named("paid")
	poor := declare[none, coins]()
	typed.Event[few](poor).Named("paid")
	counted := func(o typed.Option) *core.Game { return gameOf(declare[none, coins](o)) }
	const (
		held  = "the field purse.gold is held to its new range"
		fewer = "the kind purse has fewer ids, so entities that do not fit are left out"
	)
	for name, c := range map[string]struct {
		from, to *core.Game
		want     string
	}{
		"a narrower field":  {plain, gameOf(declare[none, few]()), held},
		"a wider field":     {gameOf(declare[none, few]()), plain, ""},
		"a finer scale":     {gameOf(declare[coins, coins]()), gameOf(declare[fine, coins]()), ""},
		"a coarser scale":   {gameOf(declare[fine, coins]()), gameOf(declare[coins, coins]()), ""},
		"from 64 bits":      {gameOf(declare[none, wide]()), plain, held},
		"to 64 bits":        {plain, gameOf(declare[none, wide]()), ""},
		"fewer ids":         {counted(typed.Count(9)), counted(typed.Count(8)), fewer},
		"more ids":          {counted(typed.Count(8)), counted(typed.Count(9)), ""},
		"fewer ids by seat": {counted(typed.PerSeat(2)), counted(typed.PerSeat(1)), fewer},
		"an event":          {gameOf(rich), gameOf(poor), "the field gold of the event paid is held to its new range"},
		"a control":         {gameOf(declare[coins, coins]()), gameOf(declare[few, coins]()), "the control gold is held to its new range"},
	} {
		if got := migrate.New(c.from, c.to).Losses(); got != c.want {
			t.Errorf("%s: got the losses %q, want %q", name, got, c.want)
		}
	}
}

// withHugeEvent returns a game whose event has so many fields of a type.
func withHugeEvent(fields int, of schema.ValueType) *core.Game {
	huge := schema.Event{Name: "place", Fields: make([]schema.EventField, fields)}
	for i := range huge.Fields {
		huge.Fields[i].Type = of
	}
	kinds := gameOf(declare[none, coins]()).Schema.Kinds
	return &core.Game{Name: "changing/1", Schema: &schema.Schema{Kinds: kinds, Events: []schema.Event{huge}}}
}

func TestEmptyEventOfManyFieldsCostsLittle(t *testing.T) {
	const events, most = 1000, 1000
	today := declare[none, coins]()
	typed.Event[place](today)
	present := gameOf(today)
	for _, of := range []schema.ValueType{schema.NumberValue, schema.RestValue} {
		m := migrate.New(withHugeEvent(core.MaxData, of), present)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for range events {
			m.Event(&core.Event{})
		}
		runtime.ReadMemStats(&after)
		if got := (after.TotalAlloc - before.TotalAlloc) / events; got > most {
			t.Errorf("fields of type %d: an event allocates %d bytes, want at most %d", of, got, most)
		}
	}
}

// checkpointOf returns an empty checkpoint of a game.
func checkpointOf(t *testing.T, game *core.Game) *checkpoint.Room {
	t.Helper()
	layout, err := checkpoint.Describe(game)
	if err != nil {
		t.Fatal(err)
	}
	return &checkpoint.Room{Layout: layout}
}

func TestCheckpointWhoseEventHasTooManyFieldsIsRefused(t *testing.T) {
	room := checkpointOf(t, withHugeEvent(core.MaxData+1, schema.NumberValue))
	_, err := room.Adapt(gameOf(declare[none, coins]()))
	if err == nil || !strings.Contains(err.Error(), "too many fields") {
		t.Errorf("got the error %v, want word of too many fields", err)
	}
}

func TestOldEventWithANumberThatTheGameHasNoFieldForIsLeftOut(t *testing.T) {
	today := declare[none, coins]()
	places := typed.Event[place](today)
	present := gameOf(today)
	m := migrate.New(&core.Game{Name: present.Name, Schema: migrate.Bare(present.Schema)}, present)

	fits := core.Event{Data: migrate.Fold([6]int32{7}, "", "")}
	kept := m.Event(&fits)
	if got, _ := places.Read(&fits); !kept || got.X != 7 || m.Losses() != "" {
		t.Errorf("got %+v with the losses %q, want 7 and none", got, m.Losses())
	}
	kept = m.Event(&core.Event{Data: migrate.Fold([6]int32{7, 8}, "", "")})
	if want := "events that were not laid out as place are left out"; kept || m.Losses() != want {
		t.Errorf("kept: %t, with the losses %q; want it left out, with %q", kept, m.Losses(), want)
	}
}

func TestUnchangedGameKeepsItsAnnouncementsAsTheyWere(t *testing.T) {
	const raw = "the game's own bytes"
	d := declare[coins, coins]()
	typed.Event[place](d)
	typed.Request[place](d, "go")
	game := gameOf(d)
	room := checkpointOf(t, game)
	room.People = []checkpoint.Person{{Seat: 1, Announcements: []checkpoint.Announcement{{Data: []byte(raw)}}}}
	adapted, err := room.Adapt(game)
	if err != nil {
		t.Fatal(err)
	}
	if got := adapted.Announcements[1]; len(got) != 1 || got[0].Data != raw {
		t.Errorf("got the announcements %+v, want one of %q", got, raw)
	}
}

// withCount returns a game whose one event carries a number of type N.
func withCount[N any]() *core.Game {
	d := declare[none, coins]()
	typed.Event[struct{ Count N }](d).Named("counted")
	return gameOf(d)
}

func TestAnEventsNumberIsHeldWhenItsSignHasNoPlace(t *testing.T) {
	const allBits = -1 // the largest uint64
	for name, c := range map[string]struct {
		from, to     *core.Game
		stored, want int64
	}{
		"uint64 to uint64":        {withCount[uint64](), withCount[uint64](), allBits, allBits},
		"uint64 to int64":         {withCount[uint64](), withCount[int64](), allBits, math.MaxInt64},
		"uint64 to int32":         {withCount[uint64](), withCount[int32](), allBits, math.MaxInt32},
		"int64 to uint64":         {withCount[int64](), withCount[uint64](), -1, 0},
		"a large int64 to uint64": {withCount[int64](), withCount[uint64](), math.MaxInt64 - 1, math.MaxInt64 - 1},
	} {
		m := migrate.New(c.from, c.to)
		e := core.Event{Data: string(binary.AppendVarint(nil, c.stored))}
		read := m.Event(&e)
		got, _ := binary.Varint([]byte(e.Data))
		if !read || got != c.want || got != c.stored && !strings.Contains(m.Losses(), "count") {
			t.Errorf("%s: read: %t, as %d, with the losses %q; want %d, and word of any change", name, read, got, m.Losses(), c.want)
		}
	}
}
