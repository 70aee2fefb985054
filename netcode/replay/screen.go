package replay

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is about screens: a few seconds of a client's frames, which are sent to others rather than kept.

// maxScreenChunks is how many chunks a screen may have. Together they may weigh as much as one.
const maxScreenChunks = 4

// SaveScreen is [SaveFrames] for a few seconds that are to be sent. The result has no map, so it plays only beside a
// recording that has one.
func SaveScreen(w io.Writer, game *core.Game, frames []*core.Frame) error {
	out := newWriter(w, Meta{Game: game})
	out.brief = true
	for _, f := range frames {
		out.add(row{frame: f})
	}
	return out.close()
}

// ReadScreen reads what [SaveScreen] wrote for a game, on a computer that is not trusted. Unlike [Read] it unpacks all of it
// at once, forgives no damage, and bounds the work and the memory that the whole can claim.
func ReadScreen(data []byte, game *core.Game) (*Recording, error) {
	if !hasBlocksOfScreen(data) {
		return nil, errors.New("it is not laid out as a screen")
	}
	r, err := read(bytes.NewReader(data), int64(len(data)), (*Recording).scan)
	if err != nil {
		return nil, err
	}
	if !r.client || r.version != Version || r.Game.Rate() != game.Rate() || r.Game.Schema.Fingerprint() != game.Schema.Fingerprint() {
		return nil, errors.New("it is not a screen of this game")
	}
	r.Game = game
	weight := 0
	for i := range r.chunks {
		weight += r.load(i, withBodies).weight
		if weight > maxWeight {
			return nil, errors.New("it holds more than a screen may")
		}
	}
	if notice := r.Info().Notice; notice != "" {
		return nil, fmt.Errorf("%w. %s", ErrDamaged, notice)
	}
	return r, nil
}

// hasBlocksOfScreen reports whether a file is one header, a few chunks and a summary. It unpacks nothing.
func hasBlocksOfScreen(data []byte) bool {
	var kinds []byte
	offset := int64(preambleSize)
	for offset < int64(len(data)) && len(kinds) < maxScreenChunks+2 {
		b, ok := parseHead(data[offset:], offset)
		if !ok {
			return false
		}
		kinds = append(kinds, b.kind)
		offset = b.offset + int64(b.size)
	}
	chunks := bytes.Repeat([]byte{blockChunk}, max(len(kinds)-2, 1))
	return offset == int64(len(data)) && bytes.Equal(kinds, slices.Concat([]byte{blockHeader}, chunks, []byte{blockSummary}))
}

// Drawn yields every frame of a client's recording, in order. A server's has none.
func (r *Recording) Drawn() iter.Seq[*core.Frame] {
	return func(yield func(*core.Frame) bool) {
		for _, next := range r.rows(0, maxLength, withBodies) {
			if !r.client || !yield(next.frame) {
				return
			}
		}
	}
}

// FrameStripper returns a function that makes a frame fit for others to see. The copy that it returns has the picture, the
// shots, the corrections and the events that are not private. It has no request, no state and no words about the connection.
func (p Private) FrameStripper(s *schema.Schema) func(*core.Frame) *core.Frame {
	c := p.censor(s)
	return func(f *core.Frame) *core.Frame {
		status := core.Status{Phase: core.Live, Stale: f.Status.Stale, Seat: f.Status.Seat, Partner: f.Status.Partner}
		view := core.View{
			Status:       status,
			Items:        slices.Clone(f.Items),
			Predicted:    f.Predicted,
			Interpolated: f.Interpolated,
			Shots:        f.Shots,
			Corrections:  f.Corrections,
			Stats:        core.Stats{RTT: f.Stats.RTT},
		}
		for i := range view.Items {
			it := &view.Items[i]
			for _, field := range c.fields[it.Kind] {
				it.Values[field] = 0
			}
		}
		for _, e := range f.Events {
			if !e.OffRecord && (c.private == nil || !c.private(&e)) {
				view.Events = append(view.Events, e)
			}
		}
		return &core.Frame{View: view, At: f.At, Took: f.Took, Settings: f.Settings, Input: f.Input}
	}
}
