package client

import (
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is what a client does when the server's clock has fallen far behind its own.

// strayed reports whether a snapshot that has just come shows that the clocks must be set afresh.
func (c *Client) strayed(h *protocol.Snapshot, reliable bool) bool {
	if h.Tick <= c.snapshots.header.Tick || len(c.snapshots.snapshots) == 0 {
		return false
	}
	// While nothing is acknowledged no round trip is measured, so a queue may have grown unnoticed.
	unmeasured := c.now.Sub(c.session.conn.Stats().Acked)
	return c.inputs.strayed(c.now, h, c.snapshots.receivedAt, c.session.longestWait(c.now, reliable)+unmeasured)
}

// forgetTime has both clocks set afresh from a snapshot. It is the one way in which drawn time can run backward.
func (c *Client) forgetTime(snapshot schema.Tick) {
	newest := &c.snapshots.snapshots.newest().Current
	c.session.log.Warn("the server's clock has fallen behind", "input", c.inputs.committed, "tick", newest.Tick)
	c.inputs.reset(snapshot)
	if c.partner != nil {
		c.partner.inputs.reset(snapshot)
	}
	c.interpolator = interpolator{}
	c.presenter.forgetTime()
	c.stats.Lead = 0
	c.inbox.shots.dropAfter(newest.Tick) // their ticks will come again
	c.predictor.restart(newest)
}
