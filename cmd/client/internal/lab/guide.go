package lab

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/link"
)

// step is a stretch of a lesson. Its caption is written when it ends, from what the rig has recorded.
type step struct {
	speed    float64
	begin    func()
	until    func() bool
	caption  func() string // nil goes straight on
	contrast func() string // the caption of the comparison, in a lesson that has a technique
	compare  bool          // the lesson throws the switch itself
}

// stop is a caption that has been reached, with all that was on show at it.
type stop struct {
	caption, contrast string
	compare           bool
	on, off           *record
	links             [2]link.Config
}

// guide is the progress of a lesson.
type guide struct {
	lesson  *Lesson
	steps   []step
	begun   int  // how many of the steps have begun
	running bool // the last of those has not ended
	stops   []stop
	at      int           // index of the stop on show, or len(stops) on the way to the next
	unspent time.Duration // real time that was too little for a stride
}

// stop returns the stop on show, or nil between captions and in free play.
func (g *guide) stop() *stop {
	if g == nil || g.at == len(g.stops) {
		return nil
	}
	return &g.stops[g.at]
}

// Progress is how far a lesson has come.
type Progress struct {
	Lesson    *Lesson // nil in free play
	Caption   string  // empty between captions
	At, Total int     // the caption on show, or the one to come, is number At of Total
}

// Progress returns the lesson that is running, and its caption.
func (l *Lab) Progress() Progress {
	if l.guide == nil {
		return Progress{}
	}
	p := Progress{Lesson: l.guide.lesson, At: l.guide.at + 1}
	for _, s := range l.guide.steps {
		if s.caption != nil {
			p.Total++
		}
	}
	s := l.guide.stop()
	if s != nil && l.paired() {
		p.Caption = s.contrast
	} else if s != nil {
		p.Caption = s.caption
	}
	return p
}

// Start begins a lesson, on a fresh rig.
func (l *Lab) Start(lesson *Lesson) error {
	r, err := newPair(lesson.setup, lesson.technique, usualPlaces)
	if err != nil {
		return err
	}
	l.rig = r
	l.guide = &guide{lesson: lesson, steps: lesson.steps(r)}
	l.turnTo(0)
	return nil
}

// Continue goes on from a caption: at once to one that has been reached before, and else by playing on. After the last
// comes the next lesson, and after the last lesson, free play.
func (l *Lab) Continue() error {
	p := l.Progress()
	switch {
	case p.Caption == "":
		l.Freeze(false)
	case p.At < p.Total:
		l.turnTo(l.guide.at + 1)
	case p.Lesson.Next() != nil:
		return l.Start(p.Lesson.Next())
	default:
		return l.PlayFreely()
	}
	return nil
}

// Back shows the caption before, if there is one, with the picture of its moment.
func (l *Lab) Back() {
	if l.guide != nil && l.guide.at > 0 {
		l.turnTo(l.guide.at - 1)
	}
}

// turnTo shows a stop, or plays on toward it if it has not been reached.
func (l *Lab) turnTo(at int) {
	g := l.guide
	g.at = at
	l.Freeze(false)
	if s := g.stop(); s != nil {
		l.comparing = l.asked || s.compare
		return
	}
	if !g.running {
		g.beginStep()
	}
	ahead := g.steps[g.begun-1:]
	nextCaption := slices.IndexFunc(ahead, func(s step) bool { return s.caption != nil })
	l.comparing = l.asked || ahead[nextCaption].compare
}

func (g *guide) beginStep() {
	if begin := g.steps[g.begun].begin; begin != nil {
		begin()
	}
	g.begun++
	g.running = true
}

// perform plays a lesson for a stretch of real time, or up to its next caption.
func (l *Lab) perform(elapsed time.Duration) {
	g := l.guide
	g.unspent += elapsed
	for g.running {
		s := &g.steps[g.begun-1]
		cost := time.Duration(float64(stride) / s.speed)
		if g.unspent < cost {
			return
		}
		g.unspent -= cost
		l.takeStride()
		if !s.until() {
			continue
		}
		if s.caption == nil {
			g.beginStep()
		} else {
			g.stops = append(g.stops, l.stopAt(s))
			g.running = false
			g.unspent = 0
		}
	}
}

func (l *Lab) stopAt(s *step) stop {
	here := stop{caption: s.caption(), compare: s.compare, on: l.keep(), links: [2]link.Config{l.Link(Ada), l.Link(Bo)}}
	if l.twin != nil {
		here.contrast = s.contrast()
		here.off = l.twin.keep()
	}
	return here
}
