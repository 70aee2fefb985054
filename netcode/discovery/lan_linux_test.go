package discovery

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/netip"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode"
)

// Each machine on this test's LAN is a network namespace, in which the test binary runs again to play one part.
// Their cables lead only to each other, so no broadcast reaches a real network.
const (
	partVariable    = "DISCOVERY_TEST_PART"
	outsideVariable = "DISCOVERY_TEST_OUTSIDE" // names the namespace that the test was started in
)

func TestMain(m *testing.M) {
	part := strings.Fields(os.Getenv(partVariable))
	if len(part) == 0 {
		m.Run()
		return
	}
	var err error
	switch own, outside := ownNamespace(), os.Getenv(outsideVariable); {
	case own == "" || outside == "" || own == outside:
		err = fmt.Errorf("%s is set outside the test's own network", partVariable)
	case part[0] == "browse":
		err = playBrowser()
	default:
		err = playServers(part[1:])
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func ownNamespace() string {
	name, _ := os.Readlink("/proc/self/ns/net")
	return name
}

// playServers serves at each address, under that name, and reports where friends can reach the first.
func playServers(addresses []string) error {
	var first []netip.AddrPort
	for _, address := range addresses {
		server, err := netcode.Listen(address, complete(netcode.ServerConfig{Name: address}))
		if err != nil {
			return err
		}
		if first == nil {
			first = Addresses(server.Addr())
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(first); err != nil {
		return err
	}
	_, err := io.Copy(io.Discard, os.Stdin)
	return err
}

// playBrowser joins each server that it finds, and reports the list whenever it is asked.
func playBrowser() error {
	b, err := Browse(testGame("dots"))
	if err != nil {
		return err
	}
	defer b.Close()
	joined := map[netip.AddrPort]bool{}
	for asks := bufio.NewScanner(os.Stdin); asks.Scan(); {
		servers := b.Servers()
		for _, s := range servers {
			if !joined[s.Addr] {
				joined[s.Addr] = true
				if _, err := netcode.Dial(context.Background(), s.Addr.String(), netcode.ClientConfig{Game: testGame("dots")}, nil); err != nil {
					return err
				}
			}
		}
		if err := json.NewEncoder(os.Stdout).Encode(servers); err != nil {
			return err
		}
	}
	return nil
}

func ip(format string, args ...string) error {
	line := strings.Fields(format)
	for i := range line {
		if line[i] == "?" {
			line[i], args = args[0], args[1:]
		}
	}
	if out, err := exec.Command("ip", line...).CombinedOutput(); err != nil {
		return fmt.Errorf("ip %s: %w: %s", strings.Join(line, " "), err, out)
	}
	return nil
}

// need ends the test if the system will not build its LAN. Only CI must be able to.
func need(t *testing.T, err error) {
	t.Helper()
	switch {
	case err == nil:
	case os.Getenv("CI") == "true":
		t.Fatal(err)
	default:
		t.Skip("network namespaces take root and iproute2:", err)
	}
}

// machine makes a namespace that lasts until the test ends.
func machine(t *testing.T, name string) string {
	t.Helper()
	name = fmt.Sprintf("hindsight-%d-%s", os.Getpid(), name)
	need(t, ip("netns add ?", name))
	t.Cleanup(func() {
		if err := ip("netns delete ?", name); err != nil {
			t.Error(err)
		}
	})
	need(t, ip("-n ? link set lo up", name))
	return name
}

// cable joins two machines as hosts 1 and 2 of a subnet that is set aside for tests.
func cable(t *testing.T, subnet int, a, b string) {
	t.Helper()
	device := fmt.Sprint("eth", subnet)
	need(t, ip("-n ? link add ? type veth peer name ? netns ?", a, device, device, b))
	for i, end := range []string{a, b} {
		need(t, ip("-n ? address add ? dev ?", end, fmt.Sprintf("198.18.%d.%d/24", subnet, i+1), device))
		need(t, ip("-n ? link set ? up", end, device))
	}
}

// play starts a part on a machine, until the test ends.
func play(t *testing.T, machine, part string) (io.Writer, *json.Decoder) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "ip", "netns", "exec", machine, self)
	cmd.Env, cmd.Stderr = append(os.Environ(), partVariable+"="+part, outsideVariable+"="+ownNamespace()), os.Stderr
	in, _ := cmd.StdinPipe() // Start reports what can go wrong
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	return in, json.NewDecoder(out)
}

func TestBrowserFindsEachServerOnceAcrossARealNetwork(t *testing.T) {
	player, double, single := machine(t, "player"), machine(t, "double"), machine(t, "single")
	cable(t, 1, player, double)
	cable(t, 2, player, double)
	cable(t, 3, player, single)
	awaitCarriers(t, player, double, single)

	for _, c := range []struct{ machine, part, friends string }{
		{double, "serve :7420", "[198.18.1.2:7420 198.18.2.2:7420 127.0.0.1:7420]"},
		{single, "serve 0.0.0.0:7427 :7428 :7419 127.0.0.1:7420", "[198.18.3.2:7427 127.0.0.1:7427]"},
		{player, "serve 127.0.0.1:7421 :7422", "[127.0.0.1:7421]"},
	} {
		var friends []netip.AddrPort
		if _, out := play(t, c.machine, c.part); out.Decode(&friends) != nil || fmt.Sprint(friends) != c.friends {
			t.Fatalf("%s: friends are told %v, want %s", c.part, friends, c.friends)
		}
	}

	// A player shows only in the answer to a second query, so all answers to the first are in by then.
	ask, out := play(t, player, "browse")
	want := []string{"0.0.0.0:7427 1", "127.0.0.1:7421 1", ":7420 1", ":7422 1"}
	var servers []Server
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if _, err := fmt.Fprintln(ask); err != nil || out.Decode(&servers) != nil {
			t.Fatal("the browser has stopped")
		}
		var got []string
		for _, s := range servers {
			got = append(got, fmt.Sprint(s.Name, " ", s.Players))
		}
		slices.Sort(got)
		if slices.Equal(got, want) {
			return
		}
	}
	t.Errorf("the list is %+v, want these names and players: %q", servers, want)
}

// awaitCarriers waits until the kernel, which takes its time, counts each cable as plugged in.
func awaitCarriers(t *testing.T, machines ...string) {
	t.Helper()
	for _, m := range machines {
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
			out, err := exec.Command("ip", "-n", m, "-o", "link", "show", "type", "veth").Output()
			if err == nil && strings.Count(string(out), "state UP") == strings.Count(string(out), "\n") {
				break
			} else if time.Now().After(deadline) {
				t.Fatalf("%s has no carrier: %v\n%s", m, err, out)
			}
		}
	}
}
