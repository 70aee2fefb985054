package killcam

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// rerun is the latest highlight of a round. A rerun hides nothing from anyone.
type rerun struct {
	clip    *clip                // nil until there is a highlight
	records []*core.PackedRecord // nil until the aftermath has passed
	wanted  bool                 // it is to be sent, and has not been
	over    bool                 // the round is
}

// Highlight notes that a seat did something notable on this tick. Everyone is shown the last highlight at the end of the
// round. With atOnce they are also shown it now, which is only for a game that hides nothing.
func (s *Sender) Highlight(by schema.Seat, atOnce bool) {
	s.rerun.clip = &clip{killer: by, tick: s.room.State().Tick}
	s.rerun.records = nil
	s.rerun.wanted = atOnce || s.rerun.over
}

// sendRerun takes the rerun one step further.
func (s *Sender) sendRerun(over bool) {
	r := &s.rerun
	if over && !r.over {
		r.over = true
		r.wanted = true
	}
	if r.clip == nil || s.inAftermath(r.clip) && !r.over {
		return
	}
	if r.records == nil {
		r.records = slices.Clone(s.recent)
	}
	if !r.wanted {
		return
	}
	if r.clip.encoded == nil {
		r.clip.start(replay.BareExcerpt, s.meta(), r.records)
		return // as for a killcam
	}
	if !r.clip.encoded.Finished() {
		return
	}
	data, err := r.clip.encoded.Wait()
	r.wanted = false
	r.clip.encoded = nil
	if err != nil {
		s.room.Log().Error("rerun failed; the match goes on", "error", err.Error())
	} else {
		s.room.SendAll(core.Transfer{Kind: transferRerun, Data: data})
	}
}
