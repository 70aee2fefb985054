package binaries_test

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/test/internet/rig"
)

// serveStaticSite builds the site that scripts/site.sh does, and returns its address on a file host.
func serveStaticSite(t *testing.T, m *rig.Machine) string {
	dir := t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "run", "../../internal/web/bundle/mksite",
		filepath.Join(dir, "arena"), "Hindsight", "github.com/hindsight/hindsight/cmd/client")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	var socket net.Listener
	m.Do(func() (err error) {
		socket, err = net.Listen("tcp", ":80")
		return err
	})
	t.Cleanup(func() { _ = socket.Close() })
	go func() { _ = http.Serve(socket, http.FileServer(http.Dir(dir))) }()
	return fmt.Sprintf("http://%v/arena/", m.Addr)
}

// moveTo puts the test, and the programs that it then starts, on a computer of the rig.
func moveTo(t *testing.T, m *rig.Machine) {
	isolate(t)
	namespace, err := os.Open(m.Path())
	check(t, err)
	defer namespace.Close()
	machine{namespace}.enter(t)
}

// awaitPath waits until the page has newly taken a path, and is live on it.
func (b *browser) awaitPath(path string, after int) {
	b.t.Helper()
	eventually(b.t, "the path to be "+path, func() bool {
		paths := b.console.find(`msg=path carrier=("[^"]*"|\w+)`)
		phases := b.console.find(`msg=(live|reconnecting|syncing|closed)`)
		if len(paths) <= after || phases[len(phases)-1] != "msg=live" {
			return false
		}
		return strings.Trim(strings.TrimPrefix(paths[len(paths)-1], "msg=path carrier="), `"`) == path
	})
}

func TestBrowserBehindARouterJoinsByTheRelaysLinkAndKeepsItsSeatOnEveryPath(t *testing.T) {
	testlength.SkipUnlessLong(t)
	screen := newWindow(t, "chromium")
	in := rig.New(t)
	site := serveStaticSite(t, in.Public())
	server, data := filepath.Join(bin, "server"), t.TempDir()
	password := filepath.Join(data, "password")
	check(t, os.WriteFile(password, []byte("open sesame"), 0o600))

	relayMachine := in.Public()
	startRelay := func() *rig.Process { return relayMachine.Start(server, "relay", "-page", "-password-file", password) }
	relay := startRelay()
	hostHome, guestHome := in.Home(rig.Setup{}), in.Home(rig.Setup{})
	hostMachine := hostHome.Computer()
	host := hostMachine.Start(server, "-relay", relayMachine.Addr.String(), "-relay-password-file", password, "-bots", "0",
		"-map", writeFloor(t, 4, 10, 16), "-fog=false", "-grace", "2m", "-admin-password-file", password, "-data", data)
	host.Await("Or in a browser: ")
	link := regexp.MustCompile(`Or in a browser: (\S+)`).FindStringSubmatch(host.Output())[1]

	moveTo(t, guestHome.Computer())
	tab := screen.browse(link)
	join := func() {
		tab.focus()
		tab.await(`!form.hidden`)
		tab.press("a d a Return")
	}
	changeTo := func(path string, change func()) {
		t.Helper()
		before := len(tab.console.find("msg=path"))
		change()
		tab.awaitPath(path, before)
	}
	changeTo("direct", join)
	changeTo("relayed", func() { in.Sever(hostHome.PublicAddr(), guestHome.PublicAddr()) })
	changeTo("relayed", func() {
		relay.Kill()
		tab.console.await(t, `msg=path carrier=""`)
		relay = startRelay()
	})
	changeTo("relayed over TCP", func() {
		guestHome.Nft("add table inet strict\nadd chain inet strict out { type filter hook forward priority -5; }\n" +
			"add rule inet strict out meta l4proto udp drop")
	})
	changeTo("relayed over TCP", func() { tab.order("Page.reload", nil) })

	joins := regexp.MustCompile(`msg=joined .*`).FindAllString(host.Output(), -1)
	if want := fmt.Sprintf("addr=%v:", guestHome.PublicAddr()); len(joins) != 1 || !strings.Contains(joins[0], want) {
		t.Errorf("the host logs %q, want one seat, for %s", joins, want)
	}
	if bad := tab.console.find(`.*(level=ERROR|panic|Content Security).*`); bad != nil {
		t.Errorf("the console says %q", bad)
	}

	// From another site the guest has no token, and only their address tells who they are.
	hostMachine.Run("", server, "admin", "-connect", "127.0.0.1", "-password-file", password, "ban", "ada")
	tab.console.await(t, "msg=closed")
	_, invite, _ := strings.Cut(link, "#")
	tab.visit(site + "#" + invite)
	join()
	tab.console.await(t, `(?s)msg=arrived link=\S*/arena/.*msg=closed reason=\w+ .*banned`)
}
