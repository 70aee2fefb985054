package transport

import (
	"bytes"
	"net/netip"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/netcode/link"
)

// transfer sends some messages over the server's bulk stream, waits for them, and returns the bytes of KCP that it took.
func (p *path) transfer(first, messages int) int64 {
	p.t.Helper()
	message := func(i int) []byte { return bytes.Repeat([]byte{byte(first + i)}, 500) }
	p.server.TakeUsage()
	for i := range messages {
		p.server.WriteBulk(message(i))
	}
	for i := range messages {
		var m Message
		p.await("a bulk message", 10*time.Second, func() (ok bool) {
			m, ok = p.client.ReadBulk()
			return ok
		})
		if !bytes.Equal(m.Data, message(i)) {
			p.t.Fatalf("message %d came in place of %d", m.Data[0], first+i)
		}
	}
	p.await("the end of the bulk stream", 10*time.Second, func() bool { return p.server.bulk == nil })
	_, out := p.server.TakeUsage()
	return out.KCP
}

func TestTransfersGoOnInOrderAfterTheirStreamHasBeenDisposedOf(t *testing.T) {
	over(t, link.Config{RTT: 150 * ms, Jitter: 30 * ms, Loss: 0.15, Dup: 0.05, Reorder: 0.05}, func(t *testing.T, p *path) {
		for i := range 10 {
			p.transfer(7*i, 7)
		}
		if _, extra := p.client.ReadBulk(); extra {
			t.Error("a message came twice")
		}
	})
}

func TestStreamThatTakesOverKnowsALongRoundTrip(t *testing.T) {
	over(t, link.Config{RTT: 400 * ms}, func(t *testing.T, p *path) {
		p.datagram = []byte{1}
		p.run(2 * time.Second)
		p.transfer(0, 1)
		if sent := p.transfer(1, 1); sent > 600 {
			t.Errorf("a message of 500 bytes took %d, so it was repeated before its ack could come", sent)
		}
	})
}

func TestStreamThatHasReceivedIsKept(t *testing.T) {
	over(t, link.Config{RTT: 20 * ms}, func(t *testing.T, p *path) {
		p.server.AllowUploads()
		for i := range byte(3) {
			p.client.WriteBulk([]byte{i})
			p.run(3 * time.Second)
			if m, ok := p.server.ReadBulk(); !ok || m.Data[0] != i {
				t.Fatalf("upload %d came as %v", i, m.Data)
			}
		}
	})
}

func TestStreamsSleepOnceAllIsAcknowledgedWhateverWasLost(t *testing.T) {
	over(t, link.Config{RTT: 50 * ms, Loss: 0.3, Dup: 0.1}, func(t *testing.T, p *path) {
		for i := range byte(30) {
			p.server.Write(time.Now(), []byte{i})
			if m := p.next(p.client, 10*time.Second); m.Data[0] != i {
				t.Fatalf("message %d came in place of %d", m.Data[0], i)
			}
			p.await("both ends to sleep", 10*time.Second, func() bool { return !p.server.stream.awake && !p.client.stream.awake })
			if waiting := p.server.stream.kcp.WaitSnd(); waiting != 0 {
				t.Fatalf("the server sleeps on %d segments", waiting)
			}
		}
	})
}

func TestReaderThatCatchesUpOpensItsWindowAtOnce(t *testing.T) {
	over(t, link.Config{RTT: 20 * ms}, func(t *testing.T, p *path) {
		p.server.AllowUploads()
		const messages = 2 * kcpWindow
		for range messages {
			p.client.WriteBulk(make([]byte, 100))
			p.run(20 * ms)
		}
		p.run(5 * time.Second) // by which the sender seldom asks
		if !p.server.bulk.shut || !p.client.SendsBulk() {
			t.Fatal("the window has not held the sender back")
		}
		newest := p.server.bulk.landmarks.number
		p.await("more than had come", 100*ms, func() bool {
			p.server.ReadBulk()
			return p.server.bulk.landmarks.number > newest
		})
	})
}

func TestPacketWithoutReliableMessagesIsSentWithoutAllocating(t *testing.T) {
	d := newDoor()
	c := d.prove(clientAddr)
	client, _ := c.Receive(d.now, d.knock(clientAddr, c.sent))
	client.send = func(netip.AddrPort, []byte) {}
	datagram := make([]byte, 50)
	expect.NeedsExactPools(t)
	if n := testing.AllocsPerRun(1000, func() { client.Flush(d.now, datagram) }); n > 0 {
		t.Errorf("a flush allocates %v times", n)
	}
}
