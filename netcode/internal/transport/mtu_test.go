package transport

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/link"
)

func TestSegmentsThatWereTooLargeTogetherAreRepeatedApart(t *testing.T) {
	over(t, link.Config{RTT: 20 * ms, MTU: 1000}, func(t *testing.T, p *path) {
		p.run(time.Second)
		tooLarge := 0
		p.tap = func(_ link.Direction, packet []byte) bool {
			if len(packet)+HeaderBytes(clientAddr) > 1000 {
				tooLarge++
			}
			return true
		}
		p.server.Write(time.Now(), make([]byte, 960)) // two segments, which fit one packet
		p.next(p.client, 30*time.Second)
		if tooLarge != 1 {
			t.Errorf("%d packets were too large for the path, want only the first try", tooLarge)
		}
	})
}

func TestLostSegmentIsBlamedOnSizeOnlyIfNothingAsLargePasses(t *testing.T) {
	for name, c := range map[string]struct {
		datagram int
		want     byte
	}{
		"larger packets pass":  {datagram: 500, want: 0},
		"smaller packets pass": {datagram: 50, want: protocol.ReasonLargePackets},
	} {
		t.Run(name, func(t *testing.T) {
			over(t, link.Config{RTT: 20 * ms}, func(t *testing.T, p *path) {
				p.datagram = make([]byte, c.datagram)
				p.run(time.Second)
				lost := 0
				p.tap = func(_ link.Direction, packet []byte) bool {
					extra := len(packet) - c.datagram
					holdsSegment := extra > 300 || len(packet) > 300 && len(packet) < 400
					if holdsSegment {
						lost++
					}
					return !holdsSegment
				}
				p.server.Write(time.Now(), make([]byte, 300))
				p.await("twenty losses, or a close", time.Minute, func() bool {
					_, closed := p.server.Closed()
					return closed || lost == 20
				})
				if got, _ := p.server.Closed(); got != c.want {
					t.Errorf("after %d losses the reason for closing is %d, want %d", lost, got, c.want)
				}
			})
		})
	}
}
