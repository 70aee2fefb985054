package lab

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/overlay"
)

// Lesson steers both players to show one idea, and stops at captions that quote what was measured. Only Name and Steps are
// required.
type Lesson struct {
	Name string
	// Steps is called each time that the lesson starts, on a new server that both players have joined. The last step must
	// have a caption.
	Steps func(*Stage) []Step

	// Technique, if set, has the lesson played twice at once, so that the user can see it off beside on.
	Technique Technique
	// Fixed says why there is nothing to compare, in a lesson without a technique.
	Fixed string

	Link         link.Config   // of each player; the default is a round trip of 200 ms
	Settings     core.Settings // of both clients
	SnapshotRate int           // a second; the default is one for each tick

	Focus  *overlay.Focus // points the camera of each pane
	Trails bool           // the panes mark where Bo has been in the last second
}

// Step is a stretch of a lesson. Every field is optional. It lasts for at least 4 ms of the lab's time, and stops on the
// same moment at any frame rate.
type Step struct {
	// Begin sets things going.
	Begin func()
	// The step ends once For has passed, and Until then reports true.
	For   time.Duration
	Until func() bool
	// Speed is how fast the step is shown. The default is 1, which is real time.
	Speed float64

	// Caption is called as the step ends, and the lesson then waits for the user. Without one it goes straight on.
	Caption func() string
	// Contrast takes the place of Caption while the lesson's technique is shown off beside on.
	Contrast func() string
	// Compare shows the technique off beside on during this step, even if the user has not asked for that.
	Compare bool
}

func (l *Lesson) setup() setup {
	s := over(l.Link)
	s.settings = l.Settings
	s.snapshotRate = l.SnapshotRate
	return s
}

// Stop is a caption that a lesson has reached, with all that was on show at it.
type Stop struct {
	Caption, Contrast string
	Compare           bool // the step asked for the comparison
	// Record is of the run that has every technique on. Off is of the other, and nil in a lesson without a technique.
	*Record
	Off *Record
}

// Rehearse plays a lesson without a window, and returns its stops. It is for tests: call it within synctest.Test, or else
// it takes as long as it would on the screen. It fails if a caption is not reached within a minute of the lab's time.
func Rehearse(game host.Game, config Config, lesson *Lesson) ([]Stop, error) {
	const (
		frame    = 16 * time.Millisecond
		patience = time.Minute
	)
	b, err := newBench(game, config)
	if err != nil {
		return nil, err
	}
	defer b.close()
	if err := b.start(lesson); err != nil {
		return nil, err
	}
	for {
		limit := b.stage.Now + patience
		for !b.paused() {
			time.Sleep(frame) // for KCP, whose timers read the process's clock
			if err := b.update(frame); err != nil {
				return b.guide.stops, err
			}
			if b.stage.Now > limit {
				return b.guide.stops, fmt.Errorf("step %d of the lesson %q does not end", b.guide.begun, lesson.Name)
			}
		}
		if b.guide.begun == len(b.guide.steps) {
			return b.guide.stops, nil
		}
		b.turnTo(b.guide.at + 1)
	}
}
