package host

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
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
//   - A player's copy starts when they took their seat, and has only what that seat was sent. It has no inputs, so it can be
//     watched but not verified.
//   - The page serves no recordings, since a recording does not show what someone without a seat may know.
type Sharing struct {
	// Reveal says that the game hides nothing, or that what it hid no longer matters once the round has ended and Delay has
	// passed. Every copy then has the whole state and everyone's inputs, and can be verified. The page serves such copies too.
	// Only such a game has disputes, since those show everyone what was hidden.
	Reveal bool
	// Delay holds a recording back after its last tick, by at most 10 s, unless its room closes sooner.
	Delay time.Duration
	// PrivateFields are the names of fields that read as zero in every copy, such as a secret that outlasts the round. They
	// are spelt as in the schema, and a name that no kind has is an error.
	PrivateFields []string
	// Event, if set, takes the place of the rule for events. It reports whether a copy has one, and must be safe for
	// concurrent use.
	Event func(*core.Event) bool
}

// errPlayersOnly is why someone without a seat gets no copy.
var errPlayersOnly = errors.New("this game gives a recording only to those who played in it, since it may hold their secrets")

func (s *Sharing) validate(game *schema.Schema) error {
	if s.Delay < 0 || s.Delay > maxDelay {
		return fmt.Errorf("a recording can be held back by 0 to %v, not %v", maxDelay, s.Delay)
	}
	names := fieldNames(game)
	for _, name := range s.PrivateFields {
		if !slices.Contains(names, name) {
			return fmt.Errorf("no kind has the field %q of Sharing.PrivateFields; the fields are %s", name, strings.Join(names, ", "))
		}
	}
	return nil
}

// fieldNames returns, in order, the names that a [replay.Private] finds in a schema.
func fieldNames(game *schema.Schema) (names []string) {
	for _, kind := range game.Kinds {
		for _, f := range kind.Fields {
			names = append(names, f.Name)
		}
		for _, wide := range kind.Wides {
			names = append(names, strings.TrimSuffix(kind.Fields[wide.Low].Name, "_low"))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// SharedCopy returns a finished recording as anyone may have it, naming a page or none. It fails unless the game's Sharing
// has Reveal. Making the copy takes about as long as verifying the file, so a file of more than limit bytes is refused.
func (g Game) SharedCopy(path, page string, limit int64) ([]byte, error) {
	g, err := g.WithDefaults()
	if err != nil {
		return nil, err
	}
	return g.copyFor(path, recorder.Reader{Page: page}, limit)
}

func (g Game) copyFor(path string, reader recorder.Reader, limit int64) ([]byte, error) {
	if !g.Sharing.Reveal && reader.Seat == 0 {
		return nil, errPlayersOnly
	}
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

	private := g.Sharing.private(r.Info().Game.Schema)
	var shared bytes.Buffer
	if g.Sharing.Reveal {
		err = r.Share(&shared, reader.Page, g.Game, private)
	} else {
		err = writePlayersCopy(&shared, r, reader, private)
	}
	if err != nil {
		return nil, err
	}
	return bytes.Clone(shared.Bytes()), nil // callers keep it, and so not its spare capacity
}

// writePlayersCopy writes what a reader who has a seat was sent of a recording.
func writePlayersCopy(w io.Writer, r *replay.Recording, reader recorder.Reader, private replay.Private) error {
	r, err := sinceSeated(r, reader)
	if err != nil {
		return err
	}
	view := readersView{game: r.Info().Game, reader: reader}
	strip := private.Stripper(view.game.Schema)
	return r.Rewrite(w, reader.Page, func(rec *core.Record) {
		view.cut(rec)
		strip(rec)
	})
}

// isSeated reports whether a reader, and no earlier holder, had their seat on a tick.
func isSeated(reader recorder.Reader, rec *core.Record) bool {
	return rec.State.Tick > reader.After && rec.Seat(reader.Seat) != nil
}

// sinceSeated returns a recording from a reader's first tick on. The result needs no closing of its own.
func sinceSeated(r *replay.Recording, reader recorder.Reader) (*replay.Recording, error) {
	first := schema.Tick(-1)
	for rec := range r.Records() {
		if isSeated(reader, rec) {
			first = rec.State.Tick
			break
		}
	}
	if first < 0 {
		return nil, recorder.RefusedNotPlayed
	}
	from, _ := r.TimeOf(float64(first))
	if from == 0 {
		return r, nil
	}
	var clip bytes.Buffer
	if err := r.Clip(&clip, from, r.Info().Duration+time.Second); err != nil {
		return nil, err
	}
	return replay.Read(bytes.NewReader(clip.Bytes()), int64(clip.Len()))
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

// readersView cuts the ticks of a recording, in order, down to what one reader who has a seat was sent.
type readersView struct {
	game   *core.Game
	reader recorder.Reader
	recent []*core.Record // as they were, for as long as a shot may refer back to them
}

func (v *readersView) cut(rec *core.Record) {
	if !isSeated(v.reader, rec) {
		*rec = core.Record{State: schema.State{Tick: rec.State.Tick}}
		return
	}
	whole := *rec
	whole.State.Entities = slices.Clone(rec.State.Entities)
	whole.Seats = slices.Clone(rec.Seats)
	v.recent = append(v.recent, &whole)
	if len(v.recent) > 2*v.game.Rate() {
		v.recent = slices.Delete(v.recent, 0, 1)
	}

	seat := v.reader.Seat
	witness := visibility.Witness{Schema: v.game.Schema, Seat: seat, Past: visibility.Recorded{Seat: seat, At: v.at}}
	var cut core.Record
	witness.Killcam(&cut, &whole, seat)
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
// game without rounds it gets the running part of the match, up to now. If that part is less than 10 s old, it gets the part
// before, provided that the client played in it and has not been granted it already.
func AskForRound(player *client.Client) *Download { return recorder.AskForRound(player) }
