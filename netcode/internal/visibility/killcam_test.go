package visibility_test

import (
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestOwnShotsGiveAwayNoHiddenBodyThatTheShooterWasNotToldOf(t *testing.T) {
	const tick, hidden = 10, 2
	game := &schema.Schema{Kinds: []schema.Kind{{Name: "player", Role: schema.Avatar}}}
	onHidden := core.Trace{Hit: hidden, Nearest: hidden, Poses: []core.Pose{{ID: hidden, Owner: 2, At: core.Point{X: 7}}}}
	for name, c := range map[string]struct {
		shot core.ShotRecord
		want int // shots in the copy
	}{
		"a miss whose claimed ray ends on it": {core.ShotRecord{Verdict: &core.Verdict{}, Seen: onHidden}, 1},
		"a ruling on it":                      {core.ShotRecord{Verdict: &core.Verdict{Ruling: "out", Trace: onHidden}}, 0},
	} {
		v := c.shot.Verdict
		v.Shooter = 1
		v.Tick = tick
		v.Claimed = tick
		v.Judged = tick
		rec := &core.Record{
			State: schema.State{Tick: tick, Entities: []schema.Entity{{ID: 1, Owner: 1}, {ID: hidden, Owner: 2}}},
			Seats: []core.SeatRecord{{Seat: 1, Hidden: core.IDSet{1 << hidden}}},
			Shots: []core.ShotRecord{c.shot},
		}
		past := visibility.Recorded{Seat: 1, At: func(schema.Tick) *core.Record { return rec }}
		var got core.Record
		visibility.Witness{Schema: game, Seat: 1, Past: past}.Killcam(&got, rec, 1)
		if len(got.Shots) != c.want {
			t.Errorf("%s: the copy has %d shots, want %d", name, len(got.Shots), c.want)
		}
		for _, shot := range got.Shots {
			if shot.Seen.Pose(hidden) != nil || shot.Verdict.Trace.Pose(hidden) != nil {
				t.Errorf("%s: the copy has %+v and %+v, want no pose of the hidden body", name, shot.Seen, shot.Verdict.Trace)
			}
		}
	}
}
