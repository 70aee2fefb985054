package client

import (
	"errors"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/words"
	"github.com/hindsight/hindsight/netcode/schema"
)

const (
	// How many requests, and how many bytes of data, may await an outcome: of one kind, and in all. Beyond the limit for
	// all, a kind may still have one. That stays inside the window of outcomes that a seat remembers.
	pendingOfKind, pendingInAll, pendingAtMost = 16, 40, 56
	bytesOfKind                                = 4 * core.MaxData
	keptRequests                               = 32 // in a View, beside those that await an outcome

	kindRate = protocol.RequestRate / 2 // a second
)

// Errors from [Client.Request].
var (
	ErrNotLive = errors.New("not connected")
	ErrBusy    = errors.New("too many requests at once")
)

// tickets is a client's memory of its requests.
type tickets struct {
	next   uint64
	recent []core.Ticket

	kinds map[uint8]*rate.Limiter
	// all is for every kind together, and reserve for those that have been quiet once that is used up.
	all, reserve *rate.Limiter
}

// allow reports whether a request of a kind is within the rates, and counts it if so.
func (t *tickets) allow(now time.Time, kind uint8) bool {
	if t.kinds == nil {
		t.kinds = map[uint8]*rate.Limiter{}
		t.all = rate.NewLimiter(3*kindRate, pendingInAll)
		t.reserve = rate.NewLimiter(kindRate, pendingOfKind)
	}
	if t.kinds[kind] == nil {
		t.kinds[kind] = rate.NewLimiter(kindRate, pendingOfKind)
	}
	own := t.kinds[kind]
	tokens := own.TokensAt(now)
	if tokens < 1 {
		return false
	}
	quiet := tokens >= pendingOfKind-1
	allowed := t.all.AllowN(now, 1)
	if !allowed && quiet {
		allowed = t.reserve.AllowN(now, 1)
	}
	return allowed && own.AllowN(now, 1)
}

// open returns the next request, to be sent.
func (t *tickets) open(now time.Time, r core.Request, tick schema.Tick) (protocol.Request, error) {
	pending := 0
	ofKind := 0
	bytes := len(r.Data)
	for _, old := range t.recent {
		if !old.Settled {
			pending++
		}
		if !old.Settled && old.Kind == r.Kind {
			ofKind++
			bytes += len(old.Data)
		}
	}
	kindFull := ofKind >= pendingOfKind || bytes > bytesOfKind
	allFull := pending >= pendingInAll && ofKind > 0 || pending >= pendingAtMost
	if kindFull || allFull || !t.allow(now, r.Kind) {
		return protocol.Request{}, ErrBusy
	}
	r.ID = t.next
	t.next++
	if len(t.recent)-pending >= keptRequests {
		t.forgetOne()
	}
	t.recent = append(t.recent, core.Ticket{Request: r, Tick: tick})
	return protocol.Request(r), nil
}

// forgetOne drops the oldest settled ticket of the kind that has most, so that chatter does not hide another's outcome.
func (t *tickets) forgetOne() {
	var settled [256]int
	var most uint8
	for _, old := range t.recent {
		if old.Settled {
			settled[old.Kind]++
			if settled[old.Kind] > settled[most] {
				most = old.Kind
			}
		}
	}
	i := slices.IndexFunc(t.recent, func(old core.Ticket) bool { return old.Settled && old.Kind == most })
	t.recent = slices.Delete(t.recent, i, i+1)
}

// settle returns the ticket that an outcome is for, or nil if none waits for it.
func (t *tickets) settle(o protocol.Outcome, tick schema.Tick) *core.Ticket {
	for i := range t.recent {
		ticket := &t.recent[i]
		if ticket.ID == o.ID && !ticket.Settled {
			ticket.Settled = true
			ticket.Refusal = words.Printable(o.Refusal, protocol.MaxText)
			ticket.Tick = tick
			return ticket
		}
	}
	return nil
}

// resume takes the id that the server expects next, and returns the requests that have no outcome yet.
func (t *tickets) resume(next uint64) (unsettled []protocol.Request) {
	t.next = max(t.next, next)
	for _, ticket := range t.recent {
		if !ticket.Settled {
			unsettled = append(unsettled, protocol.Request(ticket.Request))
		}
	}
	return unsettled
}
