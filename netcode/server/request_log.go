package server

import (
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/ring"
	"github.com/hindsight/hindsight/netcode/internal/words"
	"golang.org/x/time/rate"
)

// requestLog is a seat's memory of its requests, by which each takes effect once.
type requestLog struct {
	next     uint64
	outcomes []protocol.Outcome // of the latest ids before next
	kept     uint64             // a checkpoint has those before this one
	// restored says that nothing has been settled since one. The client may have had refusals that it lacks.
	restored bool
}

// recall returns the outcome of a request that must not be carried out. It reports false for the one that is next.
func (l *requestLog) recall(id uint64) (outcome protocol.Outcome, known bool) {
	if l.restored && id > l.next && id-l.next < 1<<20 {
		l.next = id
		l.kept = id
		l.outcomes = nil
	}
	switch age := l.next - id; {
	case id > l.next:
		return protocol.Outcome{ID: id, Refusal: core.RefusedOutOfTurn}, true
	case age > uint64(len(l.outcomes)):
		return protocol.Outcome{ID: id, Refusal: core.RefusedTooOld}, true
	case age > 0:
		return l.outcomes[uint64(len(l.outcomes))-age], true
	}
	return outcome, false
}

// settle notes how the next request came out.
func (l *requestLog) settle(refusal string) protocol.Outcome {
	outcome := protocol.Outcome{ID: l.next, Refusal: words.Printable(refusal, protocol.MaxText)}
	l.outcomes = ring.Append(l.outcomes, protocol.RequestWindow, outcome)
	l.next, l.restored = l.next+1, false
	return outcome
}

// requestLimits are a connection's: one for each kind of request, so that none can use up another's, and one for all.
type requestLimits struct {
	all   *rate.Limiter
	kinds map[uint8]*rate.Limiter
}

func (l *requestLimits) allow(now time.Time, kind uint8) bool {
	const burst, kindsAtOnce = 64, 3
	if l.all == nil {
		l.all, l.kinds = rate.NewLimiter(kindsAtOnce*protocol.RequestRate, kindsAtOnce*burst), map[uint8]*rate.Limiter{}
	}
	if l.kinds[kind] == nil {
		l.kinds[kind] = rate.NewLimiter(protocol.RequestRate, burst)
	}
	return l.all.AllowN(now, 1) && l.kinds[kind].AllowN(now, 1)
}
