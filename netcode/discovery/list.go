package discovery

import (
	"crypto/rand"
	"net/netip"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/beacon"
	"github.com/hindsight/hindsight/netcode/internal/transport"
)

const (
	// forgetAfter outlasts three lost queries in a row: Wi-Fi never repeats a broadcast.
	forgetAfter = 4*queryInterval + queryInterval/2
	// moveAfter is the silence at a server's listed address after which another of its addresses takes over.
	moveAfter  = 2*queryInterval + queryInterval/2
	maxServers = 256
)

// Server is what a server has said of itself. Nothing vouches for it, but its texts are printable and on one line.
type Server struct {
	Addr       netip.AddrPort
	Name, Map  string // either may be empty
	Players    int    // people in all of its rooms; bots do not count
	MaxPlayers int
	Ping       time.Duration
	Password   bool // joining takes one
	Compatible bool // it runs the same game and protocol as the browser
}

// list makes queries, and keeps the servers that answer them. It has no socket and no clock.
type list struct {
	game    uint64
	queries []query // those whose answers still count
	entries []entry // in order of first answering
}

type query struct {
	nonce beacon.Nonce
	sent  time.Time
}

type entry struct {
	Server
	id    uint64
	asked time.Time // when the newest query that it answered was sent
}

// query returns a packet to send at now.
func (l *list) query(now time.Time) []byte {
	l.forget(now)
	q := query{sent: now}
	_, _ = rand.Read(q.nonce[:]) // never fails
	l.queries = append(l.queries, q)
	return beacon.Query(q.nonce)
}

// receive takes any packet.
func (l *list) receive(now time.Time, from netip.AddrPort, packet []byte) {
	l.forget(now)
	a, ok := beacon.ReadAnswer(packet)
	q := slices.IndexFunc(l.queries, func(q query) bool { return q.nonce == a.Nonce })
	// Only these ports were asked, which also keeps one address from filling the list.
	if !ok || q < 0 || from.Port() < firstPort || from.Port() > LastPort {
		return
	}
	asked := l.queries[q].sent
	l.put(entry{id: a.Server, asked: asked, Server: Server{
		Addr:       from,
		Name:       a.Name,
		Map:        a.Title,
		Players:    int(a.Players),
		MaxPlayers: int(a.Seats),
		Ping:       now.Sub(asked),
		Password:   a.Password,
		Compatible: a.Version == transport.Version && a.Game == l.game,
	}})
}

// put keeps one entry for each server and each address.
func (l *list) put(e entry) {
	at := slices.IndexFunc(l.entries, func(old entry) bool { return old.Addr == e.Addr })
	same := slices.IndexFunc(l.entries, func(old entry) bool { return old.id == e.id })
	switch {
	case at >= 0 && !e.asked.After(l.entries[at].asked): // repeated, or overtaken
	case same >= 0 && same != at:
		if e.asked.Sub(l.entries[same].asked) > moveAfter {
			l.entries[same] = e
		}
		if at >= 0 {
			l.entries = slices.Delete(l.entries, at, at+1) // whatever was at this address has gone
		}
	case at >= 0: // a server that has restarted keeps its place too
		l.entries[at] = e
	case len(l.entries) < maxServers:
		l.entries = append(l.entries, e)
	}
}

func (l *list) forget(now time.Time) {
	l.queries = slices.DeleteFunc(l.queries, func(q query) bool { return now.Sub(q.sent) > forgetAfter })
	l.entries = slices.DeleteFunc(l.entries, func(e entry) bool { return now.Sub(e.asked) > forgetAfter })
}

func (l *list) servers(now time.Time) []Server {
	l.forget(now)
	servers := make([]Server, len(l.entries))
	for i, e := range l.entries {
		servers[i] = e.Server
	}
	return servers
}
