package binaries_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/overlay/paint"
)

// phone is Chromium's emulation of one. Places are in points, from the top left of its screen.
type phone struct {
	*browser
	safe    paint.Rect // what the notch and the system's bar leave
	fingers map[int]paint.Point
}

// newPhone opens an address on an upright phone.
func newPhone(w *window, address string) *phone {
	p := &phone{browser: w.browse("about:blank"), fingers: map[int]paint.Point{}}
	p.order("Emulation.setTouchEmulationEnabled", map[string]any{"enabled": true, "maxTouchPoints": 5})
	p.turn(false)
	p.visit(address)
	return p
}

// turn holds the phone sideways or upright, with its notch at the left or the top.
func (p *phone) turn(sideways bool) {
	const notch, bar = 44, 20
	width, height := 360.0, 700.0
	insets := map[string]any{"top": notch, "left": 0, "bottom": bar}
	p.safe = paint.Rect{Y: notch, W: width, H: height - notch - bar}
	if sideways {
		width, height = height, width
		insets = map[string]any{"top": 0, "left": notch, "bottom": bar}
		p.safe = paint.Rect{X: notch, W: width - notch, H: height - bar}
	}
	metrics := map[string]any{"width": width, "height": height, "deviceScaleFactor": 3, "mobile": true}
	p.order("Emulation.setDeviceMetricsOverride", metrics)
	p.order("Emulation.setSafeAreaInsetsOverride", map[string]any{"insets": insets})
}

// at returns a place that is so many canvas units from a corner of the safe area, given as fractions of that.
func (p *phone) at(cornerX, cornerY, dx, dy float64) paint.Point {
	const unit = 1.05
	return p.safe.At(cornerX, cornerY).Add(unit*dx, unit*dy)
}

func (p *phone) dispatch(kind string, fingers map[int]paint.Point) {
	points := []map[string]any{}
	for id, at := range fingers {
		points = append(points, map[string]any{"id": id, "x": at.X, "y": at.Y})
	}
	p.order("Input.dispatchTouchEvent", map[string]any{"type": kind, "touchPoints": points})
}

// drag lands a finger, moves it, and leaves it down.
func (p *phone) drag(finger int, from paint.Point, dx, dy float64) {
	p.fingers[finger] = from
	p.dispatch("touchStart", p.fingers)
	p.fingers[finger] = from.Add(dx, dy)
	p.dispatch("touchMove", p.fingers)
}

func (p *phone) lift(finger int) {
	p.dispatch("touchEnd", map[int]paint.Point{finger: p.fingers[finger]})
	delete(p.fingers, finger)
}

// cancel takes every finger away, as the system does for a gesture of its own.
func (p *phone) cancel() {
	clear(p.fingers)
	p.dispatch("touchCancel", nil)
}

func (p *phone) tap(at paint.Point) {
	const finger = 4
	p.fingers[finger] = at
	p.dispatch("touchStart", p.fingers)
	p.lift(finger)
	p.await("true")
}

// value returns that of an expression in the page.
func value[T any](p *phone, expression string) T {
	var outcome struct{ Result struct{ Value T } }
	p.call("Runtime.evaluate", map[string]any{"expression": expression, "returnByValue": true}, &outcome)
	return outcome.Result.Value
}

func (p *phone) boxOf(selector string) paint.Rect {
	box := value[[4]float64](p, fmt.Sprintf(
		`(({x, y, width, height}) => [x, y, width, height])(document.querySelector(%q).getBoundingClientRect())`, selector))
	return paint.Rect{X: box[0], Y: box[1], W: box[2], H: box[3]}
}

// picture saves a screenshot in the folder that HINDSIGHT_PICTURES names, if any.
func (p *phone) picture(name string) {
	folder := os.Getenv("HINDSIGHT_PICTURES")
	if folder == "" {
		return
	}
	p.await("true")
	var shot struct{ Data []byte }
	p.call("Page.captureScreenshot", map[string]any{"format": "jpeg"}, &shot)
	check(p.t, os.WriteFile(filepath.Join(folder, name+".jpg"), shot.Data, 0o600))
}

// join fills in the page's form.
func (p *phone) join(name string) {
	p.console.await(p.t, "msg=arrived")
	p.await(`!document.getElementById("form").hidden`)
	p.tap(p.boxOf("#name").Centre())
	p.order("Input.insertText", map[string]any{"text": name})
	p.picture("form")
	p.tap(p.boxOf("#join").Centre())
	p.console.await(p.t, "msg=live")
	p.await("true")
}

// checkCanvas checks that the game fills the safe area at two pixels to a point, and that the page has not moved.
func (p *phone) checkCanvas() {
	p.t.Helper()
	p.await("true")
	box, pixels := p.boxOf("canvas"), value[float64](p, `document.querySelector("canvas").width`)
	if box != p.safe || pixels != 2*box.W {
		p.t.Errorf("the canvas is at %v and %g pixels wide, want it at %v with two to a point", box, pixels, p.safe)
	}
	view := value[string](p, "`${visualViewport.scale} ${scrollX} ${scrollY} ${getSelection()}`")
	if view != "1 0 0 " {
		p.t.Errorf("the page's zoom, scroll and selection are %q, want none", view)
	}
}

