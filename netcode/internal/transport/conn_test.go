package transport

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode/link"
)

func TestReplayWindowTakesEachPacketOnceInAnyOrder(t *testing.T) {
	over(t, link.Config{}, func(t *testing.T, p *path) {
		packets := p.hold(func() {
			for range counterWindow + 1 { // across the wrap of the counter's wire form
				p.client.Flush(time.Now(), []byte{1})
			}
		})
		if len(packets) != counterWindow+1 {
			t.Fatalf("the client sent %d packets, want %d", len(packets), counterWindow+1)
		}
		for i, packet := range slices.Backward(packets) {
			if took := p.server.Receive(time.Now(), packet); took != (i > 0) {
				t.Errorf("packet %d of %d: taken is %v", i, len(packets), took)
			}
		}
		for i, packet := range packets {
			if p.server.Receive(time.Now(), packet) {
				t.Errorf("packet %d was taken twice", i)
			}
		}
	})
}

func TestAnyFlippedBitIsRefusedAndDoesNotSpoilTheRealPacket(t *testing.T) {
	over(t, link.Config{}, func(t *testing.T, p *path) {
		packet := p.hold(func() { p.client.Flush(time.Now(), []byte("secret")) })[0]
		if bytes.Contains(packet, []byte("secret")) {
			t.Error("the payload is readable")
		}
		for bit := range 8 * len(packet) {
			flipped := slices.Clone(packet)
			flipped[bit/8] ^= 1 << (bit % 8)
			if p.server.Receive(time.Now(), flipped) {
				t.Errorf("taken with bit %d flipped", bit)
			}
		}
		if p.client.Receive(time.Now(), packet) {
			t.Error("the sender took its own packet")
		}
		p.listener.Receive(time.Now(), serverAddr, packet)
		if !p.server.Receive(time.Now(), packet) {
			t.Error("the real packet was refused, or had been taken from another address")
		}
	})
}

func TestCounterWrapsTwiceAndAnOldPacketStaysRefused(t *testing.T) {
	over(t, link.Config{}, func(t *testing.T, p *path) {
		var first []byte
		for i := range 1<<16 + 300 {
			now := time.Now().Add(time.Duration(i) * 10 * ms)
			packet := p.hold(func() { p.client.Flush(now, []byte{1}) })[0]
			if i == 0 {
				first = packet
			} else if i == 1<<16 && p.server.Receive(now, first) {
				t.Fatal("a packet was taken again when its short counter came round")
			}
			if !p.server.Receive(now, packet) {
				t.Fatalf("packet %d was refused", i)
			}
		}
	})
}

func TestReliableChannelWorksAcrossTheWrapsOfKCPsClock(t *testing.T) {
	for name, wrap := range map[string]uint32{"unsigned": 0, "signed": 1 << 31} {
		t.Run(name, func(t *testing.T) {
			over(t, link.Config{RTT: 100 * ms, Loss: 0.2}, func(t *testing.T, p *path) {
				// KCP's clock is private, but stamps each segment.
				p.client.stream.write([]byte{0})
				time.Sleep(time.Second)
				p.client.stream.flush(segmentSize, 1)
				clock := binary.LittleEndian.Uint32(p.client.stream.outbox.data[0][8:])
				p.next(p.server, 2*time.Second)
				p.run(2 * time.Second)
				time.Sleep(time.Duration(wrap-clock-6000) * ms) // the wrap is 2 to 4 s away
				for i := range byte(200) {
					p.client.Write(time.Now(), []byte{i})
					p.run(30 * ms)
				}
				for i := range byte(200) {
					if m := p.next(p.server, time.Second); m.Data[0] != i {
						t.Fatalf("message %d came in place of %d", m.Data[0], i)
					}
				}
			})
		})
	}
}

