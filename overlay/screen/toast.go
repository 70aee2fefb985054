package screen

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/hindsight/hindsight/overlay/paint"
)

const (
	maxToasts = 3
	toastPad  = 10 // around a message's text
)

// Toasts is the messages on show, and the jobs that will add one. Its methods may be called from any goroutine.
type Toasts struct {
	program string
	stderr  io.Writer
	jobs    sync.WaitGroup

	mu   sync.Mutex
	list []toast
}

type toast struct {
	text   string
	colour paint.Colour
	until  time.Time // zero until it has been drawn
	waits  bool      // while it is covered, its time does not run
}

// NewToasts returns an empty queue, which writes each error to stderr as well, after the name of the program.
func NewToasts(program string, stderr io.Writer) *Toasts {
	return &Toasts{program: program, stderr: stderr}
}

// Tell shows an error if there is one, and else the text if there is any.
func (q *Toasts) Tell(text string, err error) {
	next := toast{text: text, colour: paint.Bright}
	if err != nil {
		next = toast{text: q.Report(err), colour: paint.Amber, waits: true}
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if next.text == "" {
		return
	}
	q.list = slices.DeleteFunc(q.list, func(old toast) bool { return old.text == next.text })
	q.list = append(q.list, next)
	if len(q.list) > maxToasts {
		q.list = q.list[1:]
	}
}

// Hint shows a text that nobody has asked for. It covers no other message, but waits for its turn.
func (q *Toasts) Hint(text string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.list) < maxToasts {
		q.list = slices.Insert(q.list, 0, toast{text: text, colour: paint.Bright, waits: true})
	}
}

// Report writes an error to stderr, and returns it as a sentence for a screen that shows it by itself.
func (q *Toasts) Report(err error) string {
	q.mu.Lock()
	defer q.mu.Unlock()
	_, _ = fmt.Fprintf(q.stderr, "%s: %v\n", q.program, err)
	return sentence(err)
}

// Background runs a job off the frame loop, and tells how it went.
func (q *Toasts) Background(job func() (string, error)) { q.jobs.Go(func() { q.Tell(job()) }) }

// Wait returns when every job has ended.
func (q *Toasts) Wait() { q.jobs.Wait() }

// Draw draws the messages in a stack. Given a strip, it keeps to the strip and shows one at a time, the newest first.
func (q *Toasts) Draw(c *paint.Canvas, now time.Time, strip paint.Rect) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.list = slices.DeleteFunc(q.list, func(t toast) bool { return !t.until.IsZero() && now.After(t.until) })
	for i := range q.list {
		q.list[i].startClock(now)
	}
	if len(q.list) > 0 && strip.W > 0 {
		q.drawNewest(c, strip)
	} else {
		q.drawStack(c)
	}
}

func (q *Toasts) drawNewest(c *paint.Canvas, strip paint.Rect) {
	last := len(q.list) - 1
	for i := range q.list[:last] {
		if covered := &q.list[i]; covered.waits {
			covered.until = time.Time{} // it gets its time once it is uncovered
		}
	}
	t := &q.list[last]
	style := paint.Plain(13, t.colour)
	if style.Width(t.text) > strip.W-2*toastPad {
		style.Size = 11
	}
	lines := style.Wrap(t.text, strip.W-2*toastPad)
	strip.H = max(strip.H, float64(len(lines))*style.LineHeight())
	t.draw(c, strip, lines, style)
}

func (q *Toasts) drawStack(c *paint.Canvas) {
	area := paint.Rect{X: 14, Y: 46, W: min(370, c.Bounds().W-28), H: c.Bounds().H}
	for _, t := range q.list {
		style := paint.Plain(14, t.colour)
		lines := style.Wrap(t.text, area.W-2*toastPad)
		width := 0.0
		for _, line := range lines {
			width = max(width, style.Width(line))
		}
		box := area.CutTop(float64(len(lines))*style.LineHeight() + 2*toastPad)
		box.W = width + 2*toastPad
		area.CutTop(6)
		t.draw(c, box, lines, style)
	}
}

// startClock starts the time that it takes to read the message, unless that time is running already.
func (t *toast) startClock(now time.Time) {
	if t.until.IsZero() {
		t.until = now.Add(2500*time.Millisecond + time.Duration(len(t.text))*45*time.Millisecond)
	}
}

func (t *toast) draw(c *paint.Canvas, box paint.Rect, lines []string, style paint.Style) {
	c.Layer()
	c.Fill(box, 6, paint.Panel)
	c.Frame(box, 6, 1, t.colour.Fade(0.6))
	box = box.Inset(toastPad, (box.H-float64(len(lines))*style.LineHeight())/2)
	for _, line := range lines {
		c.Text(line, box.CutTop(style.LineHeight()).At(0, 0.5), style)
	}
}

// sentence turns an error into a sentence for the screen.
func sentence(err error) string {
	text := err.Error() + "."
	word, _, _ := strings.Cut(err.Error(), " ")
	if strings.ContainsAny(word, `./\`) { // a file keeps its name
		return text
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
