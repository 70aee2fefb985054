package server_test

import (
	"fmt"
	"regexp"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/sim"
)

// In this game each seat has a hopper, which moves along a line, and a bag. Using the item in the bag makes the hopper leap.

const (
	hopperKind, bagKind = 0, 1
	fieldX, fieldItem   = 0, 2 // both kinds have x, y and a private third field, which a hopper uses as a timer
	leap                = 300  // centimetres
)

func bagID(seat schema.Seat) schema.ID { return 100 + schema.ID(seat) }

// hopping is the model. extra, unless nil, is run for each hopper after its usual move.
type hopping struct {
	extra func(step *netcode.Step, hopper *schema.Entity)
}

func (h hopping) Move(step *netcode.Step) {
	for i := range step.State.Entities {
		hopper := &step.State.Entities[i]
		if hopper.Kind != hopperKind {
			continue
		}
		in, _ := step.Input(hopper.Owner)
		bag := step.State.Find(bagID(hopper.Owner))
		if in[0] != 0 && bag != nil && bag.Fields[fieldItem] > 0 {
			bag.Fields[fieldItem] = 0
			hopper.Fields[fieldX] += leap
		}
		if h.extra != nil {
			h.extra(step, hopper)
		}
	}
}

type hopRules struct {
	netcode.BaseRules
	*hopMatch
}

func (r hopRules) Join(seat schema.Seat) {
	r.room.Spawn(schema.Entity{ID: schema.ID(seat), Kind: hopperKind, Owner: seat})
	r.room.Spawn(schema.Entity{ID: bagID(seat), Kind: bagKind, Owner: seat})
}

func (r hopRules) Tick([]*netcode.Verdict) {
	if r.tick != nil {
		r.tick()
	}
}

func (r hopRules) Sees(schema.Seat, *schema.Entity) bool { return !r.blind }

// hopMatch is a strict room with two players, on links of 150 ms.
type hopMatch struct {
	*nettest.World
	room    *netcode.Room
	players []*nettest.Player
	tally   sim.Tally
	fault   error

	tick  func() // the rules' part of a tick
	blind bool   // nobody sees what is another's
}

func newHopMatch(t *testing.T, bagRole schema.Role, server, client hopping) *hopMatch {
	fields := []schema.Field{
		{Name: "x", Min: -1 << 20, Max: 1 << 20, Scale: 0.01, Blend: schema.Linear},
		{Name: "y", Max: 1, Blend: schema.Linear},
		{Name: "item", Max: 1000, OwnerOnly: true},
	}
	declared := &schema.Schema{
		Kinds:    []schema.Kind{{Name: "hopper", Role: schema.Avatar, Fields: fields}, {Name: "bag", Role: bagRole, Fields: fields}},
		Controls: []schema.Control{{Name: "use", Max: 1}},
	}
	gameOf := func(model hopping) *netcode.Game {
		return &netcode.Game{Name: "hop", Schema: declared, NewModel: func([]byte) (netcode.Model, error) { return model, nil }}
	}

	m := &hopMatch{}
	config := netcode.ServerConfig{Game: gameOf(server), Strict: true}
	config.NewRules = func(room *netcode.Room) netcode.Rules {
		m.room = room
		return hopRules{hopMatch: m}
	}
	nettest.OnClose(&config, func(_ *netcode.Room, fault error) { m.fault = fault })
	m.World = nettest.New(t, 1, config)
	joining := netcode.ClientConfig{Game: gameOf(client)}
	m.tally.Watch(&joining)
	for range 2 {
		m.players = append(m.players, m.Join(joining, link.Config{RTT: 150 * time.Millisecond}))
		m.Run(time.Second)
	}
	return m
}

func (m *hopMatch) entity(id schema.ID) *schema.Entity { return m.room.State().Find(id) }

func (m *hopMatch) corrections() sim.Corrections {
	return m.tally.Report([]*netcode.Client{m.players[0].Client}, time.Minute).Corrections
}

// everyThirtyFirstTick has the rules act now and then, on odd and even ticks alike.
func (m *hopMatch) everyThirtyFirstTick(act func()) {
	m.tick = func() {
		if m.room.CurrentTick()%31 == 0 {
			act()
		}
	}
}

func TestRulesChangeOwnBagIsNotUnexplained(t *testing.T) {
	giveItem := func(m *hopMatch) { m.entity(bagID(1)).Fields[fieldItem] = 1 }
	gifts := map[string]func(m *hopMatch){
		"an item that is used on the next tick": func(m *hopMatch) {
			m.players[0].Input[0] = 1
			m.everyThirtyFirstTick(func() { giveItem(m) })
			m.Run(3 * time.Second)
		},
		"an item that a request brings": func(m *hopMatch) {
			m.players[0].Input[0] = 1
			for range 6 {
				m.Run(31 * time.Second / 60)
				m.Server.Visit(func(netcode.Rules) { giveItem(m) })
			}
		},
		"an item that is used before the news of it arrives": func(m *hopMatch) {
			for range 6 {
				m.Server.Visit(func(netcode.Rules) { giveItem(m) })
				m.players[0].Input[0] = 1
				m.Run(16 * time.Second / 60)
				m.players[0].Input[0] = 0
				m.Run(15 * time.Second / 60)
			}
		},
	}
	for name, give := range gifts {
		for roleName, role := range map[string]schema.Role{"abstract": schema.Abstract, "prop": schema.Prop} {
			t.Run(name+", "+roleName, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					m := newHopMatch(t, role, hopping{}, hopping{})
					give(m)
					m.Run(time.Second)
					got := m.corrections()
					if got.Count < 5 || got.ByCause.Server != got.Count {
						t.Errorf("got corrections %+v, want at least 5, all by the server", got.ByCause)
					}
				})
			})
		}
	}
}

