package netcode

import (
	"slices"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
)

// The limits are written out wherever go doc is to show their values.
func TestLimitsAreTheSameInEveryPackage(t *testing.T) {
	for name, values := range map[string][]int{
		"MaxNameLength":   {MaxNameLength, core.MaxNameLength},
		"MaxText":         {core.MaxText, protocol.MaxText},
		"MaxData":         {MaxData, core.MaxData, protocol.MaxData},
		"MaxSnapshotSize": {MaxSnapshotSize, core.MaxSnapshotSize},
		"TransferKinds":   {core.TransferKinds, protocol.TransferKinds},
		"MaxTransfer":     {core.MaxTransfer, protocol.MaxTransfer},
	} {
		if slices.Min(values) != slices.Max(values) {
			t.Errorf("%s is %v", name, values)
		}
	}
}
