package lab

import (
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
)

// longestStep keeps a stalled window from turning into a burst of play.
const longestStep = 200 * time.Millisecond

// Lab is a rig with a clock that can be slowed, frozen and scrubbed, and that a lesson can drive.
type Lab struct {
	Speed    float64  // of free play: 1 is real time
	Selected *Message // the message that was last stepped to

	*rig
	guide  *guide // nil in free play
	frozen bool
	back   time.Duration // how far the moment on show is behind the end of the record

	free      setup      // of free play
	picked    *Technique // for free play to compare
	asked     bool       // the user wants a comparison
	comparing bool       // the user or the lesson wants one
}

// New returns a lab in free play.
func New(config link.Config, settings netcode.Settings) (*Lab, error) {
	l := &Lab{Speed: 1, free: over(config), picked: Techniques[0]}
	l.free.settings = settings
	return l, l.PlayFreely()
}

// Update lets real time pass.
func (l *Lab) Update(elapsed time.Duration) {
	elapsed = min(elapsed, longestStep)
	if l.Paused() {
		return
	}
	if l.guide == nil {
		l.advance(time.Duration(l.Speed * float64(elapsed)))
	} else {
		l.perform(elapsed)
	}
}

// Paused reports whether the clock stands still: in a freeze, or at a caption.
func (l *Lab) Paused() bool { return l.frozen || l.guide.stop() != nil }

// Frozen reports whether the user has stopped the clock.
func (l *Lab) Frozen() bool { return l.frozen }

// Freeze stops the clock, or starts it again from where it stopped.
func (l *Lab) Freeze(frozen bool) {
	l.frozen = frozen
	l.back = 0
	l.Selected = nil
}

// shown returns the records on show: those of a caption, or else the rig's and its twin's. off is nil without a twin.
func (l *Lab) shown() (on, off *record) {
	if s := l.guide.stop(); s != nil {
		return s.on, s.off
	}
	if l.twin != nil {
		off = &l.twin.record
	}
	return &l.record, off
}

// Messages returns the packets of the record on show, in the order in which they were sent. In a comparison they are
// those of the run that has the technique on.
func (l *Lab) Messages() []*Message {
	on, _ := l.shown()
	return on.messages
}
