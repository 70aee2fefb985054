package lab

import (
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
)

// Scene is a guided scene.
type Scene struct {
	Name  string
	rtt   time.Duration
	steps func(*Rig) []step
}

// step is a stretch of a scene. Its caption is written when it ends, from what the rig has recorded.
type step struct {
	speed   float64
	begin   func()
	until   func() bool
	caption func() string // nil goes straight on
}

// Start begins one of Scenes, on a fresh rig.
func (l *Lab) Start(scene int) error {
	rig, err := NewRig(link.Config{RTT: Scenes[scene].rtt}, netcode.Settings{})
	if err != nil {
		return err
	}
	*l = Lab{Rig: rig, Speed: l.Speed, scene: scene, steps: Scenes[scene].steps(rig)}
	l.beginStep()
	return nil
}

// Guide returns the scene that is running, or -1, and its caption, which is empty between captions. The caption is
// number at of a total.
func (l *Lab) Guide() (scene int, caption string, at, total int) {
	for i, s := range l.steps {
		if s.caption != nil {
			total++
			if i <= l.done {
				at = total
			}
		}
	}
	return l.scene, l.caption, at, total
}

// Continue goes on from a caption. After the last, free play takes over.
func (l *Lab) Continue() {
	l.Freeze(false)
	if l.caption != "" {
		l.caption = ""
		l.done++
		l.beginStep()
	}
}

// Leave ends a scene where it is, for free play.
func (l *Lab) Leave() {
	l.scene, l.steps, l.caption = -1, nil, ""
	l.Freeze(false)
	for _, s := range l.Sides {
		s.Link.SetUnplugged(false)
		s.Client.Configure(netcode.Settings{})
	}
}

func (l *Lab) beginStep() {
	if l.done == len(l.steps) {
		l.Leave()
	} else if begin := l.steps[l.done].begin; begin != nil {
		begin()
	}
}

// perform runs a scene in short strides, so that it stops on the same moment at any frame rate.
func (l *Lab) perform(elapsed time.Duration) {
	const stride = 4 * time.Millisecond
	for l.unspent += elapsed; l.caption == "" && l.scene >= 0; {
		s := &l.steps[l.done]
		cost := time.Duration(float64(stride) / s.speed)
		if l.unspent < cost {
			return
		}
		l.unspent -= cost
		l.Advance(stride)
		switch {
		case !s.until():
		case s.caption != nil:
			l.caption, l.unspent = s.caption(), 0
		default:
			l.done++
			l.beginStep()
		}
	}
}
