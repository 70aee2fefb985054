package replay

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/schema"
)

// ErrUnrelated is for recordings that are not of the same moments of one match.
var ErrUnrelated = errors.New("they are not of the same round")

// Related returns nil if two recordings show some of the same moments of one match, and else an ErrUnrelated that says
// what differs. It goes by what they hold, so the clocks of the machines that made them do not matter.
func Related(a, b *Recording) error {
	switch {
	case a.Game.Name != b.Game.Name || a.Game.Schema.Fingerprint() != b.Game.Schema.Fingerprint():
		return fmt.Errorf("%w: their games, %q and %q, differ", ErrUnrelated, a.Game.Name, b.Game.Name)
	case !bytes.Equal(a.Setup, b.Setup):
		return fmt.Errorf("%w: their maps, %q and %q, differ", ErrUnrelated, a.Title, b.Title)
	case a.RoundID != b.RoundID && a.RoundID != "" && b.RoundID != "":
		return fmt.Errorf("%w: their ids, %q and %q, differ", ErrUnrelated, a.RoundID, b.RoundID)
	case a.Room != b.Room:
		return fmt.Errorf("%w: their rooms, %q and %q, differ", ErrUnrelated, a.Room, b.Room)
	}
	a, b = a.Clone(), b.Clone()
	from := max(a.firstTick(), b.firstTick())
	to := min(a.TickAt(a.summary.length), b.TickAt(b.summary.length))
	const samples = 4
	compared := false
	for i := 1.0; i <= samples && from <= to; i++ {
		tick := from + (to-from)*i/samples
		ours := a.truthNear(tick)
		theirs := b.truthNear(tick)
		for _, f := range ours {
			k := slices.IndexFunc(theirs, func(g *core.Frame) bool { return g.Truth.Tick == f.Truth.Tick })
			if k < 0 {
				continue
			}
			compared = true
			if !agree(a.Game.Schema, f, theirs[k]) {
				return fmt.Errorf("%w: they show different play on tick %d", ErrUnrelated, f.Truth.Tick)
			}
			break
		}
	}
	if !compared {
		return fmt.Errorf("%w: they have no moment in common", ErrUnrelated)
	}
	return nil
}

// truthNear returns frames with the server's states from the second before a tick, newest first.
func (r *Recording) truthNear(tick float64) (frames []*core.Frame) {
	at, _ := r.TimeOf(tick)
	if r.client {
		frames = r.Frames(at, time.Second, 0)
	}
	for back := time.Second; !r.client && back >= 0; back -= r.Game.Duration(1) {
		frames = append(frames, r.Frames(at-back, 0, 0)...)
	}
	slices.Reverse(frames)
	return slices.DeleteFunc(frames, func(f *core.Frame) bool { return f.Truth == nil })
}

// agree reports whether two frames with the truth of one tick have the same in all that both can know exactly, and
// that is something.
func agree(s *schema.Schema, a, b *core.Frame) (shared bool) {
	for i := range a.Truth.Entities {
		e := &a.Truth.Entities[i]
		other := b.Truth.Find(e.ID)
		if other == nil || a.Stats.Deferred > 0 && e.Owner != a.Status.Seat || b.Stats.Deferred > 0 && e.Owner != b.Status.Seat {
			continue
		}
		anyone := visibility.Witness{Schema: s}
		shared = true
		if anyone.Mask(e) != anyone.Mask(other) {
			return false
		}
	}
	return shared
}

// OpenTogether opens recordings that must be of one round: each must be related to another, and all so linked. It
// returns them in the order given. An error names the files.
func OpenTogether(paths ...string) (all []*Recording, err error) {
	for i, path := range paths {
		if slices.ContainsFunc(paths[:i], func(other string) bool { return filepath.Clean(other) == filepath.Clean(path) }) {
			err = fmt.Errorf("%s is given twice", path)
			break
		}
		var r *Recording
		r, err = Open(path)
		if err != nil {
			break
		}
		all = append(all, r)
	}
	if err == nil && len(all) > 0 {
		err = Together(all, paths)
	}
	if err != nil {
		for _, r := range all {
			_ = r.Close() // it was only read
		}
		return nil, err
	}
	return all, nil
}

// Together returns nil if recordings are of one round, as OpenTogether wants them. Its error calls each by its path.
func Together(all []*Recording, paths []string) error {
	if len(all) != len(paths) {
		return fmt.Errorf("%d recordings have %d paths", len(all), len(paths))
	}
	failures := make([]error, len(all))
	linked := []int{0}
	for n := 0; n < len(linked); n++ {
		for i := range all {
			if slices.Contains(linked, i) {
				continue
			}
			if err := Related(all[linked[n]], all[i]); err == nil {
				linked = append(linked, i)
				failures[i] = nil
			} else if n == 0 {
				failures[i] = fmt.Errorf("%s and %s: %w", paths[0], paths[i], err)
			}
		}
	}
	return cmp.Or(failures...)
}

// Comparison is one trigger pull in several recordings of a round.
type Comparison struct {
	Shooter schema.Seat
	Tick    schema.Tick // of the input
	Views   []*Shot     // one for each recording; nil for those that do not know of it
}

// Compare matches up the shots of related recordings, and returns them in order of tick.
func Compare(recordings ...*Recording) (list []Comparison) {
	places := map[shotKey]int{}
	for i, r := range recordings {
		shots := r.Shots()
		for k := range shots {
			key := keyOf(&shots[k].Shot, r.seat)
			if _, known := places[key]; !known {
				places[key] = len(list)
				list = append(list, Comparison{key.shooter, key.tick, make([]*Shot, len(recordings))})
			}
			list[places[key]].Views[i] = &shots[k]
		}
	}
	slices.SortStableFunc(list, func(a, b Comparison) int { return cmp.Compare(a.Tick, b.Tick) })
	return list
}
