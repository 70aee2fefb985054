package overlay

import (
	"bytes"
	"iter"
	"slices"
	"sort"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
)

const (
	// Span is how far back a History reaches.
	Span = 30 * time.Second
	// minSpacing thins out the frames of a fast screen, so that memory does not grow with the frame rate.
	minSpacing = 10 * time.Millisecond
)

// History is a client's latest frames, oldest first. The last is the one on show, so a prefix of a History is the
// history of an earlier moment.
type History []*core.Frame

// Add returns the history with one more frame, and without those that are too old or of another map. The old history
// can still be read, but its last frame may have been replaced: copy a history to keep it as it is.
func (h History) Add(f *core.Frame) History {
	if !bytes.Equal(h.Last().Setup, f.Setup) {
		h = nil
	}
	if n := len(h); n >= 2 && h[n-1].At-h[n-2].At < minSpacing {
		merged := *f
		merged.Events = slices.Concat(h[n-1].Events, f.Events)
		merged.Took = max(h[n-1].Took, f.Took)
		f = &merged
		h = h[:n-1]
	}
	for len(h) > 0 && f.At-h[0].At > Span {
		h = h[1:]
	}
	return append(h, f)
}

// Last returns the newest frame, or an empty one.
func (h History) Last() *core.Frame {
	if len(h) == 0 {
		return &core.Frame{}
	}
	return h[len(h)-1]
}

// Until returns the history as it was at a time. It keeps the first frame in any case.
func (h History) Until(at time.Duration) History {
	if len(h) == 0 {
		return h
	}
	end := sort.Search(len(h), func(i int) bool { return h[i].At > at })
	return h[:max(end, 1)]
}

// Recent returns the frames that are at most an age older than the last.
func (h History) Recent(age time.Duration) History {
	start := sort.Search(len(h), func(i int) bool { return h.Last().At-h[i].At <= age })
	return h[start:]
}

// pairs yields each frame within an age of the last, after the frame before it.
func (h History) pairs(age time.Duration) iter.Seq2[*core.Frame, *core.Frame] {
	return func(yield func(before, f *core.Frame) bool) {
		start := len(h) - len(h.Recent(age))
		for i := max(start, 1); i < len(h); i++ {
			if !yield(h[i-1], h[i]) {
				return
			}
		}
	}
}

// outages yields the first and last time of each run of frames in which nothing came from the server.
func (h History) outages() iter.Seq2[time.Duration, time.Duration] {
	return func(yield func(from, to time.Duration) bool) {
		for i := 0; i < len(h); i++ {
			if !h[i].Status.Stale {
				continue
			}
			from := h[i].At
			for i+1 < len(h) && h[i+1].Status.Stale {
				i++
			}
			if !yield(from, h[i].At) {
				return
			}
		}
	}
}

// Events yields the events that are at most an age old, oldest first, each with the frame that brought it.
// Drawing effects from these, rather than keeping particles, gives the same picture however a moment is reached.
func (h History) Events(age time.Duration) iter.Seq2[*core.Event, *core.Frame] {
	return func(yield func(*core.Event, *core.Frame) bool) {
		for _, f := range h.Recent(age) {
			for i := range f.Events {
				if !yield(&f.Events[i], f) {
					return
				}
			}
		}
	}
}
