package server_test

import (
	"bytes"
	"errors"
	"log/slog"
	"math"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/internal/recordtest"
	"github.com/hindsight/hindsight/internal/walktest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// scripted are the walktest.Server' rules, with whatever else a test wants.
type scripted struct {
	walktest.Rules
	tick    func(fired []*netcode.Verdict)
	hidden  func(seat schema.Seat, e *schema.Entity) bool
	records []*core.Record
}

func (s *scripted) Tick(fired []*netcode.Verdict) {
	if s.tick != nil {
		s.tick(fired)
	}
}

func (s *scripted) Sees(seat schema.Seat, e *schema.Entity) bool {
	e = new(*s.Room.State().Find(e.ID)) // rules may count on its being in the state
	return s.hidden == nil || !s.hidden(seat, e)
}

func (s *scripted) Ticked() { s.records = append(s.records, s.Room.Record().Unpack()) }

// moving is a Model.
type moving func(*netcode.Step)

func (m moving) Move(step *netcode.Step) { m(step) }

// play starts a server of the walktest.Server with a trigger, under these rules. move, if not nil, follows their step.
func (s *scripted) play(t *testing.T, move func(*netcode.Step)) (*nettest.World, *bytes.Buffer) {
	config, log := walktest.Server(), &bytes.Buffer{}
	config.Game.Schema.Controls = append(config.Game.Schema.Controls, schema.Control{Name: "fire", Max: 1, Mode: schema.Trigger})
	if move != nil {
		config.Game.NewModel = func([]byte) (netcode.Model, error) { return moving(move), nil }
	}
	config.Log = slog.New(slog.NewTextHandler(log, nil))
	config.NewRules = func(room *netcode.Room) netcode.Rules {
		s.Room = room
		return s
	}
	return nettest.New(t, 1, config), log
}

// heard collects the events that a player is shown.
func heard(p *nettest.Player) *[]netcode.Event {
	events := new([]netcode.Event)
	p.OnFrame = func(v *netcode.View) { *events = append(*events, v.Events...) }
	return events
}

func TestTraceThatCannotBeSentIsMendedAndLogged(t *testing.T) {
	for want, trace := range map[string]netcode.Trace{
		"its To is NaN":           {To: netcode.Point{X: math.NaN()}},
		"its Miss is +Inf":        {Miss: math.Inf(1)},
		"its From is 1e+300":      {From: netcode.Point{Y: 1e300}},
		"its Hit is 5000":         {Hit: 5000},
		"its pose's ID is 0":      {Poses: []netcode.Pose{{}}},
		"its pose's Kind is 7":    {Poses: []netcode.Pose{{ID: 1, Kind: 7}}},
		"its pose's Angle is NaN": {Poses: []netcode.Pose{{ID: 1, Angle: math.NaN()}}},
	} {
		synctest.Test(t, func(t *testing.T) {
			w, log := (&scripted{tick: func(fired []*netcode.Verdict) {
				for _, v := range fired {
					v.Trace = trace
				}
			}}).play(t, nil)
			p := walktest.Knock(w, netcode.ClientConfig{})
			p.Input[1] = 1
			w.Run(time.Second)
			if shots := p.View.Shots; !p.Live() || len(shots) != 1 || shots[0].Verdict == nil || !strings.Contains(log.String(), want) {
				t.Errorf("the shooter is %+v with the shots %+v, and the log lacks %q:\n%s", p.View.Status, shots, want, log)
			}
		})
	}
}

func TestEventThatCannotBeSentIsLoggedAndClosesNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rules := &scripted{}
		rules.tick = func([]*netcode.Verdict) { _ = rules.Room.Tell(netcode.Event{Seat: schema.MaxSeat + 2}) }
		w, log := rules.play(t, nil)
		p := walktest.Knock(w, netcode.ClientConfig{})
		events := heard(p)
		w.Run(5 * time.Second)
		lines := strings.Count(log.String(), "the event holds a value that is out of range")
		if !p.Live() || len(*events) > 0 || lines == 0 || lines > 20 {
			t.Errorf("the player is %+v and heard %d events, and the log has %d lines on it", p.View.Status, len(*events), lines)
		}
	})
}

