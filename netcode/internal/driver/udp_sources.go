package driver

import (
	"hash/maphash"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"
)

// source is an address of this machine to send from. The zero value leaves the choice to the system.
type source struct {
	ip    [16]byte // an IPv4 address is mapped
	index uint32   // of the interface, for a link-local IPv6 address alone: other replies follow the routes
}

// newSource returns the source for replies to a packet that came to an address through an interface.
func newSource(to netip.Addr, index uint32) source {
	to = to.Unmap()
	switch {
	case to.IsUnspecified() || to.IsMulticast():
		return source{}
	case to.Is6() && to.IsLinkLocalUnicast():
		return source{to.As16(), index}
	}
	return source{ip: to.As16()}
}

func (s source) addr() netip.Addr { return netip.AddrFrom16(s.ip).Unmap() }

const (
	// The table has room for twice the players of 1,024 rooms of 16, in 2 MB.
	bucketCount = 2048
	bucketSize  = 16
	// A peer counts as connected for this long after it was last sent a packet unprompted.
	connectedFor = 5 * time.Second
	// A connected peer's source changes only when nothing has come to the old one for this long.
	holdSource = 250 * time.Millisecond
)

// sourceTable remembers which address each peer writes to. Times are durations since any fixed moment.
//
// It sees packets before they are authenticated, so it tells players from forgeries by what the server does. A
// stranger is only ever answered, while their packet is in hand. A peer that is sent anything at another time has a
// connection, and so has proved its address. Strangers cannot push such a peer out of the table.
//
// One goroutine calls heard and answered. Any may call choose, which locks only the peer's bucket.
type sourceTable struct {
	seed    maphash.Seed  // keeps anyone from aiming at a bucket
	inHand  atomic.Uint64 // the key of the peer whose packet is being handled, or 0
	buckets [bucketCount]bucket
}

type bucket struct {
	mu    sync.Mutex
	peers [bucketSize]peer
}

type peer struct {
	key            uint64 // 0 in a free place
	latest         source // where its last packet came, and so where an answer leaves
	steady         source // where all other packets leave
	steadyHeard    time.Duration
	connectedUntil time.Duration
}

func newSourceTable() *sourceTable { return &sourceTable{seed: maphash.MakeSeed()} }

// locate returns a peer's bucket and its key, which is long enough to stand for the address and is never 0.
func (t *sourceTable) locate(addr netip.AddrPort) (*bucket, uint64) {
	type identity struct {
		ip   [16]byte // the same for an IPv4 address whether or not it is mapped
		port uint16
		zone string
	}
	hash := maphash.Comparable(t.seed, identity{addr.Addr().As16(), addr.Port(), addr.Addr().Zone()})
	return &t.buckets[hash%bucketCount], hash | 1
}

// heard notes that a packet came from a peer to an address. The packet is in hand until answered is called.
func (t *sourceTable) heard(now time.Duration, from netip.AddrPort, to source) {
	b, key := t.locate(from)
	t.inHand.Store(key)
	b.mu.Lock()
	defer b.mu.Unlock()
	p := b.find(key)
	if p == nil {
		p = b.spare(now)
		if p == nil {
			return
		}
		*p = peer{key: key}
	}
	p.latest = to
	if to == p.steady || now >= p.connectedUntil || now-p.steadyHeard >= holdSource {
		p.steady = to
		p.steadyHeard = now
	}
}

// answered notes that no packet is in hand.
func (t *sourceTable) answered() { t.inHand.Store(0) }

// choose returns the source for a packet to a peer.
func (t *sourceTable) choose(now time.Duration, to netip.AddrPort) source {
	b, key := t.locate(to)
	b.mu.Lock()
	defer b.mu.Unlock()
	p := b.find(key)
	switch {
	case p == nil:
		return source{}
	case key == t.inHand.Load():
		return p.latest
	}
	p.connectedUntil = now + connectedFor
	return p.steady
}

func (b *bucket) find(key uint64) *peer {
	for i := range b.peers {
		if b.peers[i].key == key {
			return &b.peers[i]
		}
	}
	return nil
}

// spare returns the place that has been silent longest, or nil if every peer here is connected.
func (b *bucket) spare(now time.Duration) (oldest *peer) {
	for i := range b.peers {
		if p := &b.peers[i]; now >= p.connectedUntil && (oldest == nil || p.steadyHeard < oldest.steadyHeard) {
			oldest = p
		}
	}
	return oldest
}
