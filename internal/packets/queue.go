package packets

import "time"

// A write over TCP waits while the path is blocked. QueueLength packets may wait behind it, and none is sent once it has waited
// for StaleAfter.
const (
	QueueLength = 64
	StaleAfter  = 250 * time.Millisecond
)
