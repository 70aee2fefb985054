package server_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestResultOnTheLastTickIsGivenOnce(t *testing.T) {
	for _, checkpoints := range []bool{false, true} {
		for _, outage := range []time.Duration{0, 500 * time.Millisecond, time.Minute} {
			t.Run(fmt.Sprint("checkpoints ", checkpoints, ", outage ", outage), func(t *testing.T) {
				var config netcode.ServerConfig
				if checkpoints {
					config.Checkpoints = t.TempDir()
				}
				openLounge(t, config, func(l *lounge) {
					l.SetDisk(50*time.Millisecond, nil)
					heard, lastTicks := 0, 0
					hooks := netcode.ClientHooks{Event: func(string, schema.Seat, *netcode.Event) { heard++ }}
					p := l.knock("192.168.1.2", netcode.ClientConfig{Hooks: hooks})
					back := time.Now().Add(outage)
					p.Tap = func(link.Direction, []byte) bool { return !time.Now().Before(back) }
					l.onTick = func() {
						lastTicks++
						if err := l.room.Announce(p.View.Status.Seat, netcode.Event{Kind: 1}); err != nil {
							l.t.Error(err)
						}
						l.room.End()
					}
					l.Await("the room to close", 3*time.Second, func() bool { return len(l.Server.Status(time.Now()).Rooms) == 0 })
					if lastTicks != 1 {
						l.t.Errorf("the rules have had %d last ticks, want 1", lastTicks)
					}
					if outage == time.Minute {
						return // the room does not wait for so long
					}
					l.Run(time.Second)
					l.expect("the player", p, netcode.ErrShutdown)
					if heard != 1 {
						l.t.Errorf("the player has had %d results, want 1", heard)
					}
				})
			})
		}
	}
}
