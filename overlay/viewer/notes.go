package viewer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/viewer/internal/recording"
)

// notes holds what is known only once the whole of each recording has been read.
type notes struct {
	world *outlineWorld // of a foreign recording; notes that have it have nothing else
	marks []replay.Mark
	shots []replay.Shot
	found []*recording.Recording // of the same round, and not open before
}

// readNotes starts on the recordings that are open, and then may search for others of the same round.
func (v *Inspector) readNotes(env *screen.Env, search bool) {
	ctx, stop := context.WithCancel(env.Context)
	read := make(chan notes, 3)
	v.notes = read
	v.stop = stop
	r := *v.recording // a copy, since the frame loop adds to With
	dir := env.Store().Dir
	v.readers.Go(func() {
		defer close(read)
		if v.foreign != nil {
			read <- notes{world: survey(paced(ctx), r.Clone())}
		}
		read <- v.config.notesOf(r.Recording, r.With)
		if !search {
			return
		}
		if found := r.Related(ctx, dir); len(found) > 0 {
			n := v.config.notesOf(r.Recording, slices.Concat(r.With, found))
			n.found = found
			read <- n
		}
	})
}

// takeNotes takes in what has been read, if anything. toasts may be nil.
func (v *Inspector) takeNotes(toasts *screen.Toasts) {
	select {
	case n, more := <-v.notes:
		if !more {
			v.notes = nil
			return
		}
		if n.world != nil {
			v.recording.Model = n.world
			return
		}
		v.transport.marks = n.marks
		v.list.fill(n.shots, v.info.Seat)
		v.seekShot(toasts)
		v.recording.With = slices.Concat(v.recording.With, n.found)
		v.view.others = v.recording.With
		if len(n.found) > 0 && toasts != nil && !v.view.sides && !v.frozen {
			toasts.Hint(offerSides(len(n.found)))
		}
	default:
	}
}

// offerSides tells the player that some more recordings of the round have been found.
func offerSides(found int) string {
	news := "Another recording of this round is here too."
	if found > 1 {
		news = fmt.Sprintf("%d more recordings of this round are here too.", found)
	}
	return fmt.Sprintf("%s Choose Both sides, or press %s, to watch side by side.", news, controls.Label(sidesKey))
}

// roundingSlack keeps a time that is carried from one recording to another, and back, from falling just before its frame.
const roundingSlack = time.Millisecond

// notesOf puts the marks and shots of recordings on the timeline of the one that leads them.
func (c *Config) notesOf(lead *replay.Recording, others []*recording.Recording) (n notes) {
	all := []*replay.Recording{lead}
	timeline := lead.Clone()
	n.marks = slices.DeleteFunc(slices.Clone(lead.Marks()), func(m replay.Mark) bool {
		if m.Kind != replay.MarkEvent {
			return false
		}
		_, marked := c.highlight(m.Event)
		return !marked
	})
	for _, other := range others {
		all = append(all, other.Recording)
		clock := other.Clone()
		for _, m := range other.Marks() {
			if m.Kind != replay.MarkCorrection {
				continue
			}
			if at, within := timeline.TimeOf(clock.TickAt(m.At)); within {
				n.marks = append(n.marks, replay.Mark{At: at + roundingSlack, Kind: m.Kind, Seat: m.Seat})
			}
		}
	}
	for _, pull := range replay.Compare(all...) {
		shot := *cmp.Or(pull.Views...)
		inLead := pull.Views[0] != nil
		// A client records another's shot when it hears of it, so such a shot too is placed by its tick.
		if !inLead || lead.Info().Client && !shot.Own {
			at, within := timeline.TimeOf(float64(pull.Tick - 1))
			if shot.Verdict == nil || !within && !inLead {
				continue
			}
			shot.At = at
		}
		for _, view := range pull.Views {
			if view != nil && view.Own { // the shooter's clip has what they really saw
				shot.Seen = view.Seen
			}
		}
		n.shots = append(n.shots, shot)
	}
	slices.SortStableFunc(n.marks, func(a, b replay.Mark) int { return cmp.Compare(a.At, b.At) })
	slices.SortStableFunc(n.shots, func(a, b replay.Shot) int { return cmp.Compare(a.At, b.At) })
	return n
}
