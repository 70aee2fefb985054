package lab

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/overlay/lab/internal/hoptest"
)

const frame = 16 * time.Millisecond

// testBench is a bench with a window's frame loop, in virtual time.
type testBench struct {
	*bench
	t *testing.T
}

func inLab(t *testing.T, config Config, story func(b testBench)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l, err := newBench(hoptest.Game(false), config)
		if err != nil {
			t.Fatal(err)
		}
		defer l.close()
		b := testBench{l, t}
		b.free = over(link.Config{})
		b.must(b.playFreely())
		story(b)
	})
}

func (b testBench) watch(d time.Duration) {
	b.t.Helper()
	for ; d > 0; d -= frame {
		time.Sleep(frame)
		b.must(b.update(frame))
	}
}

func (b testBench) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b testBench) give(p Player, in hoptest.Input) { b.stage.SetInput(p, hoptest.Def.Pack(in)) }

// next plays on to the next caption, checks that the lesson waits there, and returns it.
func (b testBench) next() string {
	b.t.Helper()
	if b.paused() {
		b.must(b.goOn())
	}
	for i := 0; !b.paused(); i++ {
		b.watch(frame)
		if i > 2000 {
			b.t.Fatal("the lesson never reached its next caption")
		}
	}
	now := b.stage.Now
	b.watch(10 * time.Second)
	expect.Equal(b.t, "the lab's time after a wait at a caption", b.stage.Now, now)
	return b.progress().caption
}

// FrogOn returns a player's frog on the server of a run.
func FrogOn(r *Record, p Player) hoptest.Frog {
	frog, _ := hoptest.Frogs.Read(r.Truth.Last().Item(hoptest.Frogs.ID(r.Seats[p])))
	return frog
}

// Walk returns a lesson with three captions. It sets its scene afresh before the second, and asks for the comparison at it.
func Walk(name string) *Lesson {
	steps := func(s *Stage) []Step {
		walk := func() {
			s.Arrange(nil)
			s.SetInput(Ada, hoptest.Def.Pack(hoptest.Input{GoX: 1}))
		}
		lead := func(r *Record) float64 { return r.OnScreen(Ada, Ada).X - r.OnServer(Ada).X }
		caption := func() string { return fmt.Sprintf("At %v Ada leads by %.1f m.", s.Now, lead(s.Record)) }
		contrast := func() string { return fmt.Sprintf("Without prediction she leads by %.1f m.", lead(s.Off)) }
		return []Step{
			{Begin: walk, For: time.Second, Caption: caption},
			{Begin: walk, For: 300 * time.Millisecond},
			{For: time.Second, Speed: 0.5, Caption: caption, Contrast: contrast, Compare: true},
			{Until: func() bool { return s.OnServer(Ada).X > 6 }, Caption: caption},
		}
	}
	return &Lesson{Name: name, Technique: Prediction, Steps: steps}
}
