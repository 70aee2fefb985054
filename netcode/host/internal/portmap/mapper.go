package portmap

import (
	"context"
	"errors"
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/netcode/hosts"
)

// mapper decides what to ask of a router. It belongs to one goroutine.
type mapper struct {
	route   func() (route, error)
	finders []finder

	// held has been asked to forward port along way, and may have done so even if its answer never came.
	held    router
	way     route
	port    uint16
	granted uint16 // the last outer port that worked, which invites have
	renewed time.Time
	working bool
}

// step checks the mapping, and renews or makes it as needed.
func (m *mapper) step(ctx context.Context) State {
	if m.working {
		state := m.ask(ctx, m.held, m.way)
		if state.Outcome == Forwarded {
			return state
		}
	}
	m.working = false
	way, err := m.route()
	if err != nil {
		return State{Outcome: NoRouter}
	}
	best := State{Outcome: Silent, Router: way.router, Local: way.local}
	for _, find := range m.finders {
		if ctx.Err() != nil || m.working {
			break
		}
		r, err := find(ctx, way)
		if err != nil {
			continue
		}
		state := m.ask(ctx, r, way)
		if state.Outcome > best.Outcome {
			best = state
		}
		m.working = state.Outcome == Forwarded
	}
	return best
}

// The addresses that providers give to routers behind a NAT of their own.
var (
	sharedSpace = netip.MustParsePrefix("100.64.0.0/10") // RFC 6598
	dsLite      = netip.MustParsePrefix("192.0.0.0/29")  // RFC 6333
)

// ask opens no port on a router that the internet cannot reach anyway.
func (m *mapper) ask(ctx context.Context, r router, way route) State {
	state := State{Router: way.router, Local: way.local, Protocol: r.protocol()}
	outer, err := r.outer(ctx)
	state.Outer = netip.AddrPortFrom(outer, 0)
	switch {
	case err != nil:
		return failed(state, err)
	case !outer.Is4() || !outer.IsGlobalUnicast():
		state.Outcome = NoAddress
	case sharedSpace.Contains(outer) || dsLite.Contains(outer):
		state.Outcome = CarrierNAT
	case !hosts.IsPublic(outer):
		state.Outcome = SecondNAT
	default:
		if err := m.forward(ctx, r, way); err != nil {
			return failed(state, err)
		}
		state.Outcome = Forwarded
		state.Outer = netip.AddrPortFrom(outer, m.granted)
	}
	return state
}

func failed(state State, err error) State {
	code, refused := errors.AsType[refusal](err)
	state.Code = int(code)
	state.Outcome = Silent
	if refused {
		state.Outcome = Refused
	}
	return state
}

func (m *mapper) forward(ctx context.Context, r router, way route) (err error) {
	if m.working && time.Since(m.renewed) < renewEvery && r.forwards(ctx, m.granted) {
		return nil
	}
	for _, port := range candidates(m.granted, way.local.Port()) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		err = m.claim(ctx, r, way, port)
		if !errors.Is(err, errTaken) {
			break
		}
	}
	return err
}

// claim asks for one outer port. It first gives up any other mapping, so that there is only ever one to remove.
func (m *mapper) claim(ctx context.Context, r router, way route, port uint16) error {
	renewing := m.held != nil && m.held.protocol() == r.protocol() && m.way == way && m.port == port
	if !renewing {
		m.release()
	}
	granted, err := r.forward(ctx, port)
	if renewing && port == m.granted && errors.Is(err, errTaken) { // some routers take a renewal for a conflict
		r.remove(ctx, port)
		granted, err = r.forward(ctx, port)
	}
	m.held = r
	m.way = way
	m.port = port
	switch {
	case err == nil:
		m.port = granted
		m.granted = granted
		m.renewed = time.Now()
	case errors.Is(err, errTaken):
		m.held = nil
	}
	return err
}

// candidates returns the outer ports to try. They are always the same, so that an invite outlives a restart of either end.
func candidates(last, local uint16) (ports []uint16) {
	if last != 0 && last != local {
		ports = append(ports, last)
	}
	ports = append(ports, local)
	const first, span, stride, tries = 20000, 40000, 1009, 8
	for i := range tries {
		ports = append(ports, uint16(first+(int(local)+i*stride)%span))
	}
	return ports
}

func (m *mapper) release() {
	if m.held == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), removalLimit)
	defer cancel()
	m.held.remove(ctx, m.port)
	m.held = nil
}
