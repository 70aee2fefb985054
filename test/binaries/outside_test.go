//go:build unix

package binaries_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	shove "github.com/hindsight/hindsight/examples/shove/game"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file hosts the example from a module of its own, as someone does who has copied it.

const library = "github.com/hindsight/hindsight"

// outsideServer is the copied example's headless program.
type outsideServer struct {
	t       *testing.T
	program string
	home    string // in which it runs, far from its source
}

func buildOutsideServer(t *testing.T) *outsideServer {
	root, err := filepath.Abs("../..")
	check(t, err)
	module := t.TempDir()
	example := os.DirFS(filepath.Join(root, "examples", "shove"))
	check(t, fs.WalkDir(example, ".", func(path string, e fs.DirEntry, err error) error {
		if err != nil || strings.HasSuffix(path, "_test.go") {
			return err
		}
		if e.Name() == "testdata" {
			return fs.SkipDir
		}
		if e.IsDir() {
			return os.MkdirAll(filepath.Join(module, path), 0o700)
		}
		code, err := fs.ReadFile(example, path)
		moved := strings.ReplaceAll(string(code), library+"/examples/shove", "example.com/mine")
		return errors.Join(err, os.WriteFile(filepath.Join(module, path), []byte(moved), 0o600))
	}))
	// With the library's own requirements and sums, the build needs no network.
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(root, name))
		check(t, errors.Join(err, os.WriteFile(filepath.Join(module, name), content, 0o600)))
	}
	s := &outsideServer{t: t, program: filepath.Join(t.TempDir(), "server"), home: t.TempDir()}
	for _, args := range [][]string{
		{"mod", "edit", "-module=example.com/mine", "-require=" + library + "@v0.0.0", "-replace=" + library + "=" + root},
		{"build", "-ldflags=-w", "-o", s.program, "./server"},
	} {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir = module
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", cmd, err, out)
		}
	}
	check(t, os.WriteFile(filepath.Join(s.home, "admin.txt"), []byte("open sesame\n"), 0o600))
	return s
}

func (s *outsideServer) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), s.program, args...)
	cmd.Dir = s.home
	return cmd
}

// output runs a verb to its end, and returns what it printed.
func (s *outsideServer) output(args ...string) string {
	s.t.Helper()
	var complaint strings.Builder
	cmd := s.command(args...)
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if err != nil {
		s.t.Fatalf("%q: %v\n%s%s", args, err, out, &complaint)
	}
	return string(out)
}

func (s *outsideServer) expect(want string, args ...string) {
	s.t.Helper()
	if got := s.output(args...); !strings.Contains(got, want) {
		s.t.Errorf("%q printed %.2000q, want %q in it", args, got, want)
	}
}

func spareTCPAddress(t *testing.T) string {
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer socket.Close()
	return socket.Addr().String()
}

func bodyOf(t *testing.T, url string) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	check(t, err)
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(t, err)
	return string(body)
}

// knockAtShove returns a client once it plays, or has been turned away.
func knockAtShove(t *testing.T, address, name, password string) *netcode.Client {
	t.Helper()
	config := netcode.ClientConfig{Game: shove.Definition().Game, Name: name, Password: password}
	client, err := netcode.Dial(t.Context(), address, config, nil)
	check(t, err)
	t.Cleanup(func() { _ = client.Close() })
	eventually(t, "an answer", func() bool { return client.Status().Phase == netcode.Live || client.Status().Err != nil })
	return client
}

func coinsOf(client *netcode.Client) int32 {
	view := client.Render(time.Now())
	puck, _ := shove.Pucks.Read(view.Item(shove.Pucks.ID(view.Status.Seat)))
	return puck.Coins
}

// earnACoin has one player shoot at another, and then waits until a checkpoint must have that.
func earnACoin(t *testing.T, shooter, target *netcode.Client) {
	before := coinsOf(shooter)
	eventually(t, "a hit", func() bool {
		view := shooter.Render(time.Now())
		me, _ := shove.Pucks.Read(view.Item(shove.Pucks.ID(view.Status.Seat)))
		foe, seen := shove.Pucks.Read(view.Item(shove.Pucks.ID(target.Status().Seat)))
		shooter.SetInput(time.Now(), shove.Def.Pack(shove.Input{Fire: seen, Aim: foe.At().Sub(me.At()).Angle()}))
		return me.Coins > before
	})
	shooter.SetInput(time.Now(), schema.Input{})
	// The outcome of a request waits for a checkpoint.
	id, err := shove.Say.Send(shooter, shove.Words{Text: "between ourselves"})
	check(t, err)
	eventually(t, "a checkpoint", func() bool {
		tickets := shooter.Render(time.Now()).Tickets
		return len(tickets) > 0 && tickets[len(tickets)-1].ID == id && tickets[len(tickets)-1].Settled
	})
}

