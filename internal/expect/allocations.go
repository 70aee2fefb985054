package expect

import "testing"

// NeedsExactPools skips the rest of a test under the race detector, where a sync.Pool drops some of what it is given. Call it before
// counting the allocations of code that uses one.
func NeedsExactPools(t testing.TB) {
	t.Helper()
	if raceDetector {
		t.Skip("the race detector makes pools allocate")
	}
}
