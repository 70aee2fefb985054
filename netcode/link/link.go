package link

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"sort"
	"sync"
	"time"
)

const (
	// maxQueued bounds the packets in flight in one direction. Like a router, a full link drops the newcomer.
	maxQueued = 4096
	// reorderDelay holds a packet back long enough for the next two at 60 a second to pass it.
	reorderDelay = 40 * time.Millisecond
)

// Direction is one of a link's two ways.
type Direction uint8

// The directions.
const (
	Up   Direction = iota // from the client
	Down                  // to the client
)

// Packet is a datagram on a link.
type Packet struct {
	Addr netip.AddrPort // the link does not read it
	Data []byte
}

// Link carries packets both ways. It has no clock of its own, and is safe for concurrent use.
type Link struct {
	mu        sync.Mutex
	config    Config
	start     time.Time
	unplugged bool
	ways      [2]way
}

type way struct {
	rand   *rand.Rand
	losing bool
	queue  []flight // by arrival
}

type flight struct {
	Packet
	arrives time.Time
}

// New returns a link whose outages count from now.
func New(config Config, seed uint64, now time.Time) *Link {
	l := &Link{config: config, start: now}
	for i := range l.ways {
		l.ways[i].rand = rand.New(rand.NewPCG(seed, uint64(i)))
	}
	return l
}

// Config returns the link's present settings.
func (l *Link) Config() Config {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.config
}

// Configure changes the link for packets that are sent from now on.
func (l *Link) Configure(config Config) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.config = config
}

// SetUnplugged pulls the cable or puts it back. While it is out, packets are lost, those in flight too.
func (l *Link) SetUnplugged(unplugged bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.unplugged = unplugged
}

// Unplugged reports whether the cable is out.
func (l *Link) Unplugged() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.unplugged
}

func (l *Link) dead(now time.Time) bool {
	age := now.Sub(l.start)
	return l.unplugged || slices.ContainsFunc(l.config.Outages, func(o Outage) bool {
		return age >= o.Start && age-o.Start < o.Length
	})
}

// Send puts a copy of a packet on the link.
func (l *Link) Send(now time.Time, dir Direction, p Packet) {
	l.mu.Lock()
	defer l.mu.Unlock()
	w, c := &l.ways[dir], &l.config
	if w.loses(c) || l.dead(now) {
		return
	}
	copies := 1
	if w.rand.Float64() < c.Dup {
		copies++
	}
	for ; copies > 0 && len(w.queue) < maxQueued; copies-- {
		delay := c.RTT/2 + time.Duration((2*w.rand.Float64()-1)*float64(c.Jitter))
		if w.rand.Float64() < c.Reorder {
			delay += reorderDelay
		}
		f := flight{Packet{p.Addr, slices.Clone(p.Data)}, now.Add(max(delay, 0))}
		i := sort.Search(len(w.queue), func(i int) bool { return w.queue[i].arrives.After(f.arrives) })
		w.queue = slices.Insert(w.queue, i, f)
	}
}

// loses draws the next packet's fate. Bursts are a two-state Markov chain with the asked mean loss and mean run.
func (w *way) loses(c *Config) bool {
	chance := c.Loss
	if c.Burst > 1 && c.Loss < 1 {
		// Heavy loss cannot come in short runs: the runs grow instead.
		recovery := min(1/c.Burst, (1-c.Loss)/max(c.Loss, 1e-9))
		chance = recovery * c.Loss / (1 - c.Loss)
		if w.losing {
			chance = 1 - recovery
		}
	}
	w.losing = w.rand.Float64() < chance
	return w.losing
}

// Receive takes the next packet that has arrived by now, if there is one.
func (l *Link) Receive(now time.Time, dir Direction) (Packet, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	w := &l.ways[dir]
	for len(w.queue) > 0 && !w.queue[0].arrives.After(now) {
		f := w.queue[0]
		w.queue = slices.Delete(w.queue, 0, 1)
		if !l.dead(now) {
			return f.Packet, true
		}
	}
	return Packet{}, false
}

// nextArrival returns when the next packet in one direction is due.
func (l *Link) nextArrival(dir Direction) (time.Time, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if q := l.ways[dir].queue; len(q) > 0 {
		return q[0].arrives, true
	}
	return time.Time{}, false
}
