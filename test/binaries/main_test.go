// Package binaries_test runs the real programs, as their users do.
package binaries_test

import (
	"bufio"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
)

// bin holds the client and the server.
var bin string

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "12") // most of these wait for a program, and take no core meanwhile
	flag.Parse()
	if testing.Short() { // as under the race detector, which would not see into the programs
		fmt.Println("skipping the tests of the binaries with -short")
		return
	}
	var err error
	bin, err = os.MkdirTemp("", "hindsight-bin")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(bin)
	// Without debugging information, the programs link much sooner.
	build := exec.Command("go", "build", "-ldflags=-w", "-o", bin+string(filepath.Separator), "../../cmd/...")
	if out, err := build.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	m.Run()
}

// command returns a program of ours that has no display.
func command(t *testing.T, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), filepath.Join(bin, name), args...)
	cmd.Env = append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=")
	return cmd
}

func finish(t *testing.T, name string, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	var out, errs bytes.Buffer
	cmd := command(t, name, args...)
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); err != nil {
		if _, exited := errors.AsType[*exec.ExitError](err); !exited {
			t.Fatal(err)
		}
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

// start runs a program until the test ends.
func start(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
}

// firstLine starts a program, and returns the first line that it prints.
func firstLine(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	start(t, cmd)
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("%s printed nothing: %v", cmd.Path, err)
	}
	return strings.TrimSpace(line)
}

// serve starts a server on loopback, and returns the address that it tells players to join.
func serve(t *testing.T, args ...string) (*exec.Cmd, string) {
	t.Helper()
	cmd := command(t, "server", append(args, "-listen", "127.0.0.1:0", "-data", t.TempDir())...)
	words := strings.Fields(firstLine(t, cmd))
	return cmd, words[len(words)-1]
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// patience is the limit of a wait. It only ends a test that has failed.
const patience = 2 * time.Minute

// eventually waits for something that real programs do in their own time.
func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// playIn joins a room, and waits until some ticks have been played there.
func playIn(t *testing.T, address, room string) *netcode.Client {
	t.Helper()
	client, err := netcode.Dial(t.Context(), address, netcode.ClientConfig{Game: game.New(), Name: "Ada", Room: room}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = client.Close() })
	eventually(t, "the client to play", func() bool { return client.Status().Phase == netcode.Live })
	return client
}

func TestMistakesGetOneSentenceAndTheRightStatus(t *testing.T) {
	t.Parallel()
	_, taken := serve(t, "-max-players", "1", "-password", "word")
	data := t.TempDir()
	type mistake struct {
		line   string
		status int
		says   string
	}
	mistakes := []mistake{
		{"server -listen " + taken, 1, "already in use"},
		{"server -listen 127.0.0.1:99999", 2, "not a number from 0 to 65535"},
		{"server -map nowhere", 1, `no map file "nowhere"`},
		{"server -bots 17", 2, "at most 16"},
		{"server -snapshot-rate 45", 2, "divide the tick rate"},
		{"server -hitch soon", 2, "such as 8s@5s"},
		{"server start", 2, `unexpected argument "start"`},
		{"server sim -link loss=5", 2, "want a percentage"},
		{"server sim -players 1 -connect " + taken, 1, "password"},
		{"client -play -lab", 2, "choose one"},
		{"client -volume 101", 2, "from 0 to 100"},
		{"client -replay main_test.go", 1, "not a recording"},
		{"client -connect 192.168.1", 2, "is not an address"},
		{"client -transport tcp", 2, "want mixed or kcp"},
	}
	if runtime.GOOS == "linux" {
		mistakes = append(mistakes, mistake{"client -play", 1, "no display"})
	}
	for _, m := range mistakes {
		words := strings.Fields(m.line)
		stdout, stderr, status := finish(t, words[0], append(words[1:], "-data", data)...)
		if status != m.status || stdout != "" || !strings.Contains(stderr, m.says) || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%s: status %d, output %q, error %q; want status %d and one line with %q",
				m.line, status, stdout, stderr, m.status, m.says)
		}
	}
}

func TestHelpAndVersionGoToStandardOutput(t *testing.T) {
	t.Parallel()
	for line, says := range map[string]string{
		"client -h": "-connect", "server -h": "-listen", "server sim -h": "-players",
		"client -version": "hindsight client", "server -version": "hindsight server",
	} {
		words := strings.Fields(line)
		if stdout, stderr, status := finish(t, words[0], words[1:]...); status != 0 || stderr != "" || !strings.Contains(stdout, says) {
			t.Errorf("%s: status %d, output %q, error %q", line, status, stdout, stderr)
		}
	}
}
