package sim_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/sim"
)

// bench is an audited match of two, with the places where a fault can be planted.
type bench struct {
	rules
	hooks netcode.ServerHooks // the audit's own
	// sent and decoded may change a view before the audit sees it.
	sent, decoded func(view *schema.State)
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
		"the room failed": func(b *bench) { b.room.State().Put(schema.Entity{ID: 9, Kind: 3}) },
	} {
		t.Run(want, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				found := audited(t, plant)
				if want == "" && len(found) > 0 || want != "" && !slices.ContainsFunc(found, func(v string) bool { return strings.Contains(v, want) }) {
					t.Errorf("the audit found %q", found)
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
	b.hooks = server.Hooks
	server.Hooks.Sent = func(room *netcode.Room, seat schema.Seat, view *schema.State) {
		b.hooks.Sent(room, seat, changed(view, b.sent))
	}
	decoded := client.Hooks.Snapshot
	client.Hooks.Snapshot = func(room string, seat schema.Seat, view *schema.State) { decoded(room, seat, changed(view, b.decoded)) }

	w := nettest.New(t, 1, server)
	first := w.Join(client, link.Config{})
	w.Join(client, link.Config{})
	w.Run(200 * time.Millisecond)
	if _, err := first.Client.Request(0, 0); err != nil {
		t.Fatal(err)
	}
	w.Run(100 * time.Millisecond)
	plant(b)
	w.Run(100 * time.Millisecond)
	return audit.Violations()
}

func changed(view *schema.State, change func(*schema.State)) *schema.State {
	var c schema.State
	if c.CopyFrom(view); change != nil {
		change(&c)
	}
	return &c
}

func TestTallyReportsAClientWhoseStepIsNotTheServers(t *testing.T) {
	for speed, violations := range map[int32]int{1: 0, 3: 1} {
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
