package replay

import (
	"iter"
	"runtime"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// unpackers are shared by all the recordings and excerpts of a process. Each holds some 200 states, and for a room of 16 is busy for
// about a millisecond. Rooms that opened together have their chunks due together, and would otherwise take one each.
var unpackers = func() chan *core.Unpacker {
	all := make(chan *core.Unpacker, 1+runtime.GOMAXPROCS(0)/4)
	for range cap(all) {
		all <- new(core.Unpacker)
	}
	return all
}()

// withUnpacked calls use with some records, which have only those of some seats. It may not keep them, and must not wait for
// anything meanwhile.
func withUnpacked(packed []*core.PackedRecord, wanted detail, seats schema.Group, use func(iter.Seq[*core.Record])) {
	unpacker := <-unpackers
	defer func() { unpackers <- unpacker }()
	unpacker.Steps = wanted == withSteps
	unpacker.Seats = seats
	use(unpacker.All(packed))
}
