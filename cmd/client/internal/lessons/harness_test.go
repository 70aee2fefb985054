package lessons

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/overlay/lab"
	"github.com/hindsight/hindsight/physics"
)

// bench goes through the captions of a lesson. Its records are those of the caption that it has come to.
type bench struct {
	record
	off       record
	comparing bool // the captions are those of the comparison

	t     *testing.T
	stops []lab.Stop
	seen  int
}

func inLab(t *testing.T, story func(b *bench)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) { story(&bench{t: t}) })
}

func (b *bench) start(name string) {
	b.t.Helper()
	i := slices.IndexFunc(all, func(l *lab.Lesson) bool { return l.Name == name })
	if i < 0 {
		b.t.Fatalf("there is no lesson called %q", name)
	}
	var err error
	b.stops, err = lab.Rehearse(host.Game{Game: game.New()}, Config(), all[i])
	if err != nil {
		for _, s := range b.stops {
			b.t.Log(s.Caption)
		}
		b.t.Fatal(err)
	}
}

func (b *bench) stop() lab.Stop { return b.stops[b.seen-1] }

// next goes on to the next caption, and returns it.
func (b *bench) next() string {
	b.t.Helper()
	if b.seen == len(b.stops) {
		b.t.Fatalf("the lesson has %d captions, want more", b.seen)
	}
	b.seen++
	stop := b.stop()
	b.Record = stop.Record
	b.off.Record = stop.Off
	caption := stop.Caption
	if b.comparing || stop.Compare {
		caption = stop.Contrast
	}
	b.t.Log(caption)
	return caption
}

func (b *bench) ends() {
	b.t.Helper()
	expect.Equal(b.t, "the number of captions", len(b.stops), b.seen)
}

func (b *bench) quotes(caption string, metres float64) {
	b.t.Helper()
	b.says(caption, "%s", core.Length(metres))
}

// says checks that a caption holds a text.
func (b *bench) says(caption, format string, figures ...any) {
	b.t.Helper()
	if text := fmt.Sprintf(format, figures...); !strings.Contains(caption, text) {
		b.t.Errorf("the caption is %q, want it to say %q", caption, text)
	}
}

// trail is where Ada's screen has lately had Bo.
type trail struct{ drawn, snapshots []physics.Vec }

func (r record) trail() (t trail) {
	t.drawn, t.snapshots = r.Trail(r.Screens[ada])
	return t
}
