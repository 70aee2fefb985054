package fairplay

import (
	"math"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/sim"
)

func TestBandwidthProfileAddsUpToTheBytesOnTheLink(t *testing.T) {
	const headers = 20 + 8
	for name, c := range map[string]struct {
		over     string
		reliable bool
	}{"clean": {"", false}, "over KCP": {"", true}, "bad": {"mobile,dup=5%,reorder=5%,outage=3s@2s", false}} {
		t.Run(name, func(t *testing.T) {
			s := setup{Map: pit, Bots: 3, Fog: true}
			s.Server.Timeout = 2 * time.Second
			play(t, s, func(t *testing.T, a *arena) {
				p := a.Pilots(1, netcode.ClientConfig{Settings: netcode.Settings{Reliable: c.reliable}}, c.over)[0]
				p.Pilot = restless(1, &p.Scene)
				packets, payload := [2]int64{link.Up: 1}, [2]int64{} // the first hello has left already
				p.Tap = func(dir link.Direction, packet []byte) bool {
					packets[dir]++
					payload[dir] += int64(len(packet))
					return true
				}
				a.Run(7 * time.Second)
				b := a.Report().Bandwidth
				equal(t, "bytes up", b.UpBytes, p.BytesUp+headers*packets[link.Up])
				equal(t, "bytes down", b.DownBytes, payload[link.Down]+headers*packets[link.Down])
				clean := c.over == ""
				if clean {
					equal(t, "bytes down, as the server sent them", payload[link.Down], p.BytesDown)
				}
				for total, shares := range map[*int64][]sim.Share{&b.UpBytes: b.Up, &b.DownBytes: b.Down} {
					sum := 0.0
					for _, s := range shares {
						// These would be a way to add up without accounting for anything.
						sum += s.Bytes
						if s.Bytes < 0 || clean && s.Message == "discarded" {
							t.Errorf("a share of %+v", s)
						}
					}
					if math.Abs(sum-float64(*total)) > 0.01 {
						t.Errorf("the shares add up to %g of %d bytes", sum, *total)
					}
				}
			})
		})
	}
}