func TestEventWhoseSubjectLivesUnderATickReachesThoseWhoSeeThat(t *testing.T) {
	const spark, at = 50, 90
	put := func(s *schema.State) { s.Put(schema.Entity{ID: spark}) }
	event := netcode.Event{Kind: 1, Seat: 3, Subject: spark}
	for name, c := range map[string]struct {
		move  func(*netcode.Step)
		rules func(*netcode.Room)
		want  []schema.Seat
	}{
		"in the rules": {nil, func(r *netcode.Room) {
			put(r.State())
			_ = r.Tell(event)
			r.State().Remove(spark)
		}, []schema.Seat{1, 3}},
		"in the step": {func(s *netcode.Step) {
			put(s.State)
			s.Emit(event)
			s.State.Remove(spark)
		}, nil, []schema.Seat{1, 3}},
		"in both": {func(s *netcode.Step) { put(s.State) }, func(r *netcode.Room) {
			r.State().Remove(spark)
			_ = r.Tell(event)
		}, []schema.Seat{1, 3}},
		"between ticks": {func(s *netcode.Step) {
			s.State.Remove(spark)
			s.Emit(event)
		}, nil, []schema.Seat{1, 3}},
		"one id twice": {nil, func(r *netcode.Room) {
			for _, owner := range []schema.Seat{2, 0} {
				r.State().Put(schema.Entity{ID: spark, Owner: owner})
				_ = r.Tell(event)
				r.State().Remove(spark)
			}
		}, []schema.Seat{1, 2, 3, 1, 3}},
		"never there": {nil, func(r *netcode.Room) {
			_ = r.Tell(event)
			_ = r.Tell(netcode.Event{Subject: spark, Among: schema.GroupOf(2)})
		}, []schema.Seat{3, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				rules := &scripted{hidden: func(seat schema.Seat, e *schema.Entity) bool { return seat == 2 && e.ID == spark }}
				rules.tick = func([]*netcode.Verdict) {
					if rules.Room.State().Tick == at && c.rules != nil {
						c.rules(rules.Room)
					}
				}
				w, log := rules.play(t, func(s *netcode.Step) {
					if s.State.Tick == at && c.move != nil {
						c.move(s)
					}
				})
				var told []schema.Seat
				for range 3 {
					walktest.Knock(w, netcode.ClientConfig{Hooks: netcode.ClientHooks{Event: func(_ string, seat schema.Seat, _ *netcode.Event) {
						told = append(told, seat)
					}}})
				}
				w.Await("the tick before", 2*time.Second, func() bool { return rules.Room.State().Tick == at-1 })
				if name == "between ticks" {
					put(rules.Room.State())
				}
				w.Run(time.Second)
				slices.Sort(told)
				if !slices.Equal(told, slices.Sorted(slices.Values(c.want))) {
					t.Errorf("seats %v were told, want %v", told, c.want)
				}
				if leaked := excerptEvents(t, w, rules.records, 1, 3); len(leaked) > 0 {
					t.Errorf("a recording cannot tell who saw the subject, and yet gives seat 1 %+v", leaked)
				}
				if warned := strings.Contains(log.String(), "WARN"); warned != (name == "never there") {
					t.Errorf("the log is:\n%s", log)
				}
			})
		})
	}
}

