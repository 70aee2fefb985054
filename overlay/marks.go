package overlay

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
)

// shotMark is a shot, as it last stood in a history.
type shotMark struct {
	*core.Shot
	At time.Duration // when its verdict came or, until then, when it was fired
}

// shots returns the shots that were fired or judged within an age of the last frame, oldest first.
func (h History) shots(age time.Duration) (marks []shotMark) {
	for before, f := range h.pairs(age) {
		if sameList(before.Shots, f.Shots) {
			continue
		}
		for i := range f.Shots {
			s := &f.Shots[i]
			unchanged := func(old core.Shot) bool {
				return old.Tick == s.Tick && old.Verdict == s.Verdict && old.Partner == s.Partner
			}
			if slices.ContainsFunc(before.Shots, unchanged) {
				continue
			}
			if s.Own { // its verdict replaces the mark that awaited it
				marks = slices.DeleteFunc(marks, func(m shotMark) bool {
					return m.Own && m.Partner == s.Partner && m.Tick == s.Tick && m.Verdict == nil
				})
			}
			marks = append(marks, shotMark{s, f.At})
		}
	}
	return marks
}

// sameList reports whether two frames share a list, as they do when it has not changed.
func sameList[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }
