package binaries_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// window is the real client on a display of its own.
type window struct {
	t       *testing.T
	display string
	client  *exec.Cmd
}

func newWindow(t *testing.T, tools ...string) *window {
	for _, tool := range append(tools, "Xvfb", "xdotool") {
		_, err := exec.LookPath(tool)
		if err != nil && os.Getenv("CI") != "" {
			t.Fatalf("%s must be installed in CI", tool)
		}
		if err != nil {
			t.Skipf("%s is not installed, so the real window cannot be tested", tool)
		}
	}
	x := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-screen", "0", "640x360x24", "-nolisten", "tcp", "-noreset")
	x.Cancel = func() error { return x.Process.Signal(os.Interrupt) } // so that it removes its socket
	return &window{t: t, display: "DISPLAY=:" + firstLine(t, x)}
}

func (w *window) launch(args ...string) {
	w.client = command(w.t, "client", args...)
	w.client.Env = append(w.client.Env, w.display)
	w.client.Stderr = w.t.Output()
	start(w.t, w.client)
}

// grab gives the window the whole screen and the keyboard, as a window manager would.
func (w *window) grab() {
	w.do("search --sync --onlyvisible --name Hindsight windowsize 640 360 windowmove 0 0 windowfocus --sync")
}

// do runs xdotool, and returns what that prints.
func (w *window) do(line string) string {
	w.t.Helper()
	cmd := exec.CommandContext(w.t.Context(), "xdotool", strings.Fields(line)...)
	cmd.Env = append(os.Environ(), w.display)
	out, err := cmd.CombinedOutput()
	if err != nil {
		w.t.Fatalf("xdotool %s: %v: %s", line, err, out)
	}
	return string(out)
}

// witness is a client in the test, through which it sees what the server makes of the windows.
type witness struct {
	client *netcode.Client
	view   *netcode.View
	scene  game.Scene
	shots  map[schema.Seat]int
	said   []string
}

func (w *witness) look() {
	w.view = w.client.Render(time.Now())
	match.Read(&w.scene, w.view)
	for _, e := range w.view.Events {
		switch e.Kind {
		case game.EventBeam:
			w.shots[e.Seat]++
		case game.EventChat:
			w.said = append(w.said, game.ChatOf(&e).Text)
		}
	}
}

// twins returns those who joined under the name "twin", in order.
func (w *witness) twins() []netcode.Player {
	w.look()
	return slices.DeleteFunc(slices.Clone(w.view.Players), func(p netcode.Player) bool { return !strings.HasPrefix(p.Name, "twin") })
}

func (w *witness) body(seat schema.Seat) game.Player {
	w.look()
	if p := w.scene.Player(seat); p != nil {
		return *p
	}
	return game.Player{}
}

func newWitness(t *testing.T, address, password string) *witness {
	t.Helper()
	config := netcode.ClientConfig{Game: game.New(), Name: "witness", Password: password}
	client, err := netcode.Dial(t.Context(), address, config, nil)
	check(t, err)
	t.Cleanup(func() { _ = client.Close() })
	return &witness{client: client, shots: map[schema.Seat]int{}}
}

// writeFloor writes the map of an empty floor, with spawns at some heights along its left edge.
func writeFloor(t *testing.T, heights ...float64) (path string) {
	t.Helper()
	var spawns []arenatest.Object
	for _, y := range heights {
		spawns = append(spawns, arenatest.Object{Class: "spawn", X: 2, Y: y})
	}
	path = filepath.Join(t.TempDir(), "floor.tmj")
	check(t, os.WriteFile(path, arenatest.Map(40, 20, spawns...), 0o600))
	return path
}

// watchFloor starts a server with an empty floor, and a witness on it.
func watchFloor(t *testing.T) (w *witness, server *exec.Cmd, address string) {
	server, address = serve(t, "-bots", "0", "-fog=false", "-map", writeFloor(t, 10, 18))
	return newWitness(t, address, ""), server, address
}

// catchUp waits until the server has all that has been done in a window, and the window has drawn the result. It
// presses a key and lets it go, which takes the client two frames, however slow those are.
func (w *witness) catchUp(win *window, seat schema.Seat) {
	win.t.Helper()
	win.do("keydown a")
	eventually(win.t, "thrust", func() bool { return w.body(seat).Thrust.X < 0 })
	win.do("keyup a")
	eventually(win.t, "the thrust to end", func() bool { return w.body(seat).Thrust.X == 0 })
}

func TestRealKeysPlayTheRealClientOnTheRealServer(t *testing.T) {
	testlength.SkipUnlessLong(t)
	first := newWindow(t)
	data := t.TempDir()
	w, server, address := watchFloor(t)
	join := []string{"-connect", address, "-name", "twin", "-data", data}
	moves := func(window *window, seat schema.Seat) {
		t.Helper()
		eventually(t, "a body", func() bool { return w.body(seat).Health > 0 })
		from := w.body(seat).At
		window.grab()
		window.do("keydown d")
		eventually(t, "the D key to move the player right", func() bool { return w.body(seat).At.X > from.X+2 })
		window.do("keyup d")
		window.grab() // Ebitengine sets the size once more before its first frame, so only now does ours hold
		eventually(t, "the player to stop", func() bool { return w.body(seat).Velocity.Len() == 0 })
	}

	first.launch(join...)
	eventually(t, "the window to join", func() bool { return len(w.twins()) == 1 })
	seat := w.twins()[0].Seat
	moves(first, seat)

	// The first click is on a panel of the overlay, and the second on the arena.
	first.do("key F3 mousemove 600 340")
	w.catchUp(first, seat)
	if size := first.do("search --name Hindsight getwindowgeometry"); !strings.Contains(size, "640x360") {
		t.Fatalf("the window does not fit the screen, so the mouse is not over the panel: %s", size)
	}
	first.do("click 1")
	w.catchUp(first, seat)
	if w.shots[seat] != 0 {
		t.Error("a click on a panel fired the gun")
	}
	first.do("mousemove 400 130 click 1")
	eventually(t, "a click to fire", func() bool {
		w.look()
		return w.shots[seat] > 0
	})

	first.do("key F3 key F4")
	eventually(t, "F4 to unplug the player", func() bool { return w.twins()[0].Away })
	first.do("key F4")
	eventually(t, "F4 to plug them back in", func() bool { return !w.twins()[0].Away })

	second := newWindow(t)
	second.launch(join...)
	eventually(t, "a second window with the same name and folder to get its own seat", func() bool { return len(w.twins()) == 2 })
	moves(second, w.twins()[1].Seat)

	if err := first.client.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = first.client.Wait() // until it has ended, it holds its token's lock
	eventually(t, "the crash to be noticed", func() bool { return w.twins()[0].Away })
	first.launch(join...)
	eventually(t, "the relaunch to take the old seat", func() bool { return !w.twins()[0].Away })
	if twins := w.twins(); len(twins) != 2 || twins[0].Seat != seat {
		t.Errorf("after the relaunch the players are %v", twins)
	}
	eventually(t, "the client's log to tell of the resume", func() bool {
		log, _ := os.ReadFile(filepath.Join(data, "logs", "client1.log"))
		return strings.Contains(string(log), "resumed=true")
	})

	if err := errors.Join(server.Process.Signal(os.Interrupt), server.Wait()); err != nil {
		t.Errorf("the server did not stop in good order: %v", err)
	}
	eventually(t, "the players to be told", func() bool { return errors.Is(w.client.Status().Err, netcode.ErrShutdown) })
}
