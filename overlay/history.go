package overlay

import (
	"bytes"
	"iter"
	"slices"
	"sort"
	"time"

	"github.com/hindsight/hindsight/netcode"
)

const (
	// Span is how far back a History reaches.
	Span = 30 * time.Second
	// minSpacing thins out the frames of a fast screen, so that memory does not grow with the frame rate.
	minSpacing = 10 * time.Millisecond
)

// History is a client's latest frames, oldest first. The last is the one on show, so a prefix of a History is the
// history of an earlier moment.
type History []*netcode.Frame

// Add returns the history with one more frame, and without those that are too old or of another map. The old history
// can still be read, but its last frame may have been replaced: copy a history to keep it as it is.
func (h History) Add(f *netcode.Frame) History {
	if !bytes.Equal(h.Last().Setup, f.Setup) {
		h = nil
	}
	if n := len(h); n >= 2 && h[n-1].At-h[n-2].At < minSpacing {
		merged := *f
		merged.Events, merged.Took = slices.Concat(h[n-1].Events, f.Events), max(h[n-1].Took, f.Took)
		h, f = h[:n-1], &merged
	}
	for len(h) > 0 && f.At-h[0].At > Span {
		h = h[1:]
	}
	return append(h, f)
}

// Last returns the newest frame, or an empty one.
func (h History) Last() *netcode.Frame {
	if len(h) == 0 {
		return &netcode.Frame{}
	}
	return h[len(h)-1]
}

// Until returns the history as it was at a time. It keeps the first frame in any case.
func (h History) Until(at time.Duration) History {
	return h[:max(sort.Search(len(h), func(i int) bool { return h[i].At > at }), min(len(h), 1))]
}

// Recent returns the frames that are at most an age older than the last.
func (h History) Recent(age time.Duration) History {
	return h[sort.Search(len(h), func(i int) bool { return h.Last().At-h[i].At <= age }):]
}

// Events yields the events that are at most an age old, oldest first, each with the frame that brought it.
// Drawing effects from these, rather than keeping particles, gives the same picture however a moment is reached.
func (h History) Events(age time.Duration) iter.Seq2[*netcode.Event, *netcode.Frame] {
	return func(yield func(*netcode.Event, *netcode.Frame) bool) {
		for _, f := range h.Recent(age) {
			for i := range f.Events {
				if !yield(&f.Events[i], f) {
					return
				}
			}
		}
	}
}
