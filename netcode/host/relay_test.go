package host_test

import (
	"context"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/internal/relaytest"
)

func passwordFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "password")
	check(t, os.WriteFile(path, []byte(relaytest.Password+"\n"), 0o600))
	return path
}

func TestMistakesInARelaysFlagsAreNamed(t *testing.T) {
	file := passwordFile(t)
	for line, want := range map[string]string{
		"relay": "-password-file is missing",
		"relay -password-file FILE -max-guests 0":         "-max-guests",
		"relay -password-file FILE -max-rate 10":          "64 kbit/s",
		"relay -password-file FILE -listen 7400":          "colon",
		"relay -password-file FILE -proxy nginx":          "IP addresses",
		"-forwarded 192.168.1.20":                         "not a public address",
		"-forwarded example.org":                          "want an IP address",
		"-relay 127.0.0.1":                                "need each other",
		"-relay-password-file FILE":                       "need each other",
		"-relay :7400 -relay-password-file FILE":          "needs the name",
		"sim -connect hsinvite127emrpjcdxw37m9xjh8013chb": "cut short",
	} {
		args := strings.Fields(strings.ReplaceAll(line, "FILE", file))
		if strings.HasPrefix(line, "-") {
			args = append(args, "-listen", "127.0.0.1:0", "-data", t.TempDir())
		}
		_, _, err := runBriefly(t, host.Program{Game: plainGame()}, args...)
		_, isUsage := errors.AsType[host.UsageError](err)
		if !isUsage || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want a mistake in the flags with %q", line, err, want)
		}
	}
}

func TestRelayDoesNotStartWithAPageThatItCannotBuild(t *testing.T) {
	t.Setenv("PATH", "")
	args := []string{"relay", "-page", "-listen", "127.0.0.1:0", "-password-file", passwordFile(t)}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	err := host.Program{Game: plainGame()}.Run(ctx, args, io.Discard, io.Discard)
	if err == nil || !strings.Contains(err.Error(), "-page: this program must build its page, and finds no go command") {
		t.Errorf("the relay ends with %v, want it to say why it has no page", err)
	}
}

// runRelay runs the verb until the test ends, and returns its address and a reader of its metrics.
func runRelay(t *testing.T, flags ...string) (address string, metrics func() string) {
	t.Helper()
	address = fmt.Sprint("127.0.0.1:", freePort(t))
	monitor := fmt.Sprint("127.0.0.1:", freePort(t))
	args := append([]string{"relay", "-listen", address, "-http", monitor, "-password-file", passwordFile(t)}, flags...)
	ended := make(chan error)
	go func() { ended <- host.Program{Game: plainGame()}.Run(t.Context(), args, io.Discard, io.Discard) }()
	t.Cleanup(func() { check(t, <-ended) })
	return address, func() string {
		response, err := http.Get("http://" + monitor + "/metrics")
		if err != nil {
			return ""
		}
		defer response.Body.Close()
		text, _ := io.ReadAll(response.Body) // a part lacks what is looked for
		return string(text)
	}
}

func TestInviteLeadsThroughARelayBehindTLSToAServerThatHasRestarted(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only there does SSL_CERT_FILE say whom to trust")
	}
	address, metrics := runRelay(t, "-proxy", "localhost")
	proxy := httptest.NewUnstartedServer(httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address}))
	proxy.StartTLS()
	defer proxy.Close()
	authority := filepath.Join(t.TempDir(), "authority.pem")
	check(t, os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: proxy.Certificate().Raw}), 0o600))
	t.Setenv("SSL_CERT_FILE", authority)
	relaytest.Eventually(t, "the relay", func() bool { return metrics() != "" })

	options := host.Options{Listen: "127.0.0.1:0", Data: t.TempDir(), Relay: &host.Relay{Address: proxy.URL, Password: relaytest.Password}}
	first := start(t, options)
	relaytest.Eventually(t, "an invite", func() bool { return first.Invite() != "" })
	line := first.Invite()
	expect.Equal(t, "the link of a relay that has no page", first.InviteLink(), "")
	check(t, first.Close())
	second := start(t, options)

	ada, err := netcode.Dial(t.Context(), line, netcode.ClientConfig{Game: shared, Name: "Ada"}, nil)
	check(t, err)
	defer ada.Close()
	relaytest.Eventually(t, "Ada to join", func() bool {
		check(t, ada.Status().Err)
		return ada.Status().Phase == netcode.Live
	})
	expect.Above(t, "the guests that the relay has introduced", second.RelayStatus().Guests, 0)
	for _, want := range []string{"hindsight_relay_hosts 1\n", "hindsight_relay_registrations_total 2\n"} {
		if !strings.Contains(metrics(), want) {
			t.Errorf("the metrics lack %q:\n%s", want, metrics())
		}
	}
}

func TestGuestWhomARelaySeesOnLoopbackIsNotSparedABan(t *testing.T) {
	data := t.TempDir()
	check(t, os.WriteFile(filepath.Join(data, "bans.txt"), []byte("127.0.0.1\n"), 0o600))
	config, err := host.Config(plainGame(), host.Options{Venue: host.LAN, Data: data})
	check(t, err)
	relayed := netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), hosts.FirstRelayedPort)
	expect.Differs(t, "what the guest is told", config.Bar(netcode.Applicant{Addr: relayed}), "")
}
