package transport

import (
	"time"

	kcp "github.com/xtaci/kcp-go/v5"
)

// staleAcks is for how long after a pause an ack may be of a segment from before it.
const staleAcks = time.Second

// pauseGuard notices that the caller's clock has stood still. KCP reads the process's clock, so it would take the
// pause for a round trip, and wait as long before it next repeated a lost segment.
type pauseGuard struct {
	process, caller time.Time // both clocks at the last packet
	until           time.Time
}

// packetType says how KCP is to take a packet that arrived at now. It times none that it believes were recovered by
// error correction.
func (g *pauseGuard) packetType(now time.Time) kcp.PacketType {
	process := time.Now()
	if !g.process.IsZero() && process.Sub(g.process)-now.Sub(g.caller) > outage {
		g.until = now.Add(staleAcks)
	}
	g.process, g.caller = process, now
	if now.Before(g.until) {
		return kcp.IKCP_PACKET_FEC
	}
	return kcp.IKCP_PACKET_REGULAR
}