func excerptEvents(t *testing.T, w *nettest.World, records []*core.Record, reader, star schema.Seat) (events []netcode.Event) {
	t.Helper()
	var file bytes.Buffer
	if err := replay.Excerpt(&file, replay.Meta{Game: w.Config().Game}, recordtest.Pack(records...), reader, star); err != nil {
		t.Fatal(err)
	}
	r, err := replay.Read(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range r.Marks() {
		if m.Kind == replay.MarkEvent {
			events = append(events, *m.Event)
		}
	}
	return events
}

func TestKillcamHasTheKillersPublicEventsAndNoPrivateOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rules := &scripted{hidden: func(schema.Seat, *schema.Entity) bool { return true }}
		rules.tick = func(fired []*netcode.Verdict) {
			for _, v := range fired {
				_ = rules.Room.Tell(netcode.Event{Seat: v.Shooter, Subject: schema.ID(v.Shooter), Data: "bang"})
				_ = rules.Room.Tell(netcode.Event{
					Seat:    v.Shooter,
					Among:   schema.GroupOf(v.Shooter),
					Subject: schema.ID(v.Shooter),
					Data:    "the flag is in the cellar",
				})
				_ = rules.Room.Tell(netcode.Event{Seat: v.Shooter, Subject: 9, Data: "a mine is laid"})
			}
		}
		w, _ := rules.play(t, nil)
		walktest.Knock(w, netcode.ClientConfig{})
		rules.Room.State().Put(schema.Entity{ID: 9})
		walktest.Knock(w, netcode.ClientConfig{}).Input[1] = 1
		w.Run(time.Second)
		if events := excerptEvents(t, w, rules.records, 1, 2); len(events) != 1 || events[0].Data != "bang" {
			t.Errorf("the victim is given %+v, want only the bang", events)
		}
	})
}

func TestPartOfATransferIsForgottenWithItsConnectionAndAWholeOneIsKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rules := &scripted{}
		w, _ := rules.play(t, nil)
		p := w.Join(netcode.ClientConfig{}, link.Config{RTT: 100 * time.Millisecond})
		w.Await("the player", time.Second, p.Live)
		rules.Room.Send(1, netcode.Transfer{Kind: 0, Data: []byte("whole")})
		rules.Room.Send(1, netcode.Transfer{Kind: 1, Data: make([]byte, 8<<20)})
		w.Await("the first of the parcel", time.Second, func() bool {
			_, size := p.Client.Collect(1)
			return size > 0
		})
		p.ChangeAddress()
		w.Await("a resume", 3*time.Second, func() bool { return p.View.Stats.Resumes == 1 })
		if part, size := p.Client.Collect(1); size != 0 {
			t.Errorf("%d bytes of %d are still reported, and the rest will never come", len(part.Data), size)
		}
		if whole, _ := p.Client.Collect(0); string(whole.Data) != "whole" {
			t.Errorf("the parcel that had come is now %q", whole.Data)
		}
		rules.Room.Send(1, netcode.Transfer{Kind: 1, Data: make([]byte, 8<<20)})
		w.Await("the first of another", time.Second, func() bool {
			_, size := p.Client.Collect(1)
			return size > 0
		})
		p.Quit()
		if _, size := p.Client.Collect(1); size != 0 {
			t.Error("a closed client still reports part of a parcel")
		}
	})
}

func TestListenKeepsTheCauseOfItsError(t *testing.T) {
	first, err := netcode.Listen("127.0.0.1:0", walktest.Server())
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	for address, inUse := range map[string]bool{first.Addr().String(): true, "192.0.2.1:7420": false} {
		_, err := netcode.Listen(address, walktest.Server())
		if _, hasCause := errors.AsType[syscall.Errno](err); !hasCause || errors.Is(err, netcode.ErrPortInUse) != inUse {
			t.Errorf("listening at %s gave %#v; want a system error, and that the port is in use: %t", address, err, inUse)
		}
	}
}

func TestKillcamLacksAHiddenEventOnItsFirstTick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const mine, at = 9, 60
		rules := &scripted{hidden: func(_ schema.Seat, e *schema.Entity) bool { return e.ID == mine }}
		rules.tick = func([]*netcode.Verdict) {
			if state := rules.Room.State(); state.Tick < at {
				state.Put(schema.Entity{ID: mine})
			} else if state.Tick == at {
				state.Remove(mine)
				_ = rules.Room.Tell(netcode.Event{Seat: 1, Subject: mine})
			}
		}
		w, _ := rules.play(t, nil)
		walktest.Knock(w, netcode.ClientConfig{})
		w.Run(2 * time.Second)
		first := slices.IndexFunc(rules.records, func(r *core.Record) bool { return len(r.Events) > 0 })
		if events := excerptEvents(t, w, rules.records[first:], 1, 2); len(events) > 0 {
			t.Errorf("the reader is given %+v", events)
		}
	})
}
