package transport

import (
	"bytes"
	"testing"
	"time"

	kcp "github.com/xtaci/kcp-go/v5"

	"github.com/hindsight/hindsight/netcode/link"
)

func TestReliableChannelWorksAcrossTheWrapOfASegmentsShortNumber(t *testing.T) {
	over(t, link.Config{RTT: 2 * ms, Loss: 0.02}, func(t *testing.T, p *path) {
		const batch = 32
		for n := 0; n < 1<<16+10*batch; n += batch {
			for i := range batch { // a segment each
				p.server.stream.kcp.Send([]byte{2, byte((n + i) >> 8), byte(n + i)})
			}
			p.server.stream.settle()
			for i := range batch {
				if m := p.next(p.client, 5*time.Second); m.Data[0] != byte((n+i)>>8) || m.Data[1] != byte(n+i) {
					t.Fatalf("% x came in place of message %d", m.Data, n+i)
				}
			}
		}
	})
}

func TestSegmentsAreShortOnTheWireAndComeBackWhole(t *testing.T) {
	for name, c := range map[string]struct {
		header segmentHeader
		data   []byte
		size   int
	}{
		"data":               {segmentHeader{mainStream, kcp.IKCP_CMD_PUSH, kcpWindow, 900, 7, 0}, []byte{1, 2}, shortHeader + 1 + 2},
		"bulk data, no room": {segmentHeader{bulkStream, kcp.IKCP_CMD_PUSH, 0, 900, 7, 0}, []byte{1}, shortHeader + 1 + 1 + 1},
		"ack":                {segmentHeader{mainStream, kcp.IKCP_CMD_ACK, kcpWindow, 900, 7, 8}, nil, shortHeader},
		"ack beyond a gap":   {segmentHeader{mainStream, kcp.IKCP_CMD_ACK, kcpWindow, 900, 7, 3}, nil, shortHeader + 2},
		"word of the window": {segmentHeader{mainStream, kcp.IKCP_CMD_WINS, 5, 900, 7, 8}, nil, shortHeader + 1},
	} {
		var sender, receiver stream
		want := appendSegment(nil, c.header, c.data)
		short := sender.appendShort(nil, want)
		got, rest := receiver.appendLong(nil, short)
		if !bytes.Equal(got, want) || len(rest) != 0 || len(short) != c.size {
			t.Errorf("%s: %x went as %x and came back as %x, want it whole from %d bytes", name, want, short, got, c.size)
		}
		for n := 1; n < len(short); n++ {
			if got, _ := receiver.appendLong(nil, short[:n]); got != nil {
				t.Errorf("%s: its first %d bytes were taken for %x", name, n, got)
			}
		}
	}
}
