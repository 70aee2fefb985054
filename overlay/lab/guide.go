package lab

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// guide performs a lesson.
type guide struct {
	lesson  *Lesson
	steps   []Step
	begun   int  // how many of the steps have begun
	running bool // the last of those has not ended
	stops   []Stop
	at      int           // index of the stop on show, or len(stops) on the way to the next
	unspent time.Duration // real time that was too little for a stride
}

// stop returns the stop on show, or nil between captions and in free play.
func (g *guide) stop() *Stop {
	if g == nil || g.at == len(g.stops) {
		return nil
	}
	return &g.stops[g.at]
}

// progress is how far a lesson has come.
type progress struct {
	lesson    *Lesson // nil in free play
	waiting   bool    // at a caption
	caption   string
	at, total int // the caption on show, or the one to come, is number at of total
}

// progress returns the lesson that is running, and its caption.
func (b *bench) progress() progress {
	if b.guide == nil {
		return progress{}
	}
	s := b.guide.stop()
	p := progress{lesson: b.guide.lesson, at: b.guide.at + 1, waiting: s != nil}
	for _, step := range b.guide.steps {
		if step.Caption != nil {
			p.total++
		}
	}
	if s != nil && b.paired() {
		p.caption = s.Contrast
	} else if s != nil {
		p.caption = s.Caption
	}
	return p
}

// start begins a lesson, on a fresh stage.
func (b *bench) start(lesson *Lesson) error {
	if lesson == nil || lesson.Steps == nil {
		return errors.New("a lesson needs Steps")
	}
	if lesson.Technique > AllThree {
		return fmt.Errorf("the lesson %q has technique %d, which is unknown", lesson.Name, uint8(lesson.Technique))
	}
	s, err := b.newStage(lesson.setup(), lesson.Technique, nil)
	if err != nil {
		return fmt.Errorf("the lesson %q: %w", lesson.Name, err)
	}
	steps := lesson.Steps(s)
	if len(steps) == 0 || steps[len(steps)-1].Caption == nil {
		s.close()
		return fmt.Errorf("the last step of the lesson %q needs a Caption", lesson.Name)
	}
	b.use(s)
	b.guide = &guide{lesson: lesson, steps: steps}
	b.turnTo(0)
	return nil
}

// nextLesson returns the one after that which is running, or nil.
func (b *bench) nextLesson() *Lesson {
	i := slices.Index(b.config.Lessons, b.guide.lesson) + 1
	if i < len(b.config.Lessons) {
		return b.config.Lessons[i]
	}
	return nil
}

// goOn goes on from a caption: at once to one that has been reached before, and else by playing on. After the last
// comes the next lesson, and after the last lesson, free play.
func (b *bench) goOn() error {
	p := b.progress()
	switch {
	case !p.waiting:
		b.freeze(false)
	case p.at < p.total:
		b.turnTo(b.guide.at + 1)
	case b.nextLesson() != nil:
		return b.start(b.nextLesson())
	default:
		return b.playFreely()
	}
	return nil
}

// goBack shows the caption before, if there is one, with the picture of its moment.
func (b *bench) goBack() {
	if b.guide != nil && b.guide.at > 0 {
		b.turnTo(b.guide.at - 1)
	}
}

// turnTo shows a stop, or plays on toward it if it has not been reached.
func (b *bench) turnTo(at int) {
	g := b.guide
	g.at = at
	b.freeze(false)
	if s := g.stop(); s != nil {
		b.comparing = b.asked || s.Compare
		return
	}
	if !g.running {
		b.beginStep()
	}
	ahead := g.steps[g.begun-1:]
	nextCaption := slices.IndexFunc(ahead, func(s Step) bool { return s.Caption != nil })
	b.comparing = b.asked || ahead[nextCaption].Compare
}

func (b *bench) beginStep() {
	g := b.guide
	if begin := g.steps[g.begun].Begin; begin != nil {
		begin()
	}
	b.stage.began = b.stage.Now
	g.begun++
	g.running = true
}

// perform plays a lesson for a stretch of real time, or up to its next caption.
func (b *bench) perform(elapsed time.Duration) {
	g := b.guide
	g.unspent += elapsed
	for g.running {
		step := &g.steps[g.begun-1]
		cost := step.strideCost()
		if g.unspent < cost {
			return
		}
		g.unspent -= cost
		b.stage.takeStride()
		if b.stage.Elapsed() < step.For || step.Until != nil && !step.Until() {
			continue
		}
		if step.Caption == nil {
			b.beginStep()
		} else {
			g.stops = append(g.stops, b.stage.stopAt(step))
			g.running = false
			g.unspent = 0
		}
	}
}

// strideCost returns the real time that one stride of the step takes.
func (s *Step) strideCost() time.Duration {
	const slowest, fastest = 0.001, 100
	if s.Speed > 0 {
		return time.Duration(float64(stride) / min(max(s.Speed, slowest), fastest))
	}
	return stride
}

func (s *Stage) stopAt(step *Step) Stop {
	here := Stop{Caption: step.Caption(), Compare: step.Compare, Record: s.keep()}
	if s.Off == nil {
		return here
	}
	here.Off = s.Off.keep()
	here.Contrast = here.Caption
	if step.Contrast != nil {
		here.Contrast = step.Contrast()
	}
	return here
}
