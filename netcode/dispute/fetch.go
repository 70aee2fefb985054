package dispute

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/job"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// askAgainAfter is how long a fetch may stand still before it is asked for again.
const askAgainAfter = 4 * time.Second

// ErrGone ends the fetch of a dispute that the server no longer has, or may not show yet.
var ErrGone = errors.New("the server no longer has that dispute")

// Moment is a dispute, ready to be watched.
type Moment struct {
	Entry
	// Truth is the server's recording of it.
	Truth *replay.Recording
	// Shot is the one in Truth that it is about, with the verdict. It is nil if the player knew of none.
	Shot *replay.Shot
	// Seats are the shooter and the target, which may be zero. Without a shot, the first is the player who marked it.
	Seats [2]schema.Seat
	// Screens are their own accounts of what they saw, which prove nothing. Each is nil unless it was sent, and is sound.
	Screens [2]*replay.Recording
}

// Fetch follows the download of a dispute.
type Fetch struct {
	Received, Size int // bytes; Size is zero until the first have come

	// Once it is done, one of these is set.
	Moment *Moment
	Err    error

	owner   *Client
	id      uint64
	asked   bool
	beganAt time.Duration
	movedAt time.Duration
	opening *job.Job[*Moment]
}

// Fetch starts to download a dispute that is ready, in place of any earlier download. It goes on through an outage.
func (c *Client) Fetch(id uint64) *Fetch {
	c.client.Collect(transferMoment) // one that was given up may lack a screen that has come since
	return &Fetch{owner: c, id: id}
}

// Poll brings the download up to date, and reports whether it is done. Call it with each new frame.
func (f *Fetch) Poll(frame *core.Frame) (done bool) {
	if f.opening.Finished() {
		f.Moment, f.Err = f.opening.Wait()
		return true
	}
	if f.opening != nil {
		return false
	}
	f.beganAt = cmp.Or(f.beganAt, frame.At)
	if !f.asked && f.owner.isSending(f.id) && frame.At-f.beganAt < patience {
		return false // a player who has only just agreed would not see their own screen
	}
	player := f.owner.client
	p, size := player.Collect(transferMoment)
	if size > 0 && p.Tag == f.id && len(p.Data) != f.Received {
		f.Received = len(p.Data)
		f.Size = size
		f.movedAt = frame.At
	}
	if f.Size > 0 && f.Received == f.Size {
		f.opening = job.Start(func() (*Moment, error) { return openMoment(p.Data, f.owner.config.Game) })
	} else if !f.asked || frame.At-f.movedAt > askAgainAfter {
		f.Received, f.Size = 0, 0
		f.asked = player.Upload(core.Transfer{Kind: uploadFetch, Tag: f.id, Data: []byte{0}}) == nil
		f.movedAt = frame.At
	}
	return false
}

// openMoment reads a bundle. It trusts the server no more than the server trusted the screens.
func openMoment(data []byte, game *core.Game) (*Moment, error) {
	var b bundle
	if err := decode(data, b.code); err != nil {
		return nil, fmt.Errorf("what the server sent is no dispute: %w", err)
	}
	if len(b.truth) == 0 {
		return nil, ErrGone
	}
	truth, err := replay.Read(bytes.NewReader(b.truth), int64(len(b.truth)))
	if err != nil {
		return nil, fmt.Errorf("what the server sent cannot be played: %w", err)
	}
	info := truth.Info()
	if info.Client || info.Game.Schema.Fingerprint() != game.Schema.Fingerprint() {
		return nil, errors.New("what the server sent is not its recording of this game")
	}
	m := &Moment{Entry: b.entry, Truth: truth, Seats: b.seats}
	for _, shot := range truth.Shots() {
		if nameOf(shot.Verdict) == b.shot {
			m.Shot = &shot
		}
	}
	for i, screen := range b.screens {
		m.Screens[i], _ = readScreen(screen, b.seats[i], game) // the reconstruction stands in for one that fails
	}
	return m, nil
}
