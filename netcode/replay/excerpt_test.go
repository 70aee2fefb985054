package replay

import (
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestAnExcerptIsInVersion3OnlyIfThatLosesNothing(t *testing.T) {
	plain := func() *core.Game { return &core.Game{Schema: &schema.Schema{Kinds: []schema.Kind{{Name: "body"}}}} }
	sideView, jointed := plain(), plain()
	sideView.YUp = true
	jointed.Schema.Kinds[0].Joint = true
	shot := func(form core.Form) []*core.Record {
		return []*core.Record{{Shots: []core.ShotRecord{{Verdict: &core.Verdict{Trace: core.Trace{Form: form}}}}}}
	}
	for name, c := range map[string]struct {
		game    *core.Game
		records []*core.Record
		want    bool
	}{
		"a ray":       {plain(), shot(core.FormRay), true},
		"a spread":    {plain(), shot(core.FormSpread), false},
		"a side view": {sideView, nil, false},
		"a joint":     {jointed, nil, false},
	} {
		if got := fitsVersion3(c.game, c.records); got != c.want {
			t.Errorf("%s fits version 3: %t, want %t", name, got, c.want)
		}
	}
}