func TestLargeMessageArrivesWholeOverABadLink(t *testing.T) {
	for name, c := range map[string]struct {
		link   link.Config
		outage time.Duration
		limit  time.Duration
	}{
		"clean":  {link.Config{RTT: 100 * ms}, 0, 1700 * ms},
		"awful":  {link.Config{RTT: 300 * ms, Jitter: 60 * ms, Loss: 0.15, Burst: 4, Dup: 0.05, Reorder: 0.05}, 0, 8 * time.Second},
		"outage": {link.Config{RTT: 100 * ms}, 3 * time.Second, 2 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			over(t, c.link, func(t *testing.T, p *path) {
				large := make([]byte, 256<<10)
				_, _ = rand.NewChaCha8([32]byte{}).Read(large) // never fails
				p.server.Write(time.Now(), large)
				p.server.Write(time.Now(), []byte("after"))
				p.link.SetUnplugged(c.outage > 0)
				p.run(c.outage)
				p.link.SetUnplugged(false)
				start := time.Now()
				if !bytes.Equal(p.next(p.client, c.limit).Data, large) || string(p.next(p.client, time.Second).Data) != "after" {
					t.Error("the messages differ")
				}
				t.Log(time.Since(start))
			})
		})
	}
}

func TestStatsEstimateRoundTripJitterAndLoss(t *testing.T) {
	for _, c := range []link.Config{
		{RTT: 100 * ms}, {RTT: 150 * ms, Jitter: 15 * ms, Loss: 0.05}, {RTT: 300 * ms, Jitter: 60 * ms, Loss: 0.15},
	} {
		t.Run(c.String(), func(t *testing.T) {
			over(t, c, func(t *testing.T, p *path) {
				const samples = 20
				var mean Stats
				p.datagram = []byte{1}
				p.run(3 * time.Second)
				for range samples {
					p.run(time.Second)
					s := p.client.Stats()
					mean.RTT, mean.Jitter = mean.RTT+s.RTT/samples, mean.Jitter+s.Jitter/samples
					mean.LossIn, mean.LossOut = mean.LossIn+s.LossIn/samples, mean.LossOut+s.LossOut/samples
				}
				// Two even spreads of ±j add up to a mean deviation of 2j/3.
				if (mean.RTT-c.RTT).Abs() > c.RTT/20 || (mean.Jitter-2*c.Jitter/3).Abs() > c.Jitter/5+ms ||
					math.Abs(mean.LossIn-c.Loss) > c.Loss/3 || math.Abs(mean.LossOut-c.Loss) > c.Loss/3 {
					t.Errorf("estimated %v, jitter %v, loss %.3f in and %.3f out", mean.RTT, mean.Jitter, mean.LossIn, mean.LossOut)
				}
			})
		})
	}
}

func TestCloseReasonReachesThePeerEvenIfAllItsPacketsAreLost(t *testing.T) {
	over(t, link.Config{RTT: 20 * ms}, func(t *testing.T, p *path) {
		p.hold(func() { p.server.Close(time.Now(), 42) })
		p.await("the reason", 200*ms, func() bool {
			reason, _ := p.client.Closed()
			return reason == 42
		})
		p.listener.Sweep(time.Now())
		p.listener.Sweep(time.Now().Add(closeLinger + ms))
		if p.listener.Len() != 0 {
			t.Error("the listener keeps a closed connection")
		}
	})
}

func TestUnreadMessagesAreBoundedAndNoneIsLost(t *testing.T) {
	over(t, link.Config{}, func(t *testing.T, p *path) {
		const messages = 5000
		for i := range messages {
			p.client.Write(time.Now(), append(binary.AppendUvarint(nil, uint64(i)), make([]byte, 80)...))
		}
		p.datagram = []byte{1}
		p.run(3 * time.Second)
		s := p.server
		if len(s.messages) > maxMessages || len(s.datagrams) > maxDatagrams ||
			len(s.stream.partial) > 2*segmentSize || !p.client.Allowance(time.Now(), true).Blocked {
			t.Errorf("holding %d messages, %d datagrams and %d bytes", len(s.messages), len(s.datagrams), len(s.stream.partial))
		}
		p.datagram = nil
		for i := uint64(0); i < messages; {
			if m := p.next(p.server, time.Second); m.Reliable {
				if n, _ := binary.Uvarint(m.Data); n != i {
					t.Fatalf("message %d came in place of %d", n, i)
				}
				i++
			}
		}
	})
}

func TestServerTakesOnlyItsRateOfPackets(t *testing.T) {
	over(t, link.Config{}, func(t *testing.T, p *path) {
		time.Sleep(time.Second)
		taken := 0
		for range 2 * packetRate {
			if p.server.Receive(time.Now(), p.hold(func() { p.client.Flush(time.Now(), []byte{1}) })[0]) {
				taken++
			}
		}
		if taken != packetRate {
			t.Errorf("%d packets were taken at once", taken)
		}
	})
}
