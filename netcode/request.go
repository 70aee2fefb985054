package netcode

import (
	"errors"
	"slices"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/internal/words"
	"github.com/hindsight/hindsight/netcode/schema"
)

const (
	// A server closes a connection that goes beyond this rate. A client keeps to half of it.
	requestRate  = 20 // a second
	requestBurst = 64
	// maxPendingRequests is well inside the window of outcomes that a seat remembers.
	maxPendingRequests = 16
	keptRequests       = 32 // in a View
)

// Reasons that this package gives for refusing a request.
const (
	RefusedTooOld    = "too old"     // its outcome is no longer remembered
	RefusedOutOfTurn = "out of turn" // an earlier id has not been used
)

// Errors from [Client.Request].
var (
	ErrNotLive = errors.New("not connected")
	ErrBusy    = errors.New("too many requests at once")
)

// Request asks the rules for something that must happen at most once, such as a purchase. Its id counts a seat's
// requests and is the same on every connection, so a retry gets the first outcome.
type Request struct {
	ID     uint64
	Kind   uint8 // the game's own
	Target int32 // the game's own
}

// Ticket follows a request on the client.
type Ticket struct {
	Request
	Settled bool
	Refusal string      // empty if it was done
	Tick    schema.Tick // the client's, when it was made or settled
}

// ledger is a seat's memory of its requests.
type ledger struct {
	next     uint64
	outcomes []protocol.Outcome // of the latest ids before next
}

func (r *Room) receiveRequest(s *seat, m protocol.Request) {
	if !s.peer.requests.AllowN(r.now, 1) {
		r.disconnect(s, ErrFlood)
		return
	}
	l, outcome := &s.ledger, protocol.Outcome{ID: m.ID}
	switch age := l.next - m.ID; {
	case m.ID > l.next:
		outcome.Refusal = RefusedOutOfTurn
	case age > uint64(len(l.outcomes)):
		outcome.Refusal = RefusedTooOld
	case age > 0:
		outcome = l.outcomes[uint64(len(l.outcomes))-age]
	default:
		s.contact = r.now // a request may be the first word after a silence
		r.setAway(s, false)
		outcome.Refusal = words.Printable(r.rules.Handle(s.id, Request(m)), protocol.MaxText)
		l.outcomes = appendBounded(l.outcomes, protocol.RequestWindow, outcome)
		l.next++
		r.seatLog(s).Debug("request", "id", m.ID, "kind", m.Kind, "refusal", outcome.Refusal)
		if hook := r.config.Hooks.Handled; hook != nil {
			hook(r, s.id, Request(m))
		}
	}
	r.write(s, protocol.TypeOutcome, outcome.Code)
}

// tickets is a client's memory of its requests.
type tickets struct {
	next    uint64
	recent  []Ticket
	limiter *rate.Limiter
}

// Request sends a request, and again after each resume until it has an outcome. View.Tickets follows it.
func (c *Client) Request(kind uint8, target int32) (id uint64, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := &c.tickets
	if c.status.Phase != Live {
		return 0, ErrNotLive
	}
	oldest := slices.IndexFunc(t.recent, func(t Ticket) bool { return !t.Settled })
	if oldest >= 0 && len(t.recent)-oldest >= maxPendingRequests || !t.limiter.AllowN(c.now, 1) {
		return 0, ErrBusy
	}
	request := protocol.Request{ID: t.next, Kind: kind, Target: target}
	t.next++
	t.recent = appendBounded(t.recent, keptRequests, Ticket{Request: Request(request), Tick: c.inputs.committed})
	c.write(c.conn, protocol.TypeRequest, request.Code)
	return request.ID, nil
}

func (c *Client) receiveOutcome(r *wire.Coder) {
	var o protocol.Outcome
	o.Code(r)
	if r.Finish() == nil {
		c.settle(o)
	}
}

func (c *Client) settle(o protocol.Outcome) {
	for i := range c.tickets.recent {
		if t := &c.tickets.recent[i]; t.ID == o.ID && !t.Settled {
			t.Settled, t.Refusal, t.Tick = true, words.Printable(o.Refusal, protocol.MaxText), c.inputs.committed
			c.log.Info("request settled", "id", t.ID, "kind", t.Kind, "refusal", t.Refusal)
		}
	}
}

// resumeRequests settles what the server completed while the client could not hear, and repeats the rest.
func (c *Client) resumeRequests(w *protocol.Welcome) {
	c.tickets.next = max(c.tickets.next, w.NextRequest)
	for _, o := range w.Outcomes {
		c.settle(o)
	}
	for _, t := range c.tickets.recent {
		if request := protocol.Request(t.Request); !t.Settled {
			c.write(c.conn, protocol.TypeRequest, request.Code)
		}
	}
}

// appendBounded appends x to a list of at most limit elements, dropping the oldest.
func appendBounded[T any](list []T, limit int, x T) []T {
	return append(slices.Delete(list, 0, max(len(list)+1-limit, 0)), x)
}
