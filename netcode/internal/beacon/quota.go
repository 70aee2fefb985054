package beacon

import (
	"net/netip"
	"sync"
	"time"

	"github.com/hindsight/hindsight/netcode/hosts"
)

// Answers in one second. A browser asks once a second on each network that it shares with the server.
const (
	maxAnswers        = 250
	maxAnswersPerHost = 10
)

// Quota limits whom a server answers, and how often. The zero value is ready to use, and safe for concurrent use.
type Quota struct {
	mu      sync.Mutex
	subnets subnets
	since   time.Time
	total   int
	hosts   map[netip.Addr]int // those that were answered, so never more than maxAnswers
}

// Allow reports whether a host may have an answer now, and counts it if so. Only a host on one of this
// machine's own subnets ever may.
func (q *Quota) Allow(now time.Time, host netip.Addr) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.subnets.contain(now, host) {
		return false
	}
	if now.Sub(q.since) >= time.Second {
		q.since = now
		q.total = 0
		q.hosts = map[netip.Addr]int{}
	}
	host = hosts.Of(host).Addr()
	if q.total >= maxAnswers || q.hosts[host] >= maxAnswersPerHost {
		return false
	}
	q.total++
	q.hosts[host]++
	return true
}
