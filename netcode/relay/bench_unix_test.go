//go:build unix

package relay_test

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/relaytest"
	"github.com/hindsight/hindsight/netcode/relay"
)

const relayVerb = "be-a-relay"

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == relayVerb {
		beARelay()
		return
	}
	m.Run()
}

// beARelay prints a relay's address, and then the CPU time of the process for each line that it reads.
func beARelay() {
	r, err := relay.Listen("127.0.0.1:0", relay.Config{Password: relaytest.Password, MaxPerHost: 500, MaxPerAddress: 500})
	if err != nil {
		panic(err)
	}
	fmt.Println(r.Addr())
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // never fails
		fmt.Println(usage.Utime.Nano() + usage.Stime.Nano())
	}
}

// startProcess starts a relay with one core of its own, so that its work is told from that of its peers.
func startProcess(b *testing.B) (addr netip.AddrPort, cpuTime func() time.Duration) {
	b.Helper()
	command := exec.Command(os.Args[0], relayVerb)
	command.Env = append(os.Environ(), "GOMAXPROCS=1")
	in, err := command.StdinPipe()
	relaytest.Must(b, err)
	out, err := command.StdoutPipe()
	relaytest.Must(b, err)
	relaytest.Must(b, command.Start())
	b.Cleanup(func() { _, _ = in.Close(), command.Wait() })
	var text string
	_, err = fmt.Fscanln(out, &text)
	relaytest.Must(b, err)
	return netip.MustParseAddrPort(text), func() (used time.Duration) {
		_, _ = io.WriteString(in, "\n") // the read then fails
		_, err := fmt.Fscanln(out, &used)
		relaytest.Must(b, err)
		return used
	}
}

// answer calls reply for each packet, until the connection is closed.
func answer(conn net.PacketConn, reply func(from net.Addr)) {
	buf := make([]byte, 1500)
	for {
		_, from, err := conn.ReadFrom(buf)
		if err != nil {
			return
		}
		reply(from)
	}
}

// A player's packets, a little above the arena's sizes.
var input, snapshot = make([]byte, 60), make([]byte, 200)

// BenchmarkRoundTrip gives the median time of an input and its reply on loopback, directly and through a relay.
func BenchmarkRoundTrip(b *testing.B) {
	addr, _ := startProcess(b)
	h := register(b, addr)
	measure := func(name string, guestEnd, hostEnd net.PacketConn) {
		go answer(hostEnd, func(from net.Addr) { _, _ = hostEnd.WriteTo(snapshot, from) })
		b.Run(name, func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				time.Sleep(time.Millisecond) // as in a game, everything has gone to sleep
				start := time.Now()
				send(b, guestEnd, hostEnd, input)
				receive(b, guestEnd)
				times = append(times, time.Since(start))
			}
			slices.Sort(times)
			b.ReportMetric(float64(times[len(times)/2].Microseconds()), "median-µs")
			b.ReportMetric(0, "ns/op")
		})
	}
	measure("direct", relaytest.Socket(b), relaytest.Socket(b))
	for _, over := range []relaytest.Carrier{relaytest.UDP, relaytest.WebSocket} {
		p := h.openPipe(over)
		measure(string(over), p.guestEnd, p.hostEnd)
	}
}

var playerCount = flag.Int("players", 100, "how many players BenchmarkPlayers has the relay carry")

// BenchmarkPlayers has players send and get sixty packets a second. It divides by the relay's CPU time, with the kernel's.
func BenchmarkPlayers(b *testing.B) {
	const tick = time.Second / 60
	players := *playerCount
	for _, over := range []relaytest.Carrier{relaytest.UDP, relaytest.WebSocket} {
		b.Run(string(over), func(b *testing.B) {
			addr, cpuTime := startProcess(b)
			h := register(b, addr)
			var pipes []pipe
			var replies atomic.Int64
			for range players {
				time.Sleep(50 * time.Millisecond) // all come from one address, which may ask only so often
				p := h.openPipe(over)
				go answer(p.hostEnd, func(from net.Addr) { _, _ = p.hostEnd.WriteTo(snapshot, from) })
				go answer(p.guestEnd, func(net.Addr) { replies.Add(1) })
				pipes = append(pipes, p)
				send(b, p.guestEnd, p.hostEnd, input) // the first binds a channel
			}
			relaytest.Eventually(b, "the first replies", func() bool { return replies.CompareAndSwap(int64(players), 0) })
			before, start := cpuTime(), time.Now()
			for sent := 0; b.Loop(); {
				for _, p := range pipes {
					sent++
					time.Sleep(time.Until(start.Add(time.Duration(sent) * tick / time.Duration(players))))
					send(b, p.guestEnd, p.hostEnd, input)
				}
			}
			used := cpuTime() - before
			answered := 100 * float64(replies.Load()) / float64(b.N*players)
			if answered < 95 { // the time would include packets that were carried only half of the way
				b.Fatalf("only %.0f%% of the inputs were answered: use an idle machine, or fewer -players", answered)
			}
			played := time.Duration(replies.Load()) * tick
			b.ReportMetric(played.Seconds()/used.Seconds(), "players/core")
			b.ReportMetric(answered, "%-answered")
			b.ReportMetric(0, "ns/op")
		})
	}
}
