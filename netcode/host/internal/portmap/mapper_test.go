package portmap

import (
	"context"
	"errors"
	"net/netip"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/internal/expect"
)

var home = route{netip.MustParseAddr("192.168.1.1"), netip.MustParseAddrPort("192.168.1.20:7420")}

// fakeRouter forgets a mapping when its lease ends.
type fakeRouter struct {
	sync.Mutex
	address netip.Addr
	off     bool
	taken   uint16
	ends    map[uint16]time.Time
	asked   int
}

func newFakeRouter(address string) *fakeRouter {
	addr, _ := netip.ParseAddr(address)
	return &fakeRouter{address: addr, ends: map[uint16]time.Time{}}
}

func (r *fakeRouter) change(f func()) {
	r.Lock()
	defer r.Unlock()
	f()
}

func (*fakeRouter) protocol() string { return "fake" }

func (r *fakeRouter) outer(context.Context) (netip.Addr, error) {
	r.Lock()
	defer r.Unlock()
	r.asked++
	if r.off {
		return netip.Addr{}, errors.New("no answer")
	}
	return r.address, nil
}

func (r *fakeRouter) forward(_ context.Context, port uint16) (uint16, error) {
	r.Lock()
	defer r.Unlock()
	if port == r.taken {
		return 0, errTaken
	}
	r.ends[port] = time.Now().Add(lease)
	return port, nil
}

func (r *fakeRouter) forwards(_ context.Context, port uint16) bool {
	r.Lock()
	defer r.Unlock()
	return time.Now().Before(r.ends[port])
}

func (r *fakeRouter) remove(_ context.Context, port uint16) {
	r.change(func() { delete(r.ends, port) })
}

func keepOn(routers ...router) *Keeper {
	m := &mapper{route: func() (route, error) { return home, nil }}
	for _, r := range routers {
		m.finders = append(m.finders, func(context.Context, route) (router, error) { return r, nil })
	}
	k := keep(m)
	synctest.Wait()
	return k
}

func TestMappingNeverLapsesAndIsRemovedAtTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newFakeRouter("203.0.113.7")
		k := keepOn(r)
		for range 1000 {
			time.Sleep(701 * time.Millisecond)
			r.change(func() { expect.Above(t, "what is left of the lease", time.Until(r.ends[7420]), lease/2) })
		}
		expect.Equal(t, "the address", k.State().Outer.String(), "203.0.113.7:7420")
		k.Close()
		expect.Equal(t, "mappings after Close", len(r.ends), 0)
	})
}

func TestRestartedRouterForwardsTheSamePortAgainWithinSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newFakeRouter("203.0.113.7")
		r.taken = 7420
		k := keepOn(r)
		defer k.Close()
		before := k.State().Outer
		expect.Equal(t, "the address in the place of a taken port", before.String(), "203.0.113.7:27420")
		r.change(func() {
			r.off = true
			r.taken = 0
			clear(r.ends)
		})
		time.Sleep(90 * time.Second)
		expect.Equal(t, "the outcome while it is off", k.State().Outcome, Silent)
		r.change(func() { r.off = false })
		time.Sleep(4 * time.Second)
		expect.Equal(t, "the address afterwards", k.State().Outer, before)
		expect.Equal(t, "whether it forwards", r.forwards(t.Context(), before.Port()), true)
	})
}

func TestRouterWithoutAPublicAddressIsNamedAndOpensNoPort(t *testing.T) {
	for address, want := range map[string]Outcome{
		"192.168.0.5": SecondNAT, "10.1.2.3": SecondNAT, "100.72.0.9": CarrierNAT, "192.0.0.2": CarrierNAT,
		"": NoAddress, "0.0.0.0": NoAddress, "127.0.0.1": NoAddress, "224.0.0.1": NoAddress, "2001:db8::1": NoAddress,
	} {
		synctest.Test(t, func(t *testing.T) {
			r := newFakeRouter(address)
			k := keepOn(r, &fakeRouter{off: true}) // the silence of the other protocol must not hide the reason
			expect.Equal(t, "the outcome for "+address, k.State().Outcome, want)
			expect.Equal(t, "mappings for "+address, len(r.ends), 0)
			k.Close()
		})
	}
}

func TestSilentRouterIsAskedSeldom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &fakeRouter{off: true}
		k := keepOn(r)
		time.Sleep(time.Hour)
		k.Close()
		expect.Below(t, "questions in an hour", r.asked, 200)
	})
}
