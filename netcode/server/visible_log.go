package server

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/schema"
)

// visibleLog holds what a seat could see on each recent tick. That is the same on most ticks as on the one before, so it
// keeps one set for each run of such ticks.
type visibleLog struct {
	span schema.Tick  // how many ticks it remembers
	runs []visibleSet // in order; the first few may be too old
}

// visibleSet is what could be seen from one tick to another.
type visibleSet struct {
	from, to schema.Tick
	ids      delta.Set
}

// nothingVisible stands for a tick that is not on record. It is never written to.
var nothingVisible visibleSet

// at returns the set of a tick, which is valid until the next is added.
func (l *visibleLog) at(t schema.Tick) *visibleSet {
	last := len(l.runs) - 1
	if last < 0 || t <= max(l.runs[last].to-l.span, 0) {
		return &nothingVisible
	}
	for i := last; i >= 0 && t <= l.runs[i].to; i-- {
		if t >= l.runs[i].from {
			return &l.runs[i]
		}
	}
	return &nothingVisible
}

// add puts the set of a tick on record, in the place of any for that tick or later.
func (l *visibleLog) add(t schema.Tick, ids *delta.Set) {
	for len(l.runs) > 0 && l.runs[len(l.runs)-1].from >= t {
		l.runs = l.runs[:len(l.runs)-1]
	}
	if len(l.runs) > 0 {
		last := &l.runs[len(l.runs)-1]
		last.to = min(last.to, t-1)
		if last.to == t-1 && last.ids == *ids {
			last.to = t
			return
		}
	}
	if len(l.runs) == cap(l.runs) {
		l.runs = slices.DeleteFunc(l.runs, func(s visibleSet) bool { return s.to <= t-l.span })
	}
	l.runs = append(l.runs, visibleSet{t, t, *ids})
}

func (l *visibleLog) clear() { l.runs = l.runs[:0] }

func (l *visibleLog) clone() visibleLog { return visibleLog{l.span, slices.Clone(l.runs)} }
