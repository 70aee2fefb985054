package killcam

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file keeps clips from round to round, such as the best moments of an evening. A keepsake hides nothing from anyone, and
// holds its own setup.

// MaxKeepsakes is how many a room keeps at once.
const MaxKeepsakes = 8

// keepsakeHeader is what comes before each clip in a transfer of keepsakes: its id in 8 bytes, and its length in 4.
const keepsakeHeader = 12

// keepsakes are a room's, by the game's own ids.
type keepsakes struct {
	pending map[uint64]*clip
	ready   map[uint64][]byte
}

// Keep makes a keepsake of what a seat has done on this tick, under an id of the game's choice. It does nothing once there
// are MaxKeepsakes.
func (s *Sender) Keep(id uint64, by schema.Seat) {
	if len(s.kept.pending)+len(s.kept.ready) < MaxKeepsakes {
		s.kept.pending[id] = &clip{killer: by, tick: s.room.State().Tick}
	}
}

// KeepOnly drops each keepsake for whose id wanted reports false.
func (s *Sender) KeepOnly(wanted func(id uint64) bool) {
	maps.DeleteFunc(s.kept.pending, func(id uint64, _ *clip) bool { return !wanted(id) })
	maps.DeleteFunc(s.kept.ready, func(id uint64, _ []byte) bool { return !wanted(id) })
}

// Keepsakes returns those that are ready, for a checkpoint. They must not be changed.
func (s *Sender) Keepsakes() map[uint64][]byte { return s.kept.ready }

// RestoreKeepsakes takes back what Keepsakes returned.
func (s *Sender) RestoreKeepsakes(saved map[uint64][]byte) {
	for id, data := range saved {
		if len(s.kept.ready) < MaxKeepsakes && len(data) <= maxBytes {
			s.kept.ready[id] = data
		}
	}
}

// ShareKeepsakes sends them to a seat, or for seat zero to everyone. Call it only once their rounds are no secret.
func (s *Sender) ShareKeepsakes(to schema.Seat) {
	all := core.Transfer{Kind: transferKeepsakes}
	for _, id := range slices.Sorted(maps.Keys(s.kept.ready)) {
		data := s.kept.ready[id]
		all.Data = binary.BigEndian.AppendUint64(all.Data, id)
		all.Data = binary.BigEndian.AppendUint32(all.Data, uint32(len(data)))
		all.Data = append(all.Data, data...)
	}
	if to == 0 {
		s.room.SendAll(all)
	} else {
		s.room.Send(to, all)
	}
}

// makeKeepsakes takes each that is pending one step further. With hurry, none waits for its aftermath.
func (s *Sender) makeKeepsakes(hurry bool) {
	for id, c := range s.kept.pending {
		if c.encoded == nil {
			if hurry || !s.inAftermath(c) {
				meta := s.meta()
				meta.Setup = s.setup
				c.start(replay.Excerpt, meta, slices.Clone(s.recent))
			}
			continue
		}
		if !c.encoded.Finished() {
			continue
		}
		data, err := c.encoded.Wait()
		delete(s.kept.pending, id)
		if err != nil {
			s.room.Log().Error("a clip was not kept; the match goes on", "error", err.Error())
		} else {
			s.kept.ready[id] = data
		}
	}
}

// TakeKeepsakes returns the keepsakes of a game that have arrived since the last call, by their ids, or nil.
func TakeKeepsakes(client *client.Client, game *core.Game) map[uint64]*replay.Recording {
	p, size := client.Collect(transferKeepsakes)
	if size == 0 || len(p.Data) < size {
		return nil
	}
	all := map[uint64]*replay.Recording{}
	for id, data := range splitKeepsakes(p.Data) {
		r := readClip(data, game)
		if r != nil {
			all[id] = r
		}
	}
	return all
}

// splitKeepsakes returns the clips of a transfer, up to the first that is beyond the limits or cut short.
func splitKeepsakes(data []byte) map[uint64][]byte {
	clips := map[uint64][]byte{}
	for len(data) >= keepsakeHeader && len(clips) < MaxKeepsakes {
		id := binary.BigEndian.Uint64(data)
		size := binary.BigEndian.Uint32(data[8:])
		data = data[keepsakeHeader:]
		if size > maxBytes || int(size) > len(data) {
			break
		}
		clips[id] = data[:size]
		data = data[size:]
	}
	return clips
}

// readClip returns nil unless the data is a server's recording of a game.
func readClip(data []byte, game *core.Game) *replay.Recording {
	r, err := replay.Read(bytes.NewReader(data), int64(len(data)))
	if err != nil || r.Info().Client || r.Info().Game.Schema.Fingerprint() != game.Schema.Fingerprint() {
		return nil
	}
	return r
}
