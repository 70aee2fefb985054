package client

import (
	"net/netip"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/ring"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/schema"
)

const (
	up = iota
	down
)

// traffic counts a client's bytes at each layer, independently.
type traffic struct {
	ways [2]struct {
		total, headers int64
		handshake      int64
		usage          transport.Usage
		messages       [protocol.NumTypes]int64
		overKCP        int64 // of those
	}
}

func (t *traffic) packet(way int, addr netip.AddrPort, packet []byte) {
	w := &t.ways[way]
	headers := int64(transport.HeaderBytes(addr))
	w.total += headers + int64(len(packet))
	w.headers += headers
	if transport.IsHandshake(packet) {
		w.handshake += int64(len(packet))
	}
}

// countedAs gives the line of a profile for each message about a partner, so that one player's has no empty lines for them.
var countedAs = [protocol.NumTypes]protocol.Type{
	protocol.TypePartnerWish:    protocol.TypeJoin,
	protocol.TypePartner:        protocol.TypeWelcome,
	protocol.TypePartnerInputs:  protocol.TypeInputs,
	protocol.TypePartnerRequest: protocol.TypeRequest,
	protocol.TypePartnerOutcome: protocol.TypeOutcome,
}

func (t *traffic) message(way int, m transport.Message) {
	kind, _ := protocol.Open(m.Data)
	switch {
	case kind >= protocol.NumTypes:
		kind = 0
	case kind.OfPartner():
		kind = countedAs[kind]
	}
	size := int64(len(m.Data))
	t.ways[way].messages[kind] += size
	if m.Reliable {
		t.ways[way].overKCP += size
	}
}

func (t *traffic) collect(conn *transport.Conn) {
	if conn == nil {
		return
	}
	in, out := conn.TakeUsage()
	for way, more := range [2]transport.Usage{up: out, down: in} {
		u := &t.ways[way].usage
		u.Framing += more.Framing
		u.Datagram += more.Datagram
		u.KCP += more.KCP
	}
}

// profile accounts for the bytes that have been counted and collected so far.
func (t *traffic) profile(s *schema.Schema, fields *delta.Tally) core.Profile {
	p := core.Profile{DownBytes: t.ways[down].total, UpBytes: t.ways[up].total}
	p.Up = t.shares(up, protocol.Type.GoesUp)
	for _, share := range t.shares(down, protocol.Type.GoesDown) {
		if share.Message == protocol.TypeSnapshot.String() {
			p.Down = appendFieldShares(p.Down, s, fields, share)
		} else {
			p.Down = append(p.Down, share)
		}
	}
	return p
}

func (t *traffic) shares(way int, travels func(protocol.Type) bool) []core.Share {
	w := &t.ways[way]
	shares := []core.Share{
		{Message: "IP and UDP", Bytes: float64(w.headers)},
		{Message: "handshake", Bytes: float64(w.handshake)},
		{Message: "seal and acks", Bytes: float64(w.usage.Framing)},
		{Message: "KCP overhead", Bytes: float64(w.usage.KCP - w.overKCP)},
		{Message: "discarded", Bytes: float64(w.total - w.headers - w.handshake - w.usage.Framing - w.usage.Datagram - w.usage.KCP)},
	}
	for kind := protocol.TypeJoin; kind < protocol.NumTypes; kind++ {
		if travels(kind) && !kind.OfPartner() {
			shares = append(shares, core.Share{Message: kind.String(), Bytes: float64(w.messages[kind])})
		}
	}
	return shares
}

// appendFieldShares splits the share of snapshots.
func appendFieldShares(shares []core.Share, s *schema.Schema, fields *delta.Tally, snapshots core.Share) []core.Share {
	add := func(kind, field string, bits int64) {
		shares = append(shares, core.Share{Message: snapshots.Message, Kind: kind, Field: field, Bytes: float64(bits) / 8})
		snapshots.Bytes -= float64(bits) / 8
	}
	for k, kind := range s.Kinds {
		add(kind.Name, "presence", fields[k][delta.Presence])
		for i, f := range kind.Fields {
			add(kind.Name, f.Name, fields[k][i])
		}
	}
	snapshots.Kind = "header"
	return append(shares, snapshots)
}

// rateMeter counts what has happened in the last second.
type rateMeter []time.Time

func (m *rateMeter) add(now time.Time) {
	const most = 256
	m.rate(now)
	*m = ring.Append(*m, most, now)
}

func (m *rateMeter) rate(now time.Time) float64 {
	old, _ := slices.BinarySearchFunc(*m, now.Add(-time.Second+time.Nanosecond), time.Time.Compare)
	*m = slices.Delete(*m, 0, old)
	return float64(len(*m))
}
