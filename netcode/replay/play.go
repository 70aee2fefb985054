package replay

import (
	"math"
	"slices"
	"sort"
	"sync"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

const (
	// However far back Frames is asked to go, it stops at this many chunks, or this much weight: some 150 MB.
	maxShownChunks = 64
	maxShownWeight = 4 * maxWeight
	// maxPrepared is how many chunks before the one on show are read at once: 10 s and more.
	maxPrepared = 6
	// maxBlend is the longest time between two of a client's frames that is played as motion, rather than as the
	// standstill that it was.
	maxBlend = 250 * time.Millisecond
)

// cache holds the chunks around the moment on show.
type cache struct {
	chunks   map[int]*chunk
	as       schema.Seat // whom a server's frames were made for
	verdicts verdictSet  // a client's
}

// Frames returns the frames from at - back to at, oldest first, with times that count from the recording's start. The
// last is made for exactly at, within the recording's length, and there always is one. The result depends on the
// arguments alone, and is cheap while at moves by little.
//
// A client's recording gives the frames that it drew, whatever as is. A server's shows everything if as is zero, and
// otherwise reconstructs that seat's screen: what it was sent, with others at the time that its inputs say it saw them.
// Of those frames only the last has Bodies and Truth, and the Items of the others may be up to five ticks old.
//
// Where the recording has a hole, the picture holds and is Stale.
func (r *Recording) Frames(at, back time.Duration, as schema.Seat) []*core.Frame {
	r.mu.Lock()
	defer r.mu.Unlock()
	at = min(max(at, 0), r.summary.length)
	if r.cache.chunks == nil {
		r.cache.chunks = map[int]*chunk{}
		r.cache.verdicts = verdictSet{}
	}
	if !r.client && as != r.cache.as {
		r.cache.as = as
		for _, ch := range r.cache.chunks {
			ch.frames, ch.shots = nil, nil
		}
	}
	here := r.chunkAt(at)
	since := at - min(max(back, 0), at)
	r.prepare(max(min(r.chunkAfter(since), here), here-maxPrepared), here)
	first := here + 1
	weight := 0
	count := 0
	for first > 0 && here-first < maxShownChunks && weight < maxShownWeight && (count == 0 || r.chunks[first-1].end >= since) {
		first--
		weight += r.chunk(first).weight
		count += len(r.framesOf(first))
	}
	frames := make([]*core.Frame, 0, count+1)
	shown := here // the chunk of the last frame by then
	for i := first; i <= here; i++ {
		more := r.framesOf(i)
		if len(more) > 0 {
			frames = append(frames, more...)
			shown = i
		}
	}
	r.evict(first, here)
	if len(frames) == 0 {
		return []*core.Frame{{At: at, View: core.View{Status: core.Status{Phase: core.Live, Stale: true}}}}
	}

	n := sort.Search(len(frames), func(i int) bool { return frames[i].At > at })
	before := frames[max(n-1, 0)]
	var last *core.Frame
	switch {
	case !r.client:
		last = r.reconstructionAt(shown).last(before, at)
	case before.At == at:
		last = before
	case n < len(frames):
		last = r.between(before, frames[n], at)
	case here+1 < len(r.chunks) && len(r.framesOf(here+1)) > 0:
		last = r.between(before, r.framesOf(here + 1)[0], at)
	default:
		last = r.between(before, before, at)
	}
	if before.At == at {
		n--
	}
	start := sort.Search(n, func(i int) bool { return frames[i].At >= since })
	return append(frames[start:n], last)
}

// prepare does on all processors what a seek needs: it reads the chunks from first to last and their neighbours, then
// makes their frames.
func (r *Recording) prepare(first, last int) {
	var workers sync.WaitGroup
	var loaded [maxPrepared + 3]*chunk
	for i := max(first-1, 0); i <= min(last+1, len(r.chunks)-1); i++ {
		if r.cache.chunks[i] == nil && (i >= first || !r.client) {
			workers.Go(func() { loaded[i-first+1] = r.load(i, withBodies) })
		}
	}
	workers.Wait()
	for k, ch := range loaded {
		if ch != nil {
			r.keep(first-1+k, ch)
		}
	}
	for i := first; i <= last; i++ {
		ch := r.chunk(i)
		if ch.frames == nil && len(ch.records) > 0 {
			s := r.reconstructionAt(i)
			workers.Go(func() { ch.frames = s.frames() })
		}
	}
	workers.Wait()
}

func (r *Recording) keep(i int, ch *chunk) {
	r.cache.chunks[i] = ch
	r.cache.verdicts.adoptAll(ch.frames)
}

func (r *Recording) chunk(i int) *chunk {
	if i < 0 || i >= len(r.chunks) {
		return &chunk{}
	}
	if r.cache.chunks[i] == nil {
		r.keep(i, r.load(i, withBodies))
	}
	return r.cache.chunks[i]
}

func (r *Recording) framesOf(i int) []*core.Frame {
	ch := r.chunk(i)
	if ch.frames == nil && len(ch.records) > 0 {
		ch.frames = r.reconstructionAt(i).frames()
	}
	return ch.frames
}

// evict forgets the chunks that are not near those from first to last.
func (r *Recording) evict(first, last int) {
	const margin = 2
	held := len(r.cache.chunks)
	for i := range r.cache.chunks {
		if i >= first-margin && i <= last+margin {
			continue
		}
		delete(r.cache.chunks, i)
		// A server's frames point at the verdicts of the chunk before, which would have other addresses next time.
		next := r.cache.chunks[i+1]
		if next != nil && !r.client {
			next.frames = nil
		}
	}
	if r.client && len(r.cache.chunks) < held {
		clear(r.cache.verdicts)
		for _, ch := range r.cache.chunks {
			r.cache.verdicts.adoptAll(ch.frames)
		}
	}
}

// between returns a client's picture at a time between two of its frames.
func (r *Recording) between(a, b *core.Frame, at time.Duration) *core.Frame {
	f := *a
	f.At, f.Events = at, nil
	span := b.At - a.At
	if span <= 0 || span > maxBlend || at < a.At {
		// A frame that came late says so itself. Otherwise those before it are missing.
		f.Status.Stale = f.Status.Stale || b.Took < span/2 || span <= 0
		return &f
	}
	t := float64(at-a.At) / float64(b.At-a.At)
	f.Items = blendItems(r.Game.Schema, a.Items, b.Items, t)
	f.Predicted = lerp(a.Predicted, b.Predicted, t)
	f.Interpolated = lerp(a.Interpolated, b.Interpolated, t)
	f.Bodies = slices.Clone(a.Bodies)
	for i := range f.Bodies {
		body := &f.Bodies[i]
		j := slices.IndexFunc(b.Bodies, func(next core.Body) bool { return next.ID == body.ID })
		from, to := findItem(a.Items, body.ID), findItem(b.Items, body.ID)
		if j >= 0 && from != nil && to != nil && from.Life == to.Life {
			blendSpot(&body.Predicted, b.Bodies[j].Predicted, t)
			blendSpot(&body.Interpolated, b.Bodies[j].Interpolated, t)
		}
	}
	return &f
}

// blendItems returns a picture that is a fraction of the way from one to the next.
func blendItems(s *schema.Schema, from, to []core.Item, fraction float64) []core.Item {
	items := slices.Clone(from)
	for i := range items {
		it := &items[i]
		next := findItem(to, it.ID)
		if next == nil || next.Kind != it.Kind || next.Owner != it.Owner || next.Life != it.Life {
			continue
		}
		it.Weight = lerp(it.Weight, next.Weight, fraction)
		it.Fade = lerp(it.Fade, next.Fade, fraction)
		for k, fields := 0, s.Kinds[it.Kind].Fields; k < len(fields); k++ {
			it.Values[k] += fraction * fields[k].Difference(it.Values[k], next.Values[k])
		}
	}
	return items
}

func lerp(a, b, t float64) float64 { return a + t*(b-a) }

func blendSpot(s *core.Spot, to core.Spot, t float64) {
	if s.Known && to.Known {
		s.At = core.Point{X: lerp(s.At.X, to.At.X, t), Y: lerp(s.At.Y, to.At.Y, t)}
		s.Angle += t * math.Remainder(to.Angle-s.Angle, 2*math.Pi)
	}
}

func findItem(items []core.Item, id schema.ID) *core.Item {
	i := sort.Search(len(items), func(i int) bool { return items[i].ID >= id })
	if i < len(items) && items[i].ID == id {
		return &items[i]
	}
	return nil
}
