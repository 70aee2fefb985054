package core_test

import (
	"slices"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestCensorMeasuresTheMissAnewAndLeavesTheOldPosesAlone(t *testing.T) {
	const crate, radius = 1, 0.5
	poses := []core.Pose{
		{ID: 1, Kind: crate, At: core.Point{X: 10.5}}, {ID: 2, At: core.Point{X: 5, Y: 1}},
		{ID: 3, At: core.Point{X: 13, Y: 4}}, {ID: 4, At: core.Point{X: 2, Y: -2}},
	}
	before := slices.Clone(poses)
	for _, c := range []struct {
		hidden  []schema.ID
		nearest schema.ID
		miss    float64
	}{
		{nil, 2, 1 - radius},
		{[]schema.ID{4}, 2, 1 - radius},
		{[]schema.ID{2}, 4, 2 - radius},
		{[]schema.ID{2, 4}, 3, 5 - radius},
		{[]schema.ID{2, 3, 4}, 0, 0},
	} {
		trace := core.Trace{To: core.Point{X: 10}, Hit: 1, Nearest: 2, Miss: 1 - radius, Poses: poses}
		trace.Censor(func(p *core.Pose) bool { return !slices.Contains(c.hidden, p.ID) })
		if trace.Nearest != c.nearest || trace.Miss != c.miss || len(trace.Poses) != len(poses)-len(c.hidden) ||
			!slices.Equal(poses, before) {
			t.Errorf("without %v the trace is %+v, and the old poses are %+v", c.hidden, trace, poses)
		}
	}
}
