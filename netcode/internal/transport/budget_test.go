package transport

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/link"
)

// flood keeps the server's transfers coming for a time, and returns the rate at which they arrived in kbit/s and the
// longest round trip.
func (p *path) flood(d time.Duration) (kbits float64, rtt time.Duration) {
	received := 0
	for range d / ms {
		for p.server.Spare(time.Now()) {
			p.server.WriteBulk(make([]byte, 1000))
		}
		p.step()
		for m, ok := p.client.ReadBulk(); ok; m, ok = p.client.ReadBulk() {
			received += len(m.Data)
		}
		rtt = max(rtt, p.client.Stats().RTT)
	}
	return float64(received) / kbit / d.Seconds(), rtt
}

func TestTransfersUseMostOfAPathAndBuildLittleQueue(t *testing.T) {
	for _, c := range []link.Config{
		{RTT: 40 * ms, Rate: 256_000, Queue: 2 * time.Second},
		{RTT: 40 * ms, Rate: 256_000},
		{RTT: 10 * ms, Rate: 4_000_000, Queue: time.Second},
		{RTT: 150 * ms, Jitter: 15 * ms, Loss: 0.05, Rate: 1_000_000, Queue: 2 * time.Second},
	} {
		t.Run(c.String(), func(t *testing.T) {
			over(t, c, func(t *testing.T, p *path) {
				p.datagram = []byte("play")
				p.flood(3 * time.Second)
				kbits, rtt := p.flood(10 * time.Second)
				t.Logf("%.0f kbit/s at up to %v", kbits, rtt)
				if share := 1000 * kbits / float64(c.Rate); share < 0.6 || rtt > c.RTT+100*ms || !p.server.Stats().Full {
					t.Errorf("parcels had %.0f%% of the path, and the server found %+v", 100*share, p.server.Stats())
				}
			})
		})
	}
}

func TestNeitherRandomLossNorAQueueTheOtherWayShortensTheBudget(t *testing.T) {
	over(t, link.Config{RTT: 100 * ms, Jitter: 15 * ms, Loss: 0.1, Rate: 500_000, Queue: time.Second}, func(t *testing.T, p *path) {
		p.datagram = []byte("play")
		p.run(3 * time.Second)
		for i := range 5000 {
			if i%12 == 0 { // somebody's upload
				p.link.Send(time.Now(), link.Up, link.Packet{Data: make([]byte, 800)})
			}
			p.step()
			if p.server.Stats().Budget < 8*trustedRate {
				t.Fatalf("after %d ms: %+v", i, p.server.Stats())
			}
		}
		if s := p.client.Stats(); s.RTT < 150*ms {
			t.Errorf("no queue stood on the way up: %+v", s)
		}
	})
}

func TestReliableMessageDoesNotWaitBehindATransfer(t *testing.T) {
	over(t, link.Config{RTT: 40 * ms, Rate: 128_000, Queue: 2 * time.Second}, func(_ *testing.T, p *path) {
		p.flood(5 * time.Second)
		p.server.Write(time.Now(), []byte("verdict"))
		p.next(p.client, 150*ms)
	})
}

func TestSegmentThatWaitsInADeepQueueIsNotTakenForTooLarge(t *testing.T) {
	over(t, link.Config{RTT: 20 * ms, Rate: 256_000, Queue: 5 * time.Second}, func(t *testing.T, p *path) {
		p.datagram = []byte("play")
		p.run(3 * time.Second)
		for i := range 120 { // the queue fills while our own packets go on arriving
			p.link.Send(time.Now(), link.Down, link.Packet{Data: make([]byte, 1000)})
			p.server.Write(time.Now(), make([]byte, 1+500*(i/119)))
			p.run(8 * ms)
		}
		p.run(6 * time.Second)
		if reason, closed := p.server.Closed(); closed {
			t.Errorf("closed for reason %d", reason)
		}
		var sizes []int
		for m, ok := p.client.Read(); ok; m, ok = p.client.Read() {
			if m.Reliable {
				sizes = append(sizes, len(m.Data))
			}
		}
		if len(sizes) != 120 || sizes[119] != 501 {
			t.Errorf("messages of %v bytes came, want 120, the last of 501", sizes)
		}
	})
}

func TestClientMayNotSendTransfersUnlessAllowed(t *testing.T) {
	over(t, link.Config{}, func(t *testing.T, p *path) {
		p.client.WriteBulk([]byte("a stream that nobody would read"))
		p.run(time.Second)
		if reason, _ := p.server.Closed(); reason != protocol.ReasonMalformed {
			t.Errorf("the server's end has the reason %d", reason)
		}
	})
}
