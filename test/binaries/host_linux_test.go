package binaries_test

import (
	"errors"
	"net"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// isolate gives the test a network namespace of its own, where it may listen on every interface. That holds for the
// programs that the test's goroutine starts and the sockets that it opens, and not for those of other goroutines.
func isolate(t *testing.T) {
	t.Helper()
	runtime.LockOSThread() // for good, so that the thread ends with the test
	_, missing := exec.LookPath("ip")
	err := errors.Join(missing, syscall.Unshare(syscall.CLONE_NEWNET))
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	}
	if err != nil {
		t.Skip("network namespaces take root and iproute2:", err)
	}
	ip(t, "link set lo up")
}

func ip(t *testing.T, line string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "ip", strings.Fields(line)...).CombinedOutput()
	if err != nil {
		t.Fatalf("ip %s: %v: %s", line, err, out)
	}
	return string(out)
}

func TestInvitationStartsWithTheDefaultRoutesAddressAndSendsNothing(t *testing.T) {
	t.Parallel()
	isolate(t)
	for _, adapter := range []struct{ name, address string }{{"virtual", "192.168.56.1/24"}, {"real", "192.168.1.20/24"}} {
		ip(t, "link add "+adapter.name+" up type veth peer name "+adapter.name+"-end")
		ip(t, "link set "+adapter.name+"-end up")
		ip(t, "address add "+adapter.address+" dev "+adapter.name)
	}
	eventually(t, "the cables to be noticed", func() bool { return strings.Count(ip(t, "link show type veth"), "state UP") == 4 })
	wantFirst := func(want string) {
		t.Helper()
		if got := firstLine(t, command(t, "server", "-listen", ":0", "-data", t.TempDir())); !strings.Contains(got, "-connect "+want+":") {
			t.Errorf("the invitation starts with %q, want %s", got, want)
		}
	}
	wantFirst("192.168.56.1") // without a default route, the order is the system's
	ip(t, "route add default via 192.168.1.1")
	wantFirst("192.168.1.20")

	// A packet for the router would have begun with a search for it.
	if neighbours := ip(t, "-4 neighbour show nud all"); strings.Contains(neighbours, "192.168.1.1 ") {
		t.Errorf("something was sent to the router: %s", neighbours)
	}
}

func TestHTTPOpensOnlyTheFamiliesThatWereAskedFor(t *testing.T) {
	t.Parallel()
	isolate(t)
	if !strings.Contains(ip(t, "address show lo"), "::1/128") {
		t.Skip("this system has no IPv6")
	}
	for address, want := range map[string][]string{
		"0.0.0.0:0": {"127.0.0.1"}, "[::]:0": {"127.0.0.1", "::1"}, ":0": {"127.0.0.1", "::1"},
	} {
		_, port, _ := net.SplitHostPort(serveWatched(t, "-http", address).web)
		var got []string
		for _, host := range []string{"127.0.0.1", "::1"} {
			if conn, err := net.Dial("tcp", net.JoinHostPort(host, port)); err == nil {
				got = append(got, host)
				_ = conn.Close()
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("-http %s answers at %q, want %q", address, got, want)
		}
	}
}
