package binaries_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/testlength"
)

// logFile is a program's standard error.
type logFile struct{ *os.File }

func newLogFile(t *testing.T) logFile {
	f, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = f.Close()
		if t.Failed() {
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

// cable joins two new machines, and leaves the test on the host's.
func cable(t *testing.T) (guest, host machine) {
	t.Helper()
	guest = newMachine(t)
	host = newMachine(t)
	ip(t, fmt.Sprintf("link add cable type veth peer name cable netns /proc/%d/fd/%d", os.Getpid(), guest.namespace.Fd()))
	guest.plugIn(t, "198.18.0.9/24")
	host.plugIn(t, "198.18.0.1/24")
	eventually(t, "the cable to be noticed", func() bool { return strings.Contains(ip(t, "link show cable"), "state UP") })
	return guest, host
}

// fillFormThoughTheDownloadFails joins as twin with the password barley, while another tab plays under the saved name. The game
// comes only at the second try, and the first password is wrong.
func fillFormThoughTheDownloadFails(tab *browser) {
	tab.t.Helper()
	const otherTab = `const other = new BroadcastChannel("hindsight tabs"); other.onmessage = () => other.postMessage({name: "Ada"})`
	tab.run(`localStorage.setItem("hindsight settings", '{"name": "Ada"}')`)
	tab.order("Page.enable", nil)
	tab.order("Page.addScriptToEvaluateOnNewDocument", map[string]any{"source": otherTab})
	tab.order("Network.enable", nil)
	tab.order("Network.setBlockedURLs", map[string]any{"urls": []string{"*/hindsight.*"}})
	tab.visit("http://198.18.0.1:8080/")
	tab.focus()
	tab.await(`!again.hidden && note.textContent.includes("Another tab is playing as Ada")`)
	tab.press("t w i n Tab r y e Return")

	tab.order("Network.disable", nil)
	tab.run(`again.click()`)
	tab.console.await(tab.t, "reason=wrong_password")
	tab.await(`!form.hidden && fault.textContent === "That password is wrong." && password.value === ""`)
	tab.press("b a r l e y Return Return")
}

func TestBrowserAndDesktopMeetInOneMatchAcrossACable(t *testing.T) {
	testlength.SkipUnlessLong(t)
	screen := newWindow(t, "chromium")
	desktop := newWindow(t)
	guest, host := cable(t)

	data := t.TempDir()
	log := newLogFile(t)
	floor := writeFloor(t, 4, 10, 16)
	admin := filepath.Join(data, "admin")
	check(t, os.WriteFile(admin, []byte("root and branch"), 0o600))
	server := command(t, "server", "-web", ":8080", "-bots", "0", "-fog=false", "-round", "30m", "-grace", "2m", "-map", floor,
		"-password", "barley", "-admin-password-file", admin, "-data", data)
	server.Stderr = log.File
	firstLine(t, server)
	ready := log.await(t, `the page is ready.*|there is no page.*`)
	var size int
	_, err := fmt.Sscanf(ready, `the page is ready" link=http://198.18.0.1:8080/ bytes=%d`, &size)
	if err != nil || size > 10e6 {
		t.Fatalf("want a page of at most 10 MB: %s", ready)
	}
	w := newWitness(t, "127.0.0.1", "barley")
	desktop.launch("-connect", "127.0.0.1", "-name", "twin desktop", "-password", "barley", "-data", data)
	eventually(t, "the desktop client", func() bool { return len(w.twins()) == 1 })

	guest.enter(t)
	tab := screen.browse("http://198.18.0.1:8080/icon.svg")
	console := tab.console
	fillFormThoughTheDownloadFails(tab)
	tab.awaitLive(1)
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
		return func() bool {
			w.look()
			line, _ := w.view.Player(seat)
			return line.Away == want
		}
	}
	moves("at first")
	console.await(t, "carrier=WebRTC")
	tab.press("t h i ctrl+a ctrl+x ctrl+v ctrl+v Return")
	eventually(t, "a line of chat", func() bool {
		w.look()
		return len(w.said) > 0
	})
	if !slices.Equal(w.said, []string{"hihi"}) {
		t.Errorf("a word that was cut and pasted twice arrives as %q, want hihi", w.said)
	}

	tab.run(`new Promise((resolve) => {
		addEventListener("popstate", (e) => e.state.screen === "match" && resolve());
		history.back();
	})`)
	const asksBeforeLeaving = `!dispatchEvent(new Event("beforeunload", {cancelable: true}))`
	tab.press("F9")
	tab.await(asksBeforeLeaving)
	tab.press("F9")
	tab.await("!" + asksBeforeLeaving)

	lives := len(console.find("msg=live"))
	tab.do("key ctrl+r")
	eventually(t, "a reload", func() bool { return len(console.find("msg=arrived")) == 2 })
	tab.awaitLive(lives + 1)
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
	tab.run(`setTimeout(() => location = "/?round=` + round + `&at=2")`)
	eventually(t, "the link to load", func() bool { return len(console.find("msg=arrived")) == 3 })
	tab.awaitGame()
	tab.press("b a r l e y Return") // the page has stored no password
	console.await(t, "msg=watching .*round_id="+round)
	zoomByNotches(tab)
}

// zoomByNotches turns the wheel over a replay that stands still. A browser counts the wheel in pixels, and if those were taken
// for notches, the first notch would zoom in as far as the viewer goes.
func zoomByNotches(tab *browser) {
	tab.t.Helper()
	tab.do("mousemove 120 220")
	last := tab.settledPicture()
	for notch := 1; notch <= 3; notch++ {
		tab.run(`window.turned = false; addEventListener("wheel", () => turned = true, {once: true, capture: true})`)
		tab.do("click 4")
		tab.await("turned")
		picture := tab.settledPicture()
		if picture == last {
			tab.t.Errorf("notch %d of the wheel leaves the picture as it was, want each to zoom in", notch)
		}
		last = picture
	}
}
