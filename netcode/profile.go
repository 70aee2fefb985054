package netcode

import (
	"net/netip"

	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
)

// Profile accounts for every byte that a client has received and sent since it started.
type Profile struct {
	Down, Up           []Share // each adds up to its total; the same shares come in the same order every time
	DownBytes, UpBytes int64   // counted at the socket, with IP and UDP headers
}

// Share is one line of a Profile.
type Share struct {
	Message string  // a message type, or a layer beneath them such as "IP and UDP"
	Kind    string  // within snapshots: an entity kind, or "header"
	Field   string  // within a kind: a field, or "presence" for ids and the bits that say what changed
	Bytes   float64 // fields take fractions of bytes
}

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
	fields delta.Tally
}

func (t *traffic) packet(way int, addr netip.AddrPort, packet []byte) {
	w, headers := &t.ways[way], int64(transport.HeaderBytes(addr))
	w.total += headers + int64(len(packet))
	w.headers += headers
	if transport.IsHandshake(packet) {
		w.handshake += int64(len(packet))
	}
}

func (t *traffic) message(way int, kind protocol.Type, m transport.Message) {
	if kind >= protocol.NumTypes {
		kind = 0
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
		u.Framing, u.Datagram, u.KCP = u.Framing+more.Framing, u.Datagram+more.Datagram, u.KCP+more.KCP
	}
}

// Profile returns the client's use of the network by message type, entity kind and field.
func (c *Client) Profile() Profile {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := &c.traffic
	t.collect(c.conn)
	if c.attempt != nil {
		t.collect(c.attempt.conn)
	}
	p := Profile{DownBytes: t.ways[down].total, UpBytes: t.ways[up].total}
	p.Up = t.shares(up, protocol.TypeJoin, protocol.TypeWelcome)
	for _, s := range t.shares(down, protocol.TypeWelcome, protocol.NumTypes) {
		if s.Message == protocol.TypeSnapshot.String() {
			p.Down = c.appendFieldShares(p.Down, s)
		} else {
			p.Down = append(p.Down, s)
		}
	}
	return p
}

func (t *traffic) shares(way int, first, end protocol.Type) []Share {
	w := &t.ways[way]
	shares := []Share{
		{Message: "IP and UDP", Bytes: float64(w.headers)},
		{Message: "handshake", Bytes: float64(w.handshake)},
		{Message: "seal and acks", Bytes: float64(w.usage.Framing)},
		{Message: "KCP overhead", Bytes: float64(w.usage.KCP - w.overKCP)},
		{Message: "discarded", Bytes: float64(w.total - w.headers - w.handshake - w.usage.Framing - w.usage.Datagram - w.usage.KCP)},
	}
	for kind := first; kind < end; kind++ {
		shares = append(shares, Share{Message: kind.String(), Bytes: float64(w.messages[kind])})
	}
	return shares
}

// appendFieldShares splits the share of snapshots.
func (c *Client) appendFieldShares(shares []Share, snapshots Share) []Share {
	add := func(kind, field string, bits int64) {
		shares = append(shares, Share{snapshots.Message, kind, field, float64(bits) / 8})
		snapshots.Bytes -= float64(bits) / 8
	}
	for k, kind := range c.game.Schema.Kinds {
		add(kind.Name, "presence", c.traffic.fields[k][delta.Presence])
		for i, f := range kind.Fields {
			add(kind.Name, f.Name, c.traffic.fields[k][i])
		}
	}
	snapshots.Kind = "header"
	return append(shares, snapshots)
}
