package binaries_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// browser is Chromium on a display of its own. The test asks its debugger what the page has got round to.
type browser struct {
	*window
	console logFile
	retries int // of joins that had no answer

	commands, answers *os.File // the debugger's pipes
	decoder           *json.Decoder
	lastCall          int
	session           string // with the page's tab
}

// browse starts Chromium, in the test's network namespace.
func (w *window) browse(address string) *browser {
	b := &browser{window: w, console: newLogFile(w.t)}
	profile, _ := os.MkdirTemp(bin, "profile") // its helpers may write there for a moment after the test
	cmd := exec.CommandContext(w.t.Context(), "chromium",
		"--no-sandbox", "--test-type", "--no-first-run", "--user-data-dir="+profile,
		"--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage", "--no-proxy-server",
		"--enable-logging=stderr", "--remote-debugging-pipe",
		"--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--window-size=640,360", "--window-position=0,0",
		"--host-resolver-rules=MAP play.example 198.18.0.1", "about:blank")
	cmd.Env = append(os.Environ(), w.display)
	cmd.Stderr = b.console.File
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }

	cmd.ExtraFiles = make([]*os.File, 2)
	cmd.ExtraFiles[0], b.commands = pipe(w.t)
	b.answers, cmd.ExtraFiles[1] = pipe(w.t)
	b.decoder = json.NewDecoder(withoutNULs{b.answers})
	start(w.t, cmd)
	b.attach()
	b.visit(address)
	return b
}

// withoutNULs turns the NUL that ends each of the debugger's messages into a line end.
type withoutNULs struct{ file *os.File }

func (w withoutNULs) Read(b []byte) (int, error) {
	n, err := w.file.Read(b)
	for i := range b[:n] {
		if b[i] == 0 {
			b[i] = '\n'
		}
	}
	return n, err
}

// call calls a method of the DevTools protocol.
func (b *browser) call(method string, params map[string]any, result any) {
	b.t.Helper()
	b.lastCall++
	command := map[string]any{"id": b.lastCall, "method": method, "params": params}
	if params == nil {
		delete(command, "params")
	}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	text, err := json.Marshal(command)
	check(b.t, err)
	_, err = b.commands.Write(append(text, 0))
	check(b.t, err)

	check(b.t, b.answers.SetReadDeadline(time.Now().Add(patience)))
	var answer struct {
		ID            int
		Result, Error json.RawMessage
	}
	for answer.ID != b.lastCall {
		if err := b.decoder.Decode(&answer); err != nil {
			b.t.Fatalf("%s %v has no answer: %v", method, params, err)
		}
	}
	if err := json.Unmarshal(answer.Result, result); err != nil {
		b.t.Fatalf("%s %v is answered with %s", method, params, answer.Error)
	}
}

// order calls such a method for the page, and has no use for its result.
func (b *browser) order(method string, params map[string]any) {
	b.t.Helper()
	b.call(method, params, &struct{}{})
}

// visit goes to an address, as from the address bar.
func (b *browser) visit(address string) {
	b.t.Helper()
	b.order("Page.navigate", map[string]any{"url": address})
}

// attach connects the debugger to the only tab.
func (b *browser) attach() {
	b.t.Helper()
	var targets struct {
		TargetInfos []struct{ TargetID, Type string }
	}
	eventually(b.t, "the game's tab", func() bool {
		b.call("Target.getTargets", map[string]any{}, &targets)
		for _, target := range targets.TargetInfos {
			if target.Type == "page" {
				var attached struct{ SessionID string }
				b.call("Target.attachToTarget", map[string]any{"targetId": target.TargetID, "flatten": true}, &attached)
				b.session = attached.SessionID
				return true
			}
		}
		return false
	})
}

// run runs a script in the page, and waits for it if it gives a promise.
func (b *browser) run(script string) {
	b.t.Helper()
	var outcome struct{ ExceptionDetails json.RawMessage }
	b.call("Runtime.evaluate", map[string]any{"expression": script, "awaitPromise": true}, &outcome)
	if outcome.ExceptionDetails != nil {
		b.t.Fatalf("%s has thrown %s", script, outcome.ExceptionDetails)
	}
}

// await waits until a condition holds in the page, and the game has then had whole frames in which to act on it.
func (b *browser) await(condition string) {
	b.t.Helper()
	b.run(fmt.Sprintf(`(async () => {
		const frame = () => new Promise(requestAnimationFrame);
		while (!(%s)) await frame();
		for (let i = 0; i < 3; i++) await frame();
	})()`, condition))
}

// settledPicture returns a screenshot of the page, once that has stopped changing.
func (b *browser) settledPicture() string {
	b.t.Helper()
	var last string
	eventually(b.t, "the picture to stand still", func() bool {
		b.await("true")
		var shot struct{ Data string }
		b.call("Page.captureScreenshot", nil, &shot)
		settled := shot.Data == last
		last = shot.Data
		return settled
	})
	return last
}

// awaitGame waits until the game has the screen and the keyboard.
func (b *browser) awaitGame() {
	b.t.Helper()
	b.await(`document.getElementById("cover").hidden && document.hasFocus()`)
}

// focus waits for the page, and gives it the keyboard.
func (b *browser) focus() {
	b.t.Helper()
	b.await(`document.readyState === "complete"`) // until then its windows come and go
	b.do("search --sync --onlyvisible --name Hindsight windowfocus --sync mousemove 20 300")
	b.order("Page.bringToFront", nil) // a tab that starts blank leaves the keyboard in the address bar
	b.await(`document.hasFocus()`)
}

// awaitLive waits until the page has gone live so many times. A starved browser may take longer to open a carrier than
// a join waits for its first answer, and the player then tries again, a few times in all.
func (b *browser) awaitLive(times int) {
	b.t.Helper()
	const mostRetries = 4
	eventually(b.t, "the page to go live", func() bool {
		if len(b.console.find("reason=unreachable")) > b.retries && b.retries < mostRetries {
			b.retries++
			b.awaitGame()
			b.press("Return")
		}
		return len(b.console.find("msg=live")) >= times
	})
}

// press presses keys, as xdotool names them. Each gets a frame of its own, however slow the machine is.
func (b *browser) press(keys string) {
	b.t.Helper()
	for key := range strings.FieldsSeq(keys) {
		b.run(`window.released = false; addEventListener("keyup", () => released = true, {once: true, capture: true})`)
		b.do("key " + key)
		b.await("released")
	}
}
