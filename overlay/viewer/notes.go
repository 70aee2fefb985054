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

// noteReader reads the notes in the background.
type noteReader struct {
	read chan notes // nil once the last has been taken
	stop context.CancelFunc
}

// start starts on the recordings that are open, and then may search for others of the same round.
func (n *noteReader) start(env *screen.Env, p *playback, search bool) {
	ctx, stop := context.WithCancel(env.Context)
	read := make(chan notes, 3)
	n.read = read
	n.stop = stop
	r := *p.recording // a copy, since the frame loop adds to With
	dir := env.Store().Dir
	p.readers.Go(func() {
		defer close(read)
		if p.foreign != nil {
			read <- notes{world: survey(paced(ctx), r.Clone())}
		}
		read <- p.config.notesOf(r.Recording, r.With)
		if !search {
			return
		}
		if found := r.Related(ctx, dir); len(found) > 0 {
			all := p.config.notesOf(r.Recording, slices.Concat(r.With, found))
			all.found = found
			read <- all
		}
	})
}

// take gives a playback what has been read, if anything.
func (n *noteReader) take(toasts *screen.Toasts, p *playback) {
	select {
	case read, more := <-n.read:
		if more {
			p.addNotes(toasts, read)
		} else {
			n.read = nil
		}
	default:
	}
}

// discard closes the recordings that were found and never taken. The reading must have ended.
func (n *noteReader) discard() {
	if n.read == nil {
		return
	}
	for read := range n.read {
		for _, r := range read.found {
			r.Close()
		}
	}
}

func (p *playback) addNotes(toasts *screen.Toasts, n notes) {
	if n.world != nil {
		p.recording.Model = n.world
		return
	}
	p.transport.marks = n.marks
	p.list.fill(n.shots, p.info.Seat)
	p.seekShot(toasts)
	p.recording.With = slices.Concat(p.recording.With, n.found)
	p.view.others = p.recording.With
	if len(n.found) > 0 && !p.view.sides && !p.frozen {
		toasts.Hint(offerSides(len(n.found)))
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
