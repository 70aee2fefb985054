package binaries_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// logFile is a program's standard error.
type logFile struct{ *os.File }

func newLogFile(t *testing.T) logFile {
	f, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _ = f.Close(); t.Failed() {
			t.Log(strings.Join(logFile{f}.find(`.*(level=|CONSOLE|FATAL).*`), "\n"))
		}
	})
	return logFile{f}
}

func (l logFile) find(pattern string) []string {
	text, _ := os.ReadFile(l.Name())
	return regexp.MustCompile(pattern).FindAllString(string(text), -1)
}

// await returns the first match of a pattern. It is patient, since the page may have to be built on a busy machine.
func (l logFile) await(t *testing.T, pattern string) string {
	t.Helper()
	for deadline := time.Now().Add(6 * time.Minute); len(l.find(pattern)) == 0; time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", pattern)
		}
	}
	return l.find(pattern)[0]
}

// browse starts Chromium, in the test's network namespace. Its log has the page's console.
func (w *window) browse(address string) logFile {
	console := newLogFile(w.t)
	profile, _ := os.MkdirTemp(bin, "profile") // its helpers may write there for a moment after the test
	cmd := exec.CommandContext(w.t.Context(), "chromium", "--no-sandbox", "--test-type", "--no-first-run", "--user-data-dir="+profile,
		"--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage", "--no-proxy-server", "--enable-logging=stderr",
		"--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--window-size=640,360", "--window-position=0,0", address)
	cmd.Env, cmd.Stderr, cmd.SysProcAttr = append(os.Environ(), w.display), console.File, &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	start(w.t, cmd)
	return console
}

func TestBrowserAndDesktopMeetInOneMatchAcrossACable(t *testing.T) {
	t.Parallel()
	tab, desktop := newWindow(t, "chromium"), newWindow(t)
	guest, host := newMachine(t), newMachine(t)
	ip(t, fmt.Sprintf("link add cable type veth peer name cable netns /proc/%d/fd/%d", os.Getpid(), guest.namespace.Fd()))
	guest.plugIn(t, "198.18.0.9/24")
	host.plugIn(t, "198.18.0.1/24")
	eventually(t, "the cable to be noticed", func() bool { return strings.Contains(ip(t, "link show cable"), "state UP") })

	data, log := t.TempDir(), newLogFile(t)
	floor, admin := filepath.Join(data, "floor.tmj"), filepath.Join(data, "admin")
	spawns := []arenatest.Object{{Class: "spawn", X: 2, Y: 4}, {Class: "spawn", X: 2, Y: 10}, {Class: "spawn", X: 2, Y: 16}}
	if err := errors.Join(os.WriteFile(floor, arenatest.Map(40, 20, spawns...), 0o600), os.WriteFile(admin, []byte("root and branch"), 0o600)); err != nil {
		t.Fatal(err)
	}
	server := command(t, "server", "-web", ":8080", "-bots", "0", "-fog=false", "-round", "30m", "-grace", "2m", "-map", floor,
		"-password", "barley", "-admin-password-file", admin, "-data", data)
	server.Stderr = log.File
	firstLine(t, server)
	size, ready := 0, log.await(t, `the page is ready.*|there is no page.*`)
	if _, err := fmt.Sscanf(ready, `the page is ready" link=http://198.18.0.1:8080/ bytes=%d`, &size); err != nil || size > 10e6 {
		t.Fatalf("want a page of at most 10 MB: %s", ready)
	}
	client, err := netcode.Dial(t.Context(), "127.0.0.1", netcode.ClientConfig{Game: game.New(), Name: "witness", Password: "barley"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	w := &witness{client: client, shots: map[schema.Seat]int{}}
	desktop.launch("-connect", "127.0.0.1", "-name", "twin desktop", "-password", "barley", "-data", data)
	eventually(t, "the desktop client", func() bool { return len(w.twins()) == 1 })

	guest.enter(t)
	console := tab.browse("http://198.18.0.1:8080/")
	console.await(t, "msg=arrived")
	tab.do("search --sync --onlyvisible --name Hindsight windowfocus --sync mousemove 20 300 sleep 2 type --delay 300 twin")
	tab.do("sleep 1 key Tab sleep 2 type --delay 300 barley")
	tab.do("sleep 1 key Return")
	eventually(t, "the guest", func() bool { return len(w.twins()) == 2 })
	log.await(t, `msg=joined .*name=twin .*addr=198.18.0.9:`)
	seat := w.twins()[1].Seat
	_ = desktop.client.Process.Signal(os.Interrupt) // its drawing takes a core
	moves := func(when string) {
		t.Helper()
		eventually(t, "a body "+when, func() bool { return w.body(seat).Health > 0 })
		from := w.body(seat).At
		key, way := "d", 1.0
		if from.X > 20 {
			key, way = "a", -1
		}
		eventually(t, "a key to move the guest "+when, func() bool {
			tab.do("keydown " + key + " sleep 0.5 keyup " + key)
			return way*(w.body(seat).At.X-from.X) > 2
		})
		eventually(t, "the guest to stop", func() bool { return w.body(seat).Velocity.Len() == 0 })
	}
	away := func(want bool) func() bool {
		return func() bool { w.look(); line, _ := w.view.Player(seat); return line.Away == want }
	}
	moves("at first")
	console.await(t, "carrier=WebRTC")
	// On a busy machine a frame can take longer than lies between two of these keys, so they are tried again.
	eventually(t, "a word to go through the clipboard", func() bool {
		tab.do("key --delay 600 t h i ctrl+a ctrl+x ctrl+v ctrl+v Return")
		w.look()
		return slices.Contains(w.said, "hihi")
	})

	lives := len(console.find("msg=live"))
	tab.do("key ctrl+r")
	eventually(t, "a reload to resume", func() bool { return len(console.find("msg=arrived")) == 2 && len(console.find("msg=live")) > lives })
	moves("after a reload")

	tab.do("key ctrl+t")
	eventually(t, "a hidden tab to be away", away(true))
	tab.do("key ctrl+w")
	eventually(t, "it to be back", away(false))

	// UDP alone is cut, as a firewall would.
	sockets := len(console.find("carrier=WebSocket"))
	ip(t, "rule add ipproto udp blackhole")
	eventually(t, "the WebSocket", func() bool { return len(console.find("carrier=WebSocket")) > sockets })
	moves("without UDP")

	if joins := log.find(`msg=joined .*198.18.0.9.*`); len(joins) != 1 {
		t.Errorf("the guest has had several seats: %q", joins)
	}
	if bad := console.find(`.*(cause=unexplained|level=ERROR|panic|Content Security).*`); bad != nil {
		t.Errorf("the console says %q", bad)
	}

	host.enter(t)
	output(t, "admin", "-connect", "127.0.0.1", "-password-file", admin, "restart")
	_, round, _ := strings.Cut(log.await(t, `link="http://198.18.0.1:8080/\?round=\w+`), "round=")
	tab.do("key ctrl+l sleep 1 type 198.18.0.1:8080/?round=" + round + "&at=2")
	tab.do("key Return")
	eventually(t, "the link to load", func() bool { return len(console.find("msg=arrived")) == 3 })
	tab.do("sleep 4 type --delay 300 barley") // the page has stored none
	tab.do("sleep 1 key Return")
	console.await(t, "msg=watching .*round_id="+round)
}
