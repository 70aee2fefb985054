package proof

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/core"
)

const (
	// Wrong passwords from one host, for each role.
	guessBurst    = 5
	guessInterval = 5 * time.Second

	// Exchanges a second and in a burst. A burst is also the most that may wait for their arithmetic.
	totalRate, totalBurst = 64, 128
	hostRate, hostBurst   = 20, 16
	// Once half of totalBurst is taken, a host gets only these, so that a few cannot shut everyone else out.
	crowdedRate, crowdedBurst = 1, 2

	// hostMemory is the time in which each of a host's allowances becomes whole again.
	hostMemory = guessBurst * guessInterval
)

// limits counts the work and the guesses of each host. A host gets a record only with an exchange, so totalRate bounds
// the number of records too.
type limits struct {
	mu     sync.Mutex
	work   *rate.Limiter
	queued int
	hosts  map[netip.Addr]*hostRecord
	swept  time.Time
}

type hostRecord struct {
	work, crowdedWork *rate.Limiter
	queued            int
	guesses           map[Role]*rate.Limiter
	seen              time.Time
}

func newLimits() *limits {
	return &limits{work: rate.NewLimiter(totalRate, totalBurst), hosts: map[netip.Addr]*hostRecord{}}
}

// record returns that of a host, or a new one that is not kept yet.
func (l *limits) record(host netip.Addr) *hostRecord {
	if h := l.hosts[host]; h != nil {
		return h
	}
	return &hostRecord{
		work:        rate.NewLimiter(hostRate, hostBurst),
		crowdedWork: rate.NewLimiter(crowdedRate, crowdedBurst),
		guesses: map[Role]*rate.Limiter{
			Player: rate.NewLimiter(rate.Every(guessInterval), guessBurst),
			Admin:  rate.NewLimiter(rate.Every(guessInterval), guessBurst),
		},
	}
}

func (l *limits) keep(now time.Time, host netip.Addr, h *hostRecord) {
	h.seen = now
	l.hosts[host] = h
	if now.Sub(l.swept) > time.Second {
		l.swept = now
		maps.DeleteFunc(l.hosts, func(_ netip.Addr, h *hostRecord) bool { return h.queued == 0 && now.Sub(h.seen) > hostMemory })
	}
}

// enqueue charges a host for an exchange, or returns why it may not have one now.
func (l *limits) enqueue(now time.Time, host netip.Addr, role Role) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	h := l.record(host)
	left := min(l.work.TokensAt(now), float64(totalBurst-l.queued))
	switch {
	case h.guesses[role].TokensAt(now) < 1:
		return core.ErrGuessing
	case left < 1, h.work.TokensAt(now) < 1, h.queued >= hostBurst:
		return ErrBusy
	case left < totalBurst/2 && (h.crowdedWork.TokensAt(now) < 1 || h.queued >= crowdedBurst):
		return ErrBusy
	}
	l.work.AllowN(now, 1)
	h.work.AllowN(now, 1)
	h.crowdedWork.AllowN(now, 1)
	l.queued++
	h.queued++
	l.keep(now, host, h)
	return nil
}

// dequeue notes that the arithmetic of one of a host's exchanges is done.
func (l *limits) dequeue(host netip.Addr) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.queued--
	l.hosts[host].queued--
}

// judge returns what a host is told of its proof. Once it has used up its guesses, that does not depend on the proof.
func (l *limits) judge(now time.Time, host netip.Addr, role Role, right bool) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	h := l.record(host)
	if h.guesses[role].TokensAt(now) < 1 {
		return core.ErrGuessing
	}
	if right {
		return nil
	}
	h.guesses[role].AllowN(now, 1)
	l.keep(now, host, h)
	return core.ErrWrongPassword
}
