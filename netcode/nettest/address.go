package nettest

import "net/netip"

// MoveTo gives the machine a new port at an address of the test's choosing. No real packet goes there.
func (p *Port) MoveTo(addr netip.Addr) {
	p.world.made++
	p.addr = netip.AddrPortFrom(addr, uint16(p.world.made))
}
