package sim_test

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/sim"
)

// briefRun returns a run over loopback that ends once each client has had 20 snapshots or stopped, however long that takes.
func briefRun(t *testing.T, players int32) (context.Context, sim.Config) {
	ctx, stop := context.WithCancel(t.Context())
	t.Cleanup(stop)
	var done atomic.Int32
	return ctx, sim.Config{
		Client: netcode.ClientConfig{Game: dots(1)}, Server: new(rules).server(),
		Players: int(players), Duration: time.Minute, Link: link.Config{RTT: 20 * time.Millisecond},
		NewPilot: func(uint64) func(*netcode.Client, *netcode.View) schema.Input {
			counted := false
			return func(_ *netcode.Client, v *netcode.View) schema.Input {
				if !counted && (v.Stats.Snapshots >= 20 || v.Status.Err != nil) {
					counted = true
					if done.Add(1) == players {
						stop()
					}
				}
				return schema.Input{1}
			}
		},
	}
}

func TestRunPlaysOverLoopbackAndReports(t *testing.T) {
	t.Parallel()
	r, err := sim.Run(briefRun(t, 3))
	if err != nil {
		t.Fatal(err)
	}
	if r.PlayersLive != 3 || len(r.Violations) > 0 || r.DownKbps <= 0 || r.SnapshotBytesMean <= 0 {
		t.Errorf("the report is:\n%s", r)
	}
	for _, part := range []string{"3 of 3 players live", "snapshot", "    dot", "      x", "No violations."} {
		if !strings.Contains(r.String(), part) {
			t.Errorf("no %q in:\n%s", part, r)
		}
	}
	if text, err := json.Marshal(r); err != nil || !strings.Contains(string(text), `"violations":[]`) {
		t.Errorf("as JSON: %s, %v", text, err)
	}
}

func TestRunReportsItsAuditAndClientsThatWereTurnedAway(t *testing.T) {
	t.Parallel()
	ctx, config := briefRun(t, 2)
	config.Server = (&rules{fault: errors.New("planted")}).server()
	config.Server.MaxPlayers = 1
	r, err := sim.Run(ctx, config)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"planted", "1 of the clients stopped early: the server is full"} {
		if !strings.Contains(r.String(), want) {
			t.Errorf("no %q in:\n%s", want, r)
		}
	}
}

func TestRunFailsIfNobodyCanJoin(t *testing.T) {
	t.Parallel()
	ctx, config := briefRun(t, 2)
	config.Server.Password = "sesame"
	if _, err := sim.Run(ctx, config); !errors.Is(err, netcode.ErrWrongPassword) {
		t.Errorf("got %v", err)
	}
}

func TestRunThatEndsBeforeAnyAnswerNamesTheAddress(t *testing.T) {
	t.Parallel()
	silent, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	ctx, config := briefRun(t, 1)
	config.Connect, config.Duration = silent.LocalAddr().String(), 50*time.Millisecond
	if _, err := sim.Run(ctx, config); err == nil || !strings.Contains(err.Error(), config.Connect) {
		t.Errorf("got %v", err)
	}
}
