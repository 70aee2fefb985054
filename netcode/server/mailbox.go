package server

import (
	"slices"
	"sync"

	"github.com/hindsight/hindsight/netcode/internal/transport"
)

// mailbox holds the arrivals that wait for a room's next turn. Its lock may be taken under the directory's.
type mailbox struct {
	mu        sync.Mutex
	arrivals  []arrival
	handovers []handover
}

// handover is a seat that the directory has taken from its holder, for an arrival.
type handover struct {
	from, to tokenHash
	idle     bool // the holder is to be removed; otherwise they have quit, and the arrival is the same person
}

// put adds an arrival. A seat has one connection, so of two that wait for it the older is returned, to be closed.
func (m *mailbox) put(a arrival) (replaced *transport.Conn) {
	m.mu.Lock()
	defer m.mu.Unlock()
	i := m.index(a.token)
	if i < 0 {
		m.arrivals = append(m.arrivals, a)
		return nil
	}
	if m.arrivals[i].conn.Serial() < a.conn.Serial() {
		m.arrivals[i], a = a, m.arrivals[i]
	}
	return a.conn
}

func (m *mailbox) index(token tokenHash) int {
	return slices.IndexFunc(m.arrivals, func(a arrival) bool { return a.token == token })
}

func (m *mailbox) has(token tokenHash) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.index(token) >= 0
}

func (m *mailbox) take() []arrival {
	m.mu.Lock()
	defer m.mu.Unlock()
	arrivals := m.arrivals
	m.arrivals = nil
	return arrivals
}

func (m *mailbox) putHandover(h handover) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.handovers = append(m.handovers, h)
}

func (m *mailbox) takeHandovers() []handover {
	m.mu.Lock()
	defer m.mu.Unlock()
	handovers := m.handovers
	m.handovers = nil
	return handovers
}
