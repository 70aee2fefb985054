package binaries_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/internal/testlength"
)

func TestTheSameKeysWorkUnderEveryLayoutAndAreNamedByIt(t *testing.T) {
	testlength.SkipUnlessLong(t)
	const leftOfS, rightOfS = "38", "40" // X key codes, which are positions
	win := newWindow(t, "setxkbmap")
	w, _, address := watchFloor(t)
	for layout, labels := range map[string]string{"ru": "Ц Ф Ы В", "fr": "Z Q S D", "de": "W A S D"} {
		set := exec.CommandContext(t.Context(), "setxkbmap", layout)
		set.Env = append(os.Environ(), win.display)
		if out, err := set.CombinedOutput(); err != nil {
			t.Fatalf("setxkbmap %s: %v: %s", layout, err, out)
		}
		data := t.TempDir()
		win.launch("-connect", address, "-name", "twin", "-data", data)
		eventually(t, "the window to join", func() bool { return len(w.twins()) == 1 && w.body(w.twins()[0].Seat).Health > 0 })
		seat := w.twins()[0].Seat
		win.grab()
		for _, key := range []struct {
			code string
			way  float64
		}{{rightOfS, 1}, {leftOfS, -1}} {
			win.do("keydown " + key.code)
			eventually(t, "thrust under the layout "+layout, func() bool { return w.body(seat).Thrust.X*key.way > 0.9 })
			win.do("keyup " + key.code)
		}
		// The log has the labels that the help shows.
		log, err := os.ReadFile(filepath.Join(data, "logs", "client1.log"))
		if err != nil || !strings.Contains(string(log), "thrust="+strconv.Quote(labels)) {
			t.Errorf("under %s the keys are not named %s: %v\n%s", layout, labels, err, log)
		}
		if err := win.client.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		eventually(t, "the player to leave", func() bool { return len(w.twins()) == 0 })
	}
}