func TestPhonePlaysByTouchEitherWayUpAndKeepsItsSeatThroughALockedScreen(t *testing.T) {
	testlength.SkipUnlessLong(t)
	const left, right, third = 1, 2, 3
	const grace = 3 * time.Second
	screen := newWindow(t, "chromium")
	guest, _ := cable(t)
	log := newLogFile(t)
	server := command(t, "server", "-web", ":8080", "-bots", "0", "-fog=false", "-round", "30m", "-grace", grace.String(),
		"-sleep-grace", "3m", "-map", writeFloor(t, 4, 16), "-data", t.TempDir())
	server.Stderr = log.File
	firstLine(t, server)
	log.await(t, `the page is ready.*|there is no page.*`)
	w := newWitness(t, "127.0.0.1", "")

	guest.enter(t)
	p := newPhone(screen, "http://198.18.0.1:8080/")
	p.join("twin")
	eventually(t, "the guest", func() bool { return len(w.twins()) == 1 })
	seat := w.twins()[0].Seat
	thrusts := func(x float64) func() bool {
		return func() bool { return w.body(seat).Health > 0 && math.Abs(w.body(seat).Thrust.X-x) < 0.01 }
	}

	// Two thumbs are on the sticks while a third finger throws a grenade.
	p.drag(left, p.at(0, 1, 80, -90), 40, 0)
	p.drag(right, p.at(1, 1, -60, -60), 0, 40)
	eventually(t, "thrust and aim", func() bool { return thrusts(1)() && math.Sin(w.body(seat).Aim) > 0.99 })
	p.picture("upright")
	p.drag(third, p.at(1, 1, -162, -66), 50, 0)
	p.lift(third)
	eventually(t, "a grenade", func() bool { return thrusts(1)() && len(w.scene.Projectiles) == 1 })
	p.cancel()
	eventually(t, "the sticks to let go", thrusts(0))
	p.checkCanvas()

	p.tap(p.at(1, 0, -40, 22))
	p.await(`document.activeElement.matches("#typing.open input")`)
	p.order("Input.insertText", map[string]any{"text": "नमस्ते 👋"})
	p.picture("chat")
	p.tap(p.boxOf("#typing [type=submit]").Centre())
	eventually(t, "a line of chat", func() bool {
		w.look()
		return slices.Equal(w.said, []string{"नमस्ते 👋"})
	})
	p.await(`document.getElementById("typing").hidden`)

	p.turn(true)
	p.checkCanvas()
	p.drag(left, p.at(0, 1, 200, -120), -40, 0)
	p.drag(right, p.at(1, 0, -200, 120), 40, 0)
	p.picture("sideways")
	refusedBefore := len(p.console.find("refusal=late"))
	p.lift(right)
	repeated := 0
	eventually(t, "a shot under thrust", func() bool {
		// A page that draws in software on a busy machine can stall for so long that the server refuses the press.
		if len(p.console.find("refusal=late")) > refusedBefore+repeated {
			repeated++
			p.drag(right, p.at(1, 0, -200, 120), 40, 0)
			p.lift(right)
		}
		return thrusts(-1)() && w.shots[seat] > 0
	})
	if w.shots[seat] != 1 {
		t.Errorf("got %d shots, want one: the thumb that was taken away must not fire", w.shots[seat])
	}

	// The screen is locked with a thumb on its stick, and the phone wakes at another address.
	p.order("Page.setWebLifecycleState", map[string]any{"state": "frozen"})
	log.await(t, `msg=disconnected .*name=twin .*reason=timeout`)
	ip(t, "address flush dev cable")
	ip(t, "address add dev cable 198.18.0.77/24")
	time.Sleep(grace)
	p.order("Page.setWebLifecycleState", map[string]any{"state": "active"})
	p.order("Emulation.setFocusEmulationEnabled", map[string]any{"enabled": true}) // which shows the page again
	log.await(t, `msg=resumed .*name=twin .*addr=198.18.0.77:`)
	eventually(t, "the guest to be back", func() bool { return !w.twins()[0].Away })
	p.checkCanvas()
	if thrust := w.body(seat).Thrust; thrust.X != 0 {
		t.Errorf("the thrust is %v after the lock, want the stick let go", thrust)
	}
	p.cancel()
	p.drag(left, p.at(0, 1, 200, -120), 40, 0)
	eventually(t, "thrust in the same seat", thrusts(1))
	if bad := p.console.find(`.*(level=ERROR|panic|Content Security|Uncaught).*`); bad != nil {
		t.Errorf("the console says %q", bad)
	}
}
