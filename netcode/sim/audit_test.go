package sim_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/sim"
)

// bench is an audited match of two, with the places where a fault can be planted.
type bench struct {
	rules
	hooks netcode.ServerHooks // the audit's own
	ears  netcode.ClientHooks // likewise
	run   func(time.Duration)
	// twoFaced has the rules tell the audit, and not the room, that everyone is hidden.
	twoFaced bool
	// sent and decoded may change a view before the audit sees it.
	sent, decoded func(view *schema.State)
}

// hide blinds the players for a while, and returns a tick from the middle of that.
func (b *bench) hide() schema.Tick {
	b.blind = true
	b.run(100 * time.Millisecond)
	return b.room.State().Tick - 2
}

func (b *bench) hear(e netcode.Event) { b.ears.Event(b.room.Name(), 1, &e) }

// tell gives seat 1 the verdict of a shot that was judged half a tick in the past.
func (b *bench) tell(tick schema.Tick, shooter schema.Seat, trace netcode.Trace) {
	b.ears.Verdict(b.room.Name(), 1, &netcode.Verdict{Shooter: shooter, Tick: tick, Judged: float64(tick) - 1.5, Trace: trace})
}

func TestAuditReportsEachPlantedFault(t *testing.T) {
	both := func(b *bench, change func(*schema.State)) { b.sent, b.decoded = change, change }
	for want, plant := range map[string]func(b *bench){
		"":                                      func(*bench) {},
		"coins are missing":                     func(b *bench) { b.fault = errors.New("coins are missing") },
		"seat 1 has a body too many":            func(b *bench) { b.room.State().Put(schema.Entity{ID: 9, Owner: 1}) },
		"seat 5 has a body too many":            func(b *bench) { b.room.State().Put(schema.Entity{ID: 9, Owner: 5}) },
		"request 1 of seat 1 took effect twice": func(b *bench) { b.hooks.Handled(b.room, 1, netcode.Request{ID: 1}) },
		"differs from the server's":             func(b *bench) { b.decoded = func(v *schema.State) { v.Entities[0].Fields[1] ^= 1 } },
		"was never sent":                        func(b *bench) { b.decoded = func(v *schema.State) { v.Tick += 5 } },
		"hidden field secret of dot 1 reached seat 2": func(b *bench) { both(b, func(v *schema.State) { v.Entities[0].Fields[secret] = 7 }) },
		"hidden dot 2 reached seat 1": func(b *bench) {
			b.blind = true
			both(b, func(v *schema.State) { v.Put(schema.Entity{ID: 2, Owner: 2}) })
		},
		"an event for a group reached seat 1":        func(b *bench) { b.hear(netcode.Event{Among: schema.GroupOf(2)}) },
		"an event of hidden entity 2 reached seat 1": func(b *bench) { b.hear(netcode.Event{Tick: b.hide(), Subject: 2}) },
		"an event of hidden entity 1 reached seat 2": func(b *bench) {
			b.twoFaced = true
			b.run(20 * time.Millisecond)
			_ = b.room.Tell(netcode.Event{Subject: 1})
		},
		"a shot between others reached seat 1":  func(b *bench) { b.tell(b.hide(), 2, netcode.Trace{}) },
		"of a near miss of hidden entity 2":     func(b *bench) { b.tell(b.hide(), 1, netcode.Trace{Nearest: 2}) },
		"told seat 1 the pose of hidden entity": func(b *bench) { b.tell(b.hide(), 1, netcode.Trace{Poses: []netcode.Pose{{ID: 2}}}) },
		"the pose of hidden entity 2":           func(b *bench) { b.tell(b.hide(), 1, netcode.Trace{Poses: []netcode.Pose{{ID: 2, Weight: 1}}}) },
		"the present place of hidden entity 2": func(b *bench) {
			b.tell(b.hide(), 1, netcode.Trace{Hit: 2, Poses: []netcode.Pose{{ID: 2, Now: netcode.Point{X: 1}}}})
		},
		"seat 1 the pose of hidden entity 2": func(b *bench) {
			b.tell(b.hide(), 1, netcode.Trace{Form: core.FormArc, Hit: 2, Poses: []netcode.Pose{{ID: 2, Hits: 1}}})
		},
		"of a hit on hidden entity 2": func(b *bench) { b.tell(b.hide(), 1, netcode.Trace{Form: core.FormArc, Hit: 2}) },
		"of a ray that ended on hidden entity 2": func(b *bench) {
			b.tell(b.hide(), 1, netcode.Trace{Form: core.FormSpread, Rays: []core.Ray{{Hit: 2}}})
		},
		"of cover given by hidden entity 2": func(b *bench) {
			b.tell(b.hide(), 1, netcode.Trace{Form: core.FormSpread, Poses: []netcode.Pose{{ID: 1, Owner: 1, Blocker: 2}}})
		},
		"the room failed": func(b *bench) { b.room.State().Put(schema.Entity{ID: 9, Kind: 3}) },
	} {
		t.Run(want, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				found := audited(t, plant)
				named := slices.ContainsFunc(found, func(v string) bool { return strings.Contains(v, want) })
				if named != (want != "") {
					t.Errorf("the audit found %q, want %q", found, want)
				}
			})
		})
	}
}

