package lab

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/physics"
)

// Lesson steers both players to show one idea, and stops at captions that quote what was measured.
type Lesson struct {
	Name string
	// Fixed says why the lesson has nothing to compare, if its subject cannot be turned off.
	Fixed string

	technique *Technique
	setup     setup
	steps     func(*rig) []step
}

// Lessons lists them all, in the order in which they teach.
var Lessons = []*Lesson{
	{Name: "Prediction", technique: prediction, setup: delayed(300), steps: predictionSteps},
	{Name: "Authority", setup: delayed(300), steps: authoritySteps,
		Fixed: "Authority cannot be turned off: a client sends only its keys, and has no way to tell the server where it is."},
	{Name: "Correction", technique: smoothing, setup: delayed(300), steps: correctionSteps},
	{Name: "Recovery", setup: delayed(200), steps: recoverySteps,
		Fixed: "Recovery cannot be turned off: a client always tries to resume, and every server keeps its seat for a while."},
	{Name: "Lag compensation", technique: compensation, setup: delayed(200), steps: compensationSteps},
	{Name: "Interpolation", technique: interpolation, setup: watching(100, fewSnapshots), steps: interpolationSteps},
	{Name: "Loss and jitter", technique: jitterBuffer, setup: watching(150, 0), steps: lossSteps},
	{Name: "Full link", setup: watching(100, 0), steps: fullLinkSteps,
		Fixed: "The budget cannot be turned off: every connection keeps to one. The second caption shows the queue that " +
			"grows before it acts."},
}

// Next returns the lesson that follows, or nil after the last.
func (s *Lesson) Next() *Lesson {
	if i := slices.Index(Lessons, s) + 1; i < len(Lessons) {
		return Lessons[i]
	}
	return nil
}

// delayed returns the usual setup, over a round trip in milliseconds.
func delayed(rtt time.Duration) setup { return over(link.Config{RTT: rtt * time.Millisecond}) }

// watching returns a setup in which each player draws the other from snapshots alone, however near.
func watching(rtt time.Duration, snapshotRate int) setup {
	s := delayed(rtt)
	s.settings.Timeline = core.Interpolated
	s.settings.NoLead = true
	s.snapshotRate = snapshotRate
	return s
}

// Speeds of a lesson's steps.
const (
	slow   = 0.15
	medium = 0.4
)

var (
	right = physics.Vec{X: 1}
	up    = physics.Vec{Y: -1}
)