func TestCopiedExampleHasTheWholeServer(t *testing.T) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	s := buildOutsideServer(t)
	s.expect("shove server", "-version")
	s.expect(`"players_live":2`, "sim", "-players", "2", "-duration", "3s", "-json")

	const password = "barley"
	address := "127.0.0.1:0"
	monitor := spareTCPAddress(t)
	launch := func() *exec.Cmd {
		cmd := s.command("-listen", address, "-data", "data", "-bots", "0", "-http", monitor,
			"-password", password, "-admin-password-file", "admin.txt")
		_, address, _ = strings.Cut(firstLine(t, cmd), "-connect ")
		return cmd
	}
	server := launch()
	order := func(want string, words ...string) {
		t.Helper()
		s.expect(want, append([]string{"admin", "-connect", address, "-password-file", "admin.txt"}, words...)...)
	}
	if err := knockAtShove(t, address, "Eve", "rye").Status().Err; !errors.Is(err, netcode.ErrWrongPassword) {
		t.Errorf("a wrong password gets %v, want %v", err, netcode.ErrWrongPassword)
	}
	ada, bo := knockAtShove(t, address, "Ada", password), knockAtShove(t, address, "Bo", password)
	order("- Bo (127.0.0.1:", "status")
	if metrics := bodyOf(t, "http://"+monitor+"/metrics"); !strings.Contains(metrics, "hindsight_tick_seconds_count") {
		t.Errorf("the metrics lack the ticks:\n%s", metrics)
	}

	earnACoin(t, ada, bo)
	send(t, server, syscall.SIGKILL)
	_ = server.Wait()
	server = launch()
	eventually(t, "the players to resume", func() bool {
		return ada.Stats().Resumes > 0 && !ada.Status().Stale && bo.Stats().Resumes > 0
	})
	if coins := coinsOf(ada); coins == 0 {
		t.Error("after the crash Ada has no coins, want those that she had earned")
	}

	earnACoin(t, bo, ada) // a crash may cost a recording its last seconds
	download := host.AskForRound(ada)
	eventually(t, "the download", func() bool { return download.Poll(ada.Render(time.Now())) })
	round, err := download.Save(s.home)
	check(t, err)
	s.expect("Ada", "replay", "info", round)
	s.expect("Bo", "replay", "shots", round)
	s.expect(`"coins"`, "replay", "export", round, "-fields")
	s.expect(`"first_difference":null`, "replay", "verify", round, "-json")
	s.output("replay", "clip", round, "-from", "0s", "-to", "1s", "-o", "clip.replay")
	s.expect("shove", "replay", "info", "clip.replay")
	if strings.Contains(s.output("replay", "export", round, "-fields"), "between ourselves") {
		t.Error("the download has what the players said")
	}

	order("Bo has been removed", "kick", "Bo")
	eventually(t, "Bo to be told", func() bool { return errors.Is(bo.Status().Err, netcode.ErrRemoved) })
	order("Nobody can join from 127.0.0.1", "ban", "Bo")
	if err := knockAtShove(t, address, "Bo", password).Status().Err; !strings.Contains(fmt.Sprint(err), "banned") {
		t.Errorf("a banned player gets %v, want to be told of the ban", err)
	}
	order("Bo", "bans")
	order("They may join again", "unban", "Bo")
	check(t, knockAtShove(t, address, "Bo", password).Status().Err)

	send(t, server, syscall.SIGTERM)
	check(t, server.Wait())
	own, _ := filepath.Glob(filepath.Join(s.home, "data", "replays", "*")) // the pattern is sound
	if len(own) != 2 {
		t.Fatalf("the server's recordings are %q, want the part that was downloaded and the next", own)
	}
	s.expect("between ourselves", "replay", "export", own[0], "-fields")
}

func TestCopiedExampleIsServedAsItsOwnPage(t *testing.T) {
	testlength.SkipUnlessLong(t)
	s := buildOutsideServer(t)
	address := spareTCPAddress(t)
	firstLine(t, s.command("-listen", "127.0.0.1:0", "-data", "data", "-web", address))
	page := "http://" + address + "/"
	if index := bodyOf(t, page); !strings.Contains(index, "<title>Shove</title>") {
		t.Errorf("the page is %q, want the game's title in it", index)
	}
	site := weblink.Site{Building: true}
	for ; site.Building; time.Sleep(time.Second) { // the test's own deadline ends a build that never does
		site = weblink.Site{}
		check(t, json.Unmarshal([]byte(bodyOf(t, page+"site.json")), &site))
	}
	if site.Error != "" {
		t.Fatal(site.Error)
	}
	wasm := bodyOf(t, page+site.Wasm)
	if !strings.Contains(wasm, "example.com/mine/game") || strings.Contains(wasm, library+"/game/level") {
		t.Errorf("the page's %d bytes are not a build of the copied example alone", len(wasm))
	}
}