func audited(t *testing.T, plant func(*bench)) []string {
	var audit sim.Audit
	b := &bench{}
	server, client := b.server(), netcode.ClientConfig{}
	audit.WatchServer(&server)
	audit.WatchClient(&client)
	b.hooks, b.ears = server.Hooks, client.Hooks
	audited := server.Observers[0]
	server.Observers = nil
	nettest.OnTick(&server, func(room *netcode.Room, _ []netcode.Event, _ []*netcode.Verdict) {
		blind := b.blind
		b.blind = blind || b.twoFaced
		audited(room).Ticked()
		b.blind = blind
	})
	nettest.OnClose(&server, func(room *netcode.Room, _ error) { audited(room).Closed() })
	server.Hooks.Sent = func(room *netcode.Room, seat schema.Seat, view *schema.State) {
		b.hooks.Sent(room, seat, changed(view, b.sent))
	}
	decoded := client.Hooks.Snapshot
	client.Hooks.Snapshot = func(room string, seat schema.Seat, view *schema.State) { decoded(room, seat, changed(view, b.decoded)) }

	w := nettest.New(t, 1, server)
	w.ExpectFaults = true
	b.run = w.Run
	first := w.Join(client, link.Config{})
	w.Join(client, link.Config{})
	w.Run(200 * time.Millisecond)
	if _, err := first.Client.Request(netcode.Request{Kind: 0}); err != nil {
		t.Fatal(err)
	}
	w.Run(100 * time.Millisecond)
	plant(b)
	w.Run(100 * time.Millisecond)
	return audit.Violations()
}

func changed(view *schema.State, change func(*schema.State)) *schema.State {
	var c schema.State
	c.CopyFrom(view)
	if change != nil {
		change(&c)
	}
	return &c
}

func TestTallyReportsAClientWhoseStepIsNotTheServers(t *testing.T) {
	for speed, violations := range map[int32]int{1: 0, 3: 2} {
		synctest.Test(t, func(t *testing.T) {
			var tally sim.Tally
			client := netcode.ClientConfig{Game: dots(speed)}
			tally.Watch(&client)
			w := nettest.New(t, 1, new(rules).server())
			p := w.Join(client, link.Config{RTT: 50 * time.Millisecond})
			p.Pilot = runner(0)
			w.Run(2 * time.Second)
			if r := tally.Report([]*netcode.Client{p.Client}, 2*time.Second); len(r.Violations) != violations {
				t.Errorf("at %d times the server's speed: %q", speed, r.Violations)
			}
		})
	}
}
