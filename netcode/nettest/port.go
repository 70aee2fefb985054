package nettest

import (
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/netcode/link"
)

// Port is one machine's way to the server.
type Port struct {
	Link *link.Link
	// Tap, if set, sees each packet as it leaves or reaches the machine, and drops it by returning false.
	Tap func(dir link.Direction, packet []byte) bool
	// BytesUp and BytesDown count the UDP payload that each side has sent.
	BytesUp, BytesDown int64

	world   *World
	addr    netip.AddrPort
	receive func(now time.Time, packet []byte)
	step    func(now time.Time)
}

// Plug adds a machine that runs nothing, for sending packets with [Port.Send].
func (w *World) Plug(config link.Config) *Port {
	p := &Port{world: w, receive: func(time.Time, []byte) {}, step: func(time.Time) {}}
	p.ChangeAddress()
	p.Link = link.New(config, w.seed<<16+uint64(w.made), time.Now())
	w.ports = append(w.ports, p)
	return p
}

// Install has the machine run a program of the test's own. step is called every millisecond, after receive has been given
// the packets that have arrived.
func (p *Port) Install(step func(now time.Time), receive func(now time.Time, packet []byte)) {
	p.step = step
	p.receive = receive
}

// ChangeAddress moves the machine to another network. What the server sends to the old address is lost.
func (p *Port) ChangeAddress() {
	p.world.made++
	n := p.world.made
	p.addr = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 1, byte(n >> 8), byte(n)}), 50000)
}

// ShareAddress moves the machine behind the same router as another, so that the server takes them for one host.
func (p *Port) ShareAddress(with *Port) {
	p.world.made++
	p.addr = netip.AddrPortFrom(with.addr.Addr(), uint16(p.world.made))
}

// MoveTo gives the machine a new port at an address of the test's choosing. No real packet goes there.
func (p *Port) MoveTo(addr netip.Addr) {
	p.world.made++
	p.addr = netip.AddrPortFrom(addr, uint16(p.world.made))
}

// Send sends any bytes to the server from this machine.
func (p *Port) Send(packet []byte) {
	if p.Tap == nil || p.Tap(link.Up, packet) {
		p.BytesUp += int64(len(packet))
		p.Link.Send(time.Now(), link.Up, link.Packet{Addr: p.addr, Data: packet})
	}
}

func (p *Port) send(_ netip.AddrPort, packet []byte) { p.Send(packet) }
