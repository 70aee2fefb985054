package scene

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/overlay/paint"
)

const maxToasts = 3

// toasts are short messages that show over any screen, and the background jobs that end in one.
type toasts struct {
	stderr io.Writer
	jobs   sync.WaitGroup

	mu   sync.Mutex
	list []toast
}

type toast struct {
	text   string
	colour paint.Colour
	until  time.Time // zero until it has been drawn
}

// tell shows an error if there is one, and else the text if there is any. It may be called from any goroutine.
func (t *toasts) tell(text string, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	next := toast{text: text, colour: paint.Bright}
	if err != nil {
		_, _ = fmt.Fprintf(t.stderr, "client: %v\n", err)
		next = toast{text: sentence(err), colour: paint.Amber}
	}
	if next.text != "" {
		t.list = append(slices.DeleteFunc(t.list, func(old toast) bool { return old.text == next.text }), next)
		t.list = t.list[max(len(t.list)-maxToasts, 0):]
	}
}

// background runs a job off the frame loop, and tells how it went. The program waits for it before it exits.
func (t *toasts) background(job func() (string, error)) { t.jobs.Go(func() { t.tell(job()) }) }

func (t *toasts) drawToasts(c *paint.Canvas, now time.Time, player paint.Point) {
	const width, pad = 370, 10
	t.mu.Lock()
	defer t.mu.Unlock()
	t.list = slices.DeleteFunc(t.list, func(x toast) bool { return !x.until.IsZero() && now.After(x.until) })
	area := paint.Rect{X: 14, Y: 46, W: width, H: c.Bounds().H}
	for i := range t.list {
		x := &t.list[i]
		if x.until.IsZero() {
			x.until = now.Add(2500*time.Millisecond + time.Duration(len(x.text))*45*time.Millisecond) // time to read it
		}
		style := paint.Plain(14, x.colour)
		lines, used := style.Wrap(x.text, width-2*pad), 0.0
		for _, line := range lines {
			used = max(used, style.Width(line))
		}
		box := area.CutTop(float64(len(lines))*style.LineHeight() + 2*pad)
		box.W = used + 2*pad
		area.CutTop(6)
		c.Layer()
		opacity := render.Yield(box, player)
		style.Colour = x.colour.Fade(max(opacity, 0.45))
		c.Fill(box, 6, paint.Panel.Fade(opacity))
		c.Frame(box, 6, 1, x.colour.Fade(0.6*opacity))
		box = box.Inset(pad, pad)
		for _, line := range lines {
			c.Text(line, box.CutTop(style.LineHeight()).At(0, 0.5), style)
		}
	}
}

// sentence turns an error into a sentence for the screen.
func sentence(err error) string {
	text := err.Error()
	if first, n := utf8.DecodeRuneInString(text); !strings.ContainsAny(strings.SplitN(text, " ", 2)[0], `./\`) { // a file keeps its name
		text = string(unicode.ToUpper(first)) + text[n:]
	}
	return text + "."
}
