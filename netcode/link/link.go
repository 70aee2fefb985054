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
	// maxQueued bounds the packets in one direction, waiting or in flight. Like a router, a full link drops the newcomer.
	maxQueued = 4096
	// reorderDelay holds a packet back long enough for the next two at 60 a second to pass it.
	reorderDelay = 40 * time.Millisecond
	// defaultQueue is the queue of a link that has only a rate.
	defaultQueue = 100 * time.Millisecond
	// The bytes of the IP and UDP headers before a datagram.
	headersIPv4, headersIPv6 = 20 + 8, 40 + 8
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
	Addr netip.AddrPort // the link reads only its family, for the size of the headers; the zero value counts as IPv4
	Data []byte
}

// size returns the bytes of the IP packet that would carry p.
func (p Packet) size() int {
	if p.Addr.Addr().Unmap().Is6() {
		return headersIPv6 + len(p.Data)
	}
	return headersIPv4 + len(p.Data)
}

// Link carries packets both ways. It has no clock of its own, and is safe for concurrent use.
type Link struct {
	mu        sync.Mutex
	config    Config
	start     time.Time
	latest    time.Time // the latest time given to Send or Receive
	unplugged bool
	ways      [2]way
}

type way struct {
	rand   *rand.Rand
	losing bool
	queue  []flight  // by arrival
	free   time.Time // when the last packet that waits under the rate will have left
}

// flight is a packet on its way. Under a rate it waits until starts, and is being sent until leaves.
type flight struct {
	Packet
	starts, leaves, arrives time.Time
}

// New returns a link whose outages count from now.
func New(config Config, seed uint64, now time.Time) *Link {
	l := &Link{config: config, start: now, latest: now}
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

// Configure changes the link for packets that are sent from now on. A new Rate or Queue also holds for those that are
// waiting, from the last Send or Receive: they leave at the new rate, and those beyond the new depth are dropped.
func (l *Link) Configure(config Config) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if config.Rate != l.config.Rate || config.Queue != l.config.Queue {
		for i := range l.ways {
			l.ways[i].retime(l.latest, l.config.Rate, &config)
		}
	}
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
	l.latest = later(l.latest, now)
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
		// A packet that does not fit has had its draws, so that the others keep their fates.
		starts, leaves, fits := w.admit(now, p.size(), c)
		if !fits {
			continue
		}
		f := flight{Packet{p.Addr, slices.Clone(p.Data)}, starts, leaves, leaves.Add(max(delay, 0))}
		i := sort.Search(len(w.queue), func(i int) bool { return w.queue[i].arrives.After(f.arrives) })
		w.queue = slices.Insert(w.queue, i, f)
	}
}

// admit gives a packet of size bytes its turn under the rate, unless it is too large or the queue is full.
func (w *way) admit(now time.Time, size int, c *Config) (starts, leaves time.Time, fits bool) {
	if c.MTU > 0 && size > c.MTU {
		return now, now, false
	}
	if c.Rate <= 0 {
		return now, now, true
	}
	starts = later(now, w.free)
	if starts.Sub(now) > c.depth() {
		return now, now, false
	}
	w.free = starts.Add(8 * time.Duration(size) * time.Second / time.Duration(c.Rate))
	return starts, w.free, true
}

// retime moves the packets that are still waiting at now from an old rate to the rate and queue of c.
func (w *way) retime(now time.Time, oldRate int64, c *Config) {
	stretch := 0.0
	if c.Rate > 0 {
		stretch = float64(oldRate) / float64(c.Rate)
	}
	moved := func(t time.Time) time.Time { return now.Add(time.Duration(stretch * float64(max(t.Sub(now), 0)))) }
	w.queue = slices.DeleteFunc(w.queue, func(f flight) bool { return moved(f.starts).Sub(now) > c.depth() })
	w.free = now
	for i, f := range w.queue {
		if f.leaves.After(now) {
			leaves := moved(f.leaves)
			w.queue[i] = flight{f.Packet, moved(f.starts), leaves, leaves.Add(f.arrives.Sub(f.leaves))}
			w.free = later(w.free, leaves)
		}
	}
	slices.SortStableFunc(w.queue, func(a, b flight) int { return a.arrives.Compare(b.arrives) })
}

func (c *Config) depth() time.Duration {
	if c.Queue <= 0 {
		return defaultQueue
	}
	return c.Queue
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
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
	l.latest = later(l.latest, now)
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
