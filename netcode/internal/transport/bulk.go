package transport

// Spare reports whether the reliable channel can take a segment of bulk data and still be far from congested, so that
// what cannot wait never queues behind it.
func (c *Conn) Spare() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	waiting := len(c.stream.unsent) / segmentSize
	return waiting < segmentsPerFlush/2 && c.stream.kcp.WaitSnd()+waiting < kcpWindow/4
}
