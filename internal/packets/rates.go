package packets

import (
	"hash/maphash"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/hosts"
)

// Rates limits how often something is done by each address, or to it. Addresses that share a hash share a limit, so it never
// grows. It is safe for concurrent use.
type Rates struct {
	seed   maphash.Seed
	limits []*rate.Limiter
}

// NewRates returns so many limits, each of a rate and a burst.
func NewRates(count int, perSecond rate.Limit, burst int) *Rates {
	r := &Rates{seed: maphash.MakeSeed(), limits: make([]*rate.Limiter, count)}
	for i := range r.limits {
		r.limits[i] = rate.NewLimiter(perSecond, burst)
	}
	return r
}

// Allow charges an address for one, and reports whether it had that left.
func (r *Rates) Allow(addr netip.Addr) bool { return r.AllowN(addr, 1) }

// AllowN is Allow for so many at once.
func (r *Rates) AllowN(addr netip.Addr, n int) bool {
	hash := maphash.Comparable(r.seed, hosts.Of(addr))
	return r.limits[hash%uint64(len(r.limits))].AllowN(time.Now(), n)
}
