// Package testlength tells tests whether to make their long runs. Without them, go test ./... is quick enough to run
// after every change. .ci/run makes them all.
package testlength

import (
	"os"
	"testing"
)

// Long reports whether the long runs are asked for, with HINDSIGHT_LONG=1. A flag of go test would not do, since that
// fails in each package which does not declare it. Under -short, as for the race detector, they never are.
func Long() bool { return os.Getenv("HINDSIGHT_LONG") == "1" && !testing.Short() }

// SkipUnlessLong skips a test that is a long run from start to end.
func SkipUnlessLong(t testing.TB) {
	t.Helper()
	if !Long() {
		t.Skip("a long run: set HINDSIGHT_LONG=1")
	}
}

// Choose returns quick, or long if the long runs are asked for: a number of seeds, for instance.
func Choose[T any](quick, long T) T {
	if Long() {
		return long
	}
	return quick
}
