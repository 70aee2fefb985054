package transport

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"
)

func FuzzListener(f *testing.F) {
	d := newDoor()
	f.Add(newCaller(d.now).sent, false)
	f.Add(d.prove(clientAddr).sent, true)
	f.Add(padded([]byte{typeData}, 40), false)
	f.Fuzz(func(t *testing.T, packet []byte, proven bool) {
		d := newDoor()
		packet = slices.Clone(packet)
		if proven && len(packet) >= nonceEnd {
			copy(packet[nonceEnd:], d.cookie(d.now, clientAddr, packet[1:nonceEnd]))
		}
		if answer := d.knock(clientAddr, packet); len(answer) > len(packet) || !proven && d.Len() > 0 {
			t.Errorf("%d bytes drew %d, and left %d connections", len(packet), len(answer), d.Len())
		}
	})
}

func FuzzDialer(f *testing.F) {
	f.Add(typeCookie, make([]byte, cookieSize), false)
	f.Add(typeVersion, []byte{0, 9}, false)
	f.Add(typeAccept, bytes.Repeat([]byte{9}, acceptSize-nonceEnd), true)
	f.Fuzz(func(t *testing.T, kind byte, body []byte, proven bool) {
		d := newDoor()
		c := newCaller(d.now)
		if proven {
			c = d.prove(clientAddr)
		}
		if conn, _ := c.Receive(d.now, slices.Concat([]byte{kind}, c.sent[1:nonceEnd], body)); conn != nil {
			t.Fatal("a forgery completed the handshake")
		}
		if proven {
			if conn, err := c.Receive(d.now, d.knock(clientAddr, c.sent)); conn == nil {
				t.Errorf("after the forgery, the real answer gave %v", err)
			}
		}
	})
}

// FuzzSealedPayloads has a peer with the keys send anything. Both ends of a connection run this same code.
func FuzzSealedPayloads(f *testing.F) {
	const limit = 1024
	separator := []byte{0xfe, 0xfe}
	payload := func(flags byte, body ...[]byte) []byte {
		return slices.Concat([]byte{flags, 0xfe, 0x70, 0, 0, 0}, slices.Concat(body...))
	}
	f.Add(payload(flagClose, []byte{9}))
	f.Add([]byte{0, 0xfe, 0x71, 0, 0, 0, 40, 29}) // with a loss
	f.Add([]byte{0, 0xfe, 0x71, 0, 0, 0})         // that is cut off
	f.Add(payload(flagDatagram|flagKCP, []byte{2, 5, 5}, pushSegment(0, []byte{2, 7, 7})))
	f.Add(slices.Concat(payload(flagKCP, pushSegment(1, []byte{1, 2}), pushSegment(2, nil)), separator, payload(flagKCP, pushSegment(0, []byte{3, 0}))))
	f.Add(payload(flagKCP, []byte{1 | headBulk | headWindow | headNumber, 0, 0, 3, 0, 0, 0, 1})) // an ack with every part
	f.Add(payload(flagKCP, pushSegment(0, bytes.Repeat([]byte{0xff}, 12))))
	f.Fuzz(func(t *testing.T, script []byte) {
		d := newDoor()
		d.maxMessage = limit
		c := d.prove(clientAddr)
		client, _ := c.Receive(d.now, d.knock(clientAddr, c.sent))
		server := only(d.conns)
		d.Admit(server)
		server.Write(d.now, make([]byte, 5000)) // something for forged acks to refer to
		server.WriteBulk(make([]byte, 1000))
		server.Flush(d.now, nil)
		for plain := range bytes.SplitSeq(script, separator) {
			if len(plain) == 0 {
				continue
			}
			header := binary.BigEndian.AppendUint16([]byte{dataKind(client.id, flagsOf(plain))}, uint16(client.next))
			d.knock(clientAddr, client.seal.Seal(slices.Clone(header), new(scratch).nonceOf(client.next), plain[1:], header))
			client.next++
			d.now = d.now.Add(16 * ms)
			server.Flush(d.now, nil)
			for m, ok := server.Read(); ok; m, ok = server.Read() {
				if len(m.Data) == 0 || len(m.Data) > MaxDatagram || m.Reliable && len(m.Data) > limit {
					t.Fatalf("a message of %d bytes", len(m.Data))
				}
			}
			s := server.Stats()
			if len(server.stream.partial) > limit+2*segmentSize || len(d.answers) > 16+closeRepeats || s.RTT < 0 ||
				s.Jitter < 0 || s.LossIn > 1 ||
				s.Queue < 0 || s.Budget < 8*leastRate {
				t.Fatalf("%d bytes held, %d packets in answer, %+v", len(server.stream.partial), len(d.answers), s)
			}
		}
	})
}

func only(conns map[connKey]*entry) *Conn {
	for _, e := range conns {
		return &e.conn
	}
	return nil
}
