package replay

import (
	"iter"
	"runtime"
	"sync"

	"github.com/hindsight/hindsight/netcode/core"
)

// All the recordings and excerpts of a process share a few unpackers, since each holds a megabyte or two and is busy for about a
// millisecond. Rooms that opened together have their chunks due together, and would otherwise take one each.
var (
	unpackers     = sync.Pool{New: func() any { return new(core.Unpacker) }}
	unpackerTurns = make(chan struct{}, 1+runtime.GOMAXPROCS(0)/4)
)

// withUnpacked calls use with some records, which it may not keep. It must not wait for anything meanwhile.
func withUnpacked(packed []*core.PackedRecord, wanted detail, use func(iter.Seq[*core.Record])) {
	unpackerTurns <- struct{}{}
	defer func() { <-unpackerTurns }()
	unpacker := unpackers.Get().(*core.Unpacker)
	defer unpackers.Put(unpacker)
	unpacker.Steps = wanted == withSteps
	use(unpacker.All(packed))
}
