package binaries_test

import (
	"io"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/hindsight/hindsight/internal/testlength"
)

// forwardTCP passes the connections at a public address on to a private one, as a router does for a forwarded port.
func (m machine) forwardTCP(t *testing.T, public, private string) {
	socket, err := net.Listen("tcp", public)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	go func() {
		runtime.LockOSThread() // for good, since the thread enters the machine
		m.enter(t)
		for {
			outer, err := socket.Accept()
			if err != nil {
				return
			}
			inner, err := net.Dial("tcp", private)
			if err != nil {
				_ = outer.Close()
				continue
			}
			go relay(inner, outer)
			go relay(outer, inner)
		}
	}()
}

func relay(to, from net.Conn) {
	_, _ = io.Copy(to, from)
	_ = to.Close()
}

// forwardUDP does the same for packets. Replies go to whoever sent the last.
func forwardUDP(t *testing.T, public, private netip.AddrPort) {
	outer, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(public))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = outer.Close() })
	inner := behindFirewall(t, nil, private)
	var sender atomic.Pointer[netip.AddrPort]
	go func() {
		packet := make([]byte, 2048)
		for {
			n, from, err := outer.ReadFromUDPAddrPort(packet)
			if err != nil {
				return
			}
			sender.Store(&from)
			_, _ = inner.Write(packet[:n])
		}
	}()
	go func() {
		packet := make([]byte, 2048)
		for {
			n, err := inner.Read(packet)
			if err != nil {
				return
			}
			_, _ = outer.WriteToUDPAddrPort(packet[:n], *sender.Load())
		}
	}()
}

// knowName has a program start with a hosts file of its own.
func knowName(t *testing.T, cmd *exec.Cmd, line string) {
	hosts := filepath.Join(t.TempDir(), "hosts")
	check(t, os.WriteFile(hosts, []byte(line+"\n"), 0o600))
	cmd.Args = append([]string{"unshare", "--mount", "sh", "-c", `mount --bind "$0" /etc/hosts && exec "$@"`, hosts}, cmd.Args...)
	var err error
	cmd.Path, err = exec.LookPath("unshare")
	check(t, err)
}

func TestBrowserBehindAForwardedPortGetsWebRTC(t *testing.T) {
	testlength.SkipUnlessLong(t)
	screen := newWindow(t, "chromium")
	guest, host := cable(t)

	log := newLogFile(t)
	server := command(t, "server", "-listen", "127.0.0.1:7420", "-web", "127.0.0.1:8080", "-bots", "0", "-data", t.TempDir(),
		"-web-url", "http://play.example:8080/")
	knowName(t, server, "198.18.0.1 play.example")
	server.Stderr = log.File
	firstLine(t, server)
	if ready := log.await(t, `the page is ready|there is no page.*`); ready != "the page is ready" {
		t.Fatal(ready)
	}
	host.forwardTCP(t, "198.18.0.1:8080", "127.0.0.1:8080")
	forwardUDP(t, at("198.18.0.1"), at("127.0.0.1"))
	playIn(t, "127.0.0.1", "")

	guest.enter(t)
	tab := screen.browse("http://198.18.0.1:8080/?watch")
	tab.focus()
	tab.awaitLive(1)
	tab.console.await(t, "carrier=WebRTC")

	tab.visit("http://play.example:8080/?watch")
	tab.console.await(t, `(?s)msg=arrived link=\S*play.example.*carrier=WebRTC`)
}
