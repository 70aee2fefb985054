package killcam

import (
	"bytes"
	"fmt"
	"io"

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/job"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// clip is a moment that is to be shown. A rerun has no victim, since it is for all.
type clip struct {
	victim, killer schema.Seat
	tick           schema.Tick
	encoded        *job.Job[[]byte] // nil until the clip is being encoded
}

// excerpter is [replay.Excerpt] for a clip that is kept, and [replay.BareExcerpt] for one that is only sent.
type excerpter func(w io.Writer, meta replay.Meta, records []*core.PackedRecord, reader, star schema.Seat) error

// start encodes the clip on a goroutine of its own.
func (c *clip) start(excerpt excerpter, meta replay.Meta, records []*core.PackedRecord) {
	c.encoded = job.Start(func() ([]byte, error) {
		var data bytes.Buffer
		err := excerpt(&data, meta, records, c.victim, c.killer)
		if err == nil && data.Len() > maxBytes {
			err = fmt.Errorf("it takes %d bytes, and a client plays at most %d", data.Len(), maxBytes)
		}
		return data.Bytes(), err
	})
}

// Take returns a killcam of a game that has arrived since the last call, or nil, and the killer's seat. Like a rerun, it
// comes without the room's setup.
func Take(client *client.Client, game *core.Game) (*replay.Recording, schema.Seat) {
	r, killer := take(client, game, transferKillcam)
	if killer == 0 {
		return nil, 0
	}
	return r, killer
}

// TakeRerun returns a rerun of a game that has arrived since the last call, or nil.
func TakeRerun(client *client.Client, game *core.Game) *replay.Recording {
	r, _ := take(client, game, transferRerun)
	return r
}

// take returns a recording that has arrived whole, or nil, and the seat that it is to be played as.
func take(client *client.Client, game *core.Game, kind uint8) (*replay.Recording, schema.Seat) {
	p, size := client.Collect(kind)
	if size == 0 || size > maxBytes || len(p.Data) < size || p.Tag > uint64(schema.MaxSeat) {
		return nil, 0
	}
	r, err := replay.ReadBareExcerpt(p.Data, game)
	if err != nil || r.Info().Client {
		return nil, 0
	}
	return r, schema.Seat(p.Tag)
}
