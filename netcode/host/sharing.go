package host

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/hindsight/hindsight/internal/recorder"
	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file decides what leaves the server of what it has recorded.

// maxDelay keeps an embargo shorter than the shortest part of a match, since a checkpoint holds only the last that has ended.
const maxDelay = 10 * time.Second

// Sharing says what is in the copy of a recording that a player or a guest of the page downloads. The server's own file has
// everything. The zero value is safe for any game, since a match may go on after a copy has been given out:
//
//   - A copy has no event that was for some seats only, and none that carries text or bytes.
//   - If anything was hidden from anyone, by Rules.Sees or as an owner-only field, a player's copy has only what that player was
//     sent, and the page's copy only what everyone was. Such a copy has no inputs, so it can be watched but not verified.
type Sharing struct {
	// Reveal says that what was hidden no longer matters once its round has ended and Delay has passed. Every copy then has the
	// whole state and the inputs, and can be verified.
	Reveal bool
	// Delay holds a recording back after its last tick, by at most 10 s, unless its room closes sooner.
	Delay time.Duration
	// PrivateFields are the names of fields that read as zero in every copy, such as a secret that outlasts the round.
	PrivateFields []string
	// Event, if set, takes the place of the rule for events. It reports whether a copy has one, and must be safe for
	// concurrent use.
	Event func(*core.Event) bool
}

func (s *Sharing) validate() error {
	if s.Delay < 0 || s.Delay > maxDelay {
		return fmt.Errorf("a recording can be held back by 0 to %v, not %v", maxDelay, s.Delay)
	}
	return nil
}

// SharedCopy returns a finished recording as anyone may have it, naming a page or none. Making the copy takes about as long
// as verifying the file, so a file of more than limit bytes is refused.
func (g Game) SharedCopy(path, page string, limit int64) ([]byte, error) {
	return g.copyFor(path, recorder.Reader{Page: page}, limit)
}

func (g Game) copyFor(path string, reader recorder.Reader, limit int64) ([]byte, error) {
	stat, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if stat.Size() > limit {
		return nil, recorder.ErrTooLarge
	}
	r, err := replay.Open(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()

	recorded := r.Info().Game
	private := g.Sharing.private(recorded.Schema)
	var shared bytes.Buffer
	if g.Sharing.Reveal || !hasSecrets(r) {
		err = r.Share(&shared, reader.Page, g.Game, private)
	} else {
		view := readersView{game: recorded, reader: reader}
		strip := private.Stripper(recorded.Schema)
		err = r.Rewrite(&shared, reader.Page, func(rec *core.Record) {
			view.cut(rec)
			strip(rec)
		})
	}
	if err != nil {
		return nil, err
	}
	return bytes.Clone(shared.Bytes()), nil // callers keep it, and so not its spare capacity
}

// hasSecrets reports whether anything in a recording was hidden from anyone.
func hasSecrets(r *replay.Recording) bool {
	recorded := r.Info().Game.Schema
	for rec := range r.Records() {
		if visibility.HasSecrets(recorded, rec) {
			return true
		}
	}
	return false
}

// private returns what every copy lacks. Events are judged in the recording's schema, since the file may be from another
// version of the game.
func (s Sharing) private(recorded *schema.Schema) replay.Private {
	isPrivate := func(e *core.Event) bool { return e.Among != 0 || mayHoldText(recorded, e) }
	if s.Event != nil {
		isPrivate = func(e *core.Event) bool { return !s.Event(e) }
	}
	return replay.Private{Fields: s.PrivateFields, Event: isPrivate}
}

// mayHoldText reports false only for an event that has no data, or whose kind is declared to hold nothing but numbers.
func mayHoldText(recorded *schema.Schema, e *core.Event) bool {
	if int(e.Kind) >= len(recorded.Events) || len(recorded.Events[e.Kind].Fields) == 0 {
		return e.Data != ""
	}
	return slices.ContainsFunc(recorded.Events[e.Kind].Fields, func(f schema.EventField) bool {
		return f.Type == schema.BytesValue || f.Type == schema.RestValue
	})
}

// readersView cuts the ticks of a recording, in order, down to what one reader may know.
type readersView struct {
	game   *core.Game
	reader recorder.Reader
	recent []*core.Record // as they were, for as long as a shot may refer back to them
}

func (v *readersView) cut(rec *core.Record) {
	whole := *rec
	whole.State.Entities = slices.Clone(rec.State.Entities)
	whole.Seats = slices.Clone(rec.Seats)
	v.recent = append(v.recent, &whole)
	if len(v.recent) > 2*v.game.Rate() {
		v.recent = slices.Delete(v.recent, 0, 1)
	}

	seat := v.reader.Seat
	witness := visibility.Witness{Schema: v.game.Schema, Seat: seat, Past: visibility.Recorded{Seat: seat, At: v.at}}
	if rec.Seat(seat) == nil || rec.State.Tick <= v.reader.After {
		witness.Seat = 0
		witness.Past = visibility.Common{Recorded: visibility.Recorded{At: v.at}}
	}
	var cut core.Record
	witness.Killcam(&cut, &whole, witness.Seat)
	*rec = cut
}

func (v *readersView) at(tick schema.Tick) *core.Record {
	for _, rec := range slices.Backward(v.recent) {
		if rec.State.Tick == tick {
			return rec
		}
	}
	return nil
}

// Download follows a player's request for a recording. Call its Poll once a frame with that frame's view, until that reports
// that it is done. Received and Size count its bytes meanwhile. Then Err says why it has failed, or else Data is the file and
// Info describes it, and Save writes it into a folder.
type Download = recorder.Download

// AskForRound starts a download of the last finished round that a client played in, in place of any earlier download. In a
// game without rounds, it gets the last minutes up to now.
func AskForRound(player *client.Client) *Download { return recorder.AskForRound(player) }
