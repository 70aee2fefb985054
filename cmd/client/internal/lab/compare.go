package lab

import "github.com/hindsight/hindsight/physics"

// newPair returns a rig with a technique on, whose twin has it off. Without a technique it has no twin.
func newPair(with setup, t *Technique, places [2]physics.Vec) (*rig, error) {
	if t == nil {
		return newRig(with, places)
	}
	without := with
	t.set(&with, false)
	t.set(&without, true)
	r, err := newRig(with, places)
	if err != nil {
		return nil, err
	}
	r.twin, err = newRig(without, places)
	return r, err
}

// Technique returns the technique that a comparison turns off. It is nil in a lesson whose subject cannot be turned off.
func (l *Lab) Technique() *Technique {
	if l.guide != nil {
		return l.guide.lesson.technique
	}
	return l.picked
}

// Comparing reports whether a run with the technique off is to be shown beside one with it on.
func (l *Lab) Comparing() bool { return l.comparing }

// paired reports whether two runs are on show.
func (l *Lab) paired() bool { return l.comparing && l.Technique() != nil }

// Compare starts or ends a comparison. A lesson runs both ways all along, so its moment stays; free play starts afresh.
func (l *Lab) Compare(on bool) error {
	l.comparing = on
	l.asked = on
	if l.guide != nil {
		return nil
	}
	return l.PlayFreely()
}

// Pick starts free play afresh, comparing one of Techniques.
func (l *Lab) Pick(t *Technique) error {
	l.picked = t
	l.asked = true
	return l.PlayFreely()
}
