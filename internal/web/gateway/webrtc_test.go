package gateway_test

import (
	"testing"

	"github.com/hindsight/hindsight/internal/web/gateway"
)

func TestAnAnswerKeepsItsPublicAddressesAlone(t *testing.T) {
	candidate := func(addr string) string {
		return "a=candidate:1 1 udp 2130706431 " + addr + " 7420 typ host ufrag abcd\r\n"
	}
	const start, end = "v=0\r\na=ice-lite\r\n", "a=end-of-candidates\r\n"
	public := candidate("198.51.100.1") + candidate("2001:db8::1")
	private := candidate("192.168.1.20") + candidate("100.64.0.1") + candidate("fd00::1") + candidate("fe80::1") + candidate("127.0.0.1")
	if got, want := gateway.WithoutPrivateAddresses(start+private+public+end), start+public+end; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