func TestItemThatNoSnapshotShowedIsNamedWhileAScoreRunsBesideIt(t *testing.T) {
	const period, given, used, reconnected = 30, 0, 3, 6 // ticks
	model := hopping{extra: func(step *netcode.Step, hopper *schema.Entity) {
		bag := step.State.Find(bagID(hopper.Owner))
		if step.State.Tick%period == used && bag.Fields[fieldItem] > 0 {
			bag.Fields[fieldItem] = 0
			hopper.Fields[fieldX] += leap
		}
	}}
	synctest.Test(t, func(t *testing.T) {
		m := newHopMatch(t, schema.Abstract, model, model)
		m.tick = func() {
			bag := m.entity(bagID(1))
			bag.Fields[fieldX]++ // the score
			switch m.room.CurrentTick() % period {
			case given:
				bag.Fields[fieldItem] = 1
				m.players[0].Link.SetUnplugged(true)
			case reconnected:
				m.players[0].Link.SetUnplugged(false)
			}
		}
		m.Run(4 * time.Second)
		got := m.corrections()
		if got.Count < 5 || got.ByCause.Server != got.Count {
			t.Errorf("got corrections %+v, want at least 5, all by the server", got.ByCause)
		}
	})
}

func TestChangeToOwnBagThatMovesNothingExplainsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// The client's step is wrong on one tick in a hundred.
		wrong := hopping{extra: func(step *netcode.Step, hopper *schema.Entity) {
			if step.State.Tick%100 == 0 {
				hopper.Fields[fieldX] += leap
			}
		}}
		m := newHopMatch(t, schema.Abstract, hopping{}, wrong)
		m.tick = func() { m.entity(bagID(1)).Fields[fieldX]++ } // a score
		before := m.corrections()
		m.Run(5 * time.Second)
		got := m.corrections()
		if got.ByCause.Server != before.ByCause.Server || got.ByCause.Unexplained <= before.ByCause.Unexplained {
			t.Errorf("corrections went from %+v to %+v, want only more that are unexplained", before.ByCause, got.ByCause)
		}
	})
}

// dragBy slows the hopper of seat 1 while an entity has something in its private field.
func dragBy(id schema.ID, touch bool) hopping {
	return hopping{extra: func(step *netcode.Step, hopper *schema.Entity) {
		other := step.State.Find(id)
		if hopper.Owner != 1 || other == nil || other.Fields[fieldItem] == 0 {
			return
		}
		hopper.Fields[fieldX]--
		if touch {
			step.Touch(hopper.ID, id)
		}
	}}
}

// faultWith gives seat 2 an item and a running timer, and returns why the room then fails, or "<nil>".
func faultWith(t *testing.T, model hopping, blind bool) (fault string) {
	synctest.Test(t, func(t *testing.T) {
		m := newHopMatch(t, schema.Abstract, model, model)
		m.ExpectFaults = true
		m.blind = blind
		m.Run(100 * time.Millisecond)
		m.Server.Visit(func(netcode.Rules) {
			m.entity(bagID(2)).Fields[fieldItem] = 3
			m.entity(2).Fields[fieldItem] = 20
		})
		m.Run(500 * time.Millisecond)
		fault = fmt.Sprint(m.fault)
	})
	return fault
}

func TestReadingAPrivateFieldIsNamed(t *testing.T) {
	want := regexp.MustCompile(`the step reads private field item of bag 102, which seat 1 is not sent: ` +
		`on tick \d+, x of hopper 1 is 0 on the client and -0.01 on the server`)
	for _, touch := range []bool{false, true} {
		got := faultWith(t, dragBy(bagID(2), touch), false)
		if !want.MatchString(got) {
			t.Errorf("with Touch %t the fault is %q, want %q", touch, got, want)
		}
	}
}

func TestReadingAHiddenEntityIsNamed(t *testing.T) {
	want := regexp.MustCompile(`the step reads hidden hopper 2, which seat 1 is not sent: ` +
		`on tick \d+, x of hopper 1 is 0 on the client`)
	got := faultWith(t, dragBy(2, false), true)
	if !want.MatchString(got) {
		t.Errorf("the fault is %q, want %q", got, want)
	}
}

func TestStrictAllowsWhatAClientCanAccountFor(t *testing.T) {
	dash := func(hopper *schema.Entity) bool {
		if hopper.Fields[fieldItem] == 0 {
			return false
		}
		hopper.Fields[fieldItem]--
		hopper.Fields[fieldX]++
		return true
	}
	dashing := hopping{extra: func(_ *netcode.Step, hopper *schema.Entity) { dash(hopper) }}
	barging := hopping{extra: func(step *netcode.Step, hopper *schema.Entity) {
		if dash(hopper) {
			step.State.Find(1).Fields[fieldX]++
			step.Touch(hopper.ID, 1)
		}
	}}
	for name, got := range map[string]string{
		"another's private timer that moves them":    faultWith(t, dashing, false),
		"a touch by someone whom such a timer moves": faultWith(t, barging, false),
		"a touch by a hidden body":                   faultWith(t, dragBy(2, true), true),
	} {
		if got != "<nil>" {
			t.Errorf("%s: the fault is %q, want none", name, got)
		}
	}
}
