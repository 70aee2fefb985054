package internet_test

import (
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode/invite"
	"github.com/hindsight/hindsight/test/internet/rig"
)

// The server program, and a file with the password of every relay and admin.
var serverProgram, passwordFile string

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == guestVerb {
		playAsGuest(os.Args[2], os.Args[3], os.Args[4])
		return
	}
	_ = flag.Set("test.parallel", "16") // they mostly wait
	flag.Parse()
	if !testlength.Long() {
		fmt.Println("skipping the long runs: set HINDSIGHT_LONG=1")
		return
	}
	dir, err := os.MkdirTemp("", "hindsight-internet")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	serverProgram = filepath.Join(dir, "server")
	if out, err := exec.Command("go", "build", "-ldflags=-w", "-o", serverProgram, "../../cmd/server").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	passwordFile = filepath.Join(dir, "password")
	if err := os.WriteFile(passwordFile, []byte("open sesame\n"), 0o600); err != nil {
		panic(err)
	}
	rig.Hurry()
	m.Run()
}

// relay is `server relay` on a public computer.
type relay struct {
	*rig.Process
	t       *testing.T
	machine *rig.Machine
	address string
}

func startRelay(t *testing.T, in *rig.Internet) *relay {
	t.Helper()
	r := &relay{t: t, machine: in.Public()}
	r.address = fmt.Sprint(r.machine.Addr, ":7400")
	r.start()
	return r
}

func (r *relay) start() {
	r.t.Helper()
	r.Process = r.machine.Start(serverProgram, "relay", "-listen", ":7400", "-password-file", passwordFile)
	rig.Eventually(r.t, "the relay to listen", func() (listening bool) {
		r.machine.Do(func() error {
			conn, err := net.Dial("tcp", r.address)
			if err != nil {
				return nil
			}
			listening = true
			return conn.Close()
		})
		return listening
	})
}

// flags returns those with which a host registers, and some more.
func (r *relay) flags(more ...string) []string {
	return append([]string{"-relay", r.address, "-relay-password-file", passwordFile}, more...)
}

// host is the arena's server.
type host struct {
	*rig.Process
	t       *testing.T
	machine *rig.Machine
	file    string
}

func startHost(t *testing.T, m *rig.Machine, flags ...string) *host {
	t.Helper()
	data := t.TempDir()
	h := &host{t: t, machine: m, file: filepath.Join(data, "invite")}
	usual := []string{
		"-data", data, "-invite-file", h.file, "-admin-password-file", passwordFile, "-bots", "0", "-record", "off", "-checkpoint=false",
	}
	h.Process = m.Start(serverProgram, append(usual, flags...)...)
	return h
}

// invite waits for the host's file.
func (h *host) invite() invite.Invite {
	h.t.Helper()
	var text []byte
	rig.Eventually(h.t, "the invite", func() bool {
		text, _ = os.ReadFile(h.file)
		return len(text) > 0 || h.Ended()
	})
	in, err := invite.Parse(string(text))
	if err != nil {
		h.t.Fatalf("the file holds %q: %v", text, err)
	}
	return in
}

func (h *host) hasInvite() bool {
	_, err := os.Stat(h.file)
	return err == nil
}

// order gives one from the host's own computer, and returns the answer.
func (h *host) order(words string) string {
	h.t.Helper()
	args := append([]string{"admin", "-connect", "127.0.0.1", "-password-file", passwordFile}, strings.Fields(words)...)
	return h.machine.Run("", serverProgram, args...)
}
