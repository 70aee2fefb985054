package lab

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/physics"
)

const frame = 16 * time.Millisecond

// bench is a lab with a window's frame loop, in virtual time.
type bench struct {
	*Lab
	t *testing.T
}

func inLab(t *testing.T, story func(b bench)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l, err := New(link.Config{RTT: 200 * time.Millisecond}, netcode.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		story(bench{l, t})
	})
}

func (b bench) watch(d time.Duration) {
	for ; d > 0; d -= frame {
		time.Sleep(frame)
		b.Update(frame)
	}
}

func (b bench) start(name string) {
	b.t.Helper()
	i := slices.IndexFunc(Lessons, func(l *Lesson) bool { return l.Name == name })
	if i < 0 {
		b.t.Fatalf("there is no lesson called %q", name)
	}
	b.must(b.Start(Lessons[i]))
}

func (b bench) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// next plays on to the next caption, checks that the lesson waits there, and returns it.
func (b bench) next() string {
	b.t.Helper()
	if b.Paused() {
		b.must(b.Continue())
	}
	for i := 0; !b.Paused(); i++ {
		b.watch(frame)
		if i > 2000 {
			b.t.Fatal("the lesson never reached its next caption")
		}
	}
	now := b.now
	b.watch(10 * time.Second)
	equal(b.t, "the lab's time after a wait at a caption", b.now, now)
	caption := b.Progress().Caption
	b.t.Log(caption)
	return caption
}

func (b bench) quotes(caption string, metres float64) {
	b.t.Helper()
	b.says(caption, "%.1f m", metres)
}

func (b bench) ends() {
	b.t.Helper()
	p := b.Progress()
	b.must(b.Continue())
	equal(b.t, "the number of the last caption", p.At, p.Total)
	if got, want := b.Progress().Lesson, p.Lesson.Next(); got != want {
		b.t.Errorf("after the last caption comes %s, want %s", nameOf(got), nameOf(want))
	}
	equal(b.t, "paused after the last caption", b.Paused(), false)
}

func nameOf(s *Lesson) string {
	if s == nil {
		return "free play"
	}
	return s.Name
}

// says checks that a caption holds a text.
func (b bench) says(caption, format string, figures ...any) {
	b.t.Helper()
	if text := fmt.Sprintf(format, figures...); !strings.Contains(caption, text) {
		b.t.Errorf("the caption is %q, want it to say %q", caption, text)
	}
}

// in returns where a pane has a player.
func (b bench) in(pane int, p Player) physics.Vec { return b.drawn(b.Panes()[pane].History, p) }

// The panes of a comparison.
const (
	offPane = iota
	onPane
)
