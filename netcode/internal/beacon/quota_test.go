package beacon

import (
	"net/netip"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode/hosts"
)

var epoch = time.Unix(1e9, 0)

// machine stands in for the system's list of addresses.
type machine struct {
	addresses []string
	readings  int
}

func (m *machine) list() (computer hosts.Computer) {
	m.readings++
	for _, text := range m.addresses {
		computer = append(computer, netip.MustParsePrefix(text))
	}
	return computer
}

func (m *machine) quota() *Quota { return &Quota{subnets: subnets{list: m.list}} }

func TestOnlySendersOnTheServersOwnSubnetsAreAnswered(t *testing.T) {
	m := &machine{addresses: []string{"192.168.1.20/24", "2001:db8::1/64", "fe80::1/64"}}
	quota := m.quota()
	for sender, want := range map[string]bool{
		"127.1.0.1": true, "::1": true, "192.168.1.9": true, "::ffff:192.168.1.9": true, "2001:db8::9": true, "fe80::9%eth0": true,
		"192.168.2.9": false, "203.0.113.7": false, "2001:db8:1::9": false,
	} {
		if got := quota.Allow(epoch, netip.MustParseAddr(sender)); got != want {
			t.Errorf("%s is answered: %t, want %t", sender, got, want)
		}
	}
}

func TestStrangersUseUpNeitherTheAnswersNorTheSystemsTime(t *testing.T) {
	m := &machine{addresses: []string{"192.168.1.20/24"}}
	quota := m.quota()
	for n := range 1000 {
		quota.Allow(epoch, netip.AddrFrom4([4]byte{198, 18, byte(n >> 8), byte(n)}))
	}
	answered := quota.Allow(epoch, netip.MustParseAddr("192.168.1.9"))
	if !answered || m.readings != 1 {
		t.Errorf("a neighbour is answered: %t, after %d readings of the addresses; want true, after 1", answered, m.readings)
	}
}

func TestANetworkThatIsPluggedInLaterIsAnswered(t *testing.T) {
	m := &machine{}
	quota, sender := m.quota(), netip.MustParseAddr("192.168.1.9")
	before := quota.Allow(epoch, sender)
	m.addresses = []string{"192.168.1.20/24"}
	after := quota.Allow(epoch.Add(time.Second), sender)
	if before || !after {
		t.Errorf("answered before: %t, and after: %t; want only after", before, after)
	}
}

func TestAnIPv6NetworkCountsAsOneHost(t *testing.T) {
	m := &machine{addresses: []string{"2001:db8::1/64"}}
	quota, answers := m.quota(), 0
	for n := range 256 {
		if quota.Allow(epoch, netip.AddrFrom16([16]byte{0x20, 0x01, 0x0d, 0xb8, 15: byte(n)})) {
			answers++
		}
	}
	if answers != maxAnswersPerHost {
		t.Errorf("it has had %d answers, want %d", answers, maxAnswersPerHost)
	}
}
