package server

import (
	"math/rand/v2"
	"testing"

	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestVisibleLogGivesEachRecentTickItsOwnSetInBoundedMemory(t *testing.T) {
	const span = 20
	random := rand.New(rand.NewPCG(1, 2))
	log := visibleLog{span: span}
	added := map[schema.Tick]delta.Set{}
	var ids delta.Set
	now := schema.Tick(1)
	for range 3000 {
		if random.IntN(4) == 0 {
			ids = delta.Set{}
			ids.Add(schema.ID(1 + random.IntN(3)))
		}
		log.add(now, &ids)
		added[now] = ids
		for tick := now - 2*span; tick <= now+1; tick++ {
			want, known := added[tick]
			known = known && tick > now-span
			got := log.at(tick)
			if known != (got != &nothingVisible) || known && got.ids != want {
				t.Fatalf("on tick %d, tick %d has %v, want %v; on record: %t", now, tick, got, want, known)
			}
		}
		now += []schema.Tick{1, 1, 1, 1, 1, 1, 0, 3}[random.IntN(8)] // a tick may be repeated, and some may be skipped
	}
	if cap(log.runs) > 2*span {
		t.Errorf("it has room for %d sets, want at most %d", cap(log.runs), 2*span)
	}
}

func TestSentLogKeepsItsSnapshotsInOrderWhileItSlides(t *testing.T) {
	var r replicator
	for now := schema.Tick(1); now < 1000; now++ {
		r.forget(now)
		r.log(sentSnapshot{tick: now})
		for i, s := range r.sent {
			if want := now - schema.Tick(len(r.sent)-1-i); s.tick != want {
				t.Fatalf("on tick %d, snapshot %d of %d is of tick %d", now, i, len(r.sent), s.tick)
			}
		}
	}
	if len(r.sent) != 91 || cap(r.sentMemory) > 2*len(r.sent) {
		t.Errorf("%d snapshots are kept in room for %d, want 91 in at most twice that", len(r.sent), cap(r.sentMemory))
	}
}
