package delta

import (
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// deltaWriter writes one reader's delta from what an Encoder has worked out for all.
type deltaWriter struct {
	c           *wire.Coder
	codec       Codec
	encoder     *Encoder
	plan        *plan
	base, state *schema.State

	had, has Set // the reader's entities in the baseline, and now
	kept     Set // those that are the same entity in both
}

func (w *deltaWriter) writeAvatars() {
	avatars := w.had
	avatars.Keep(&w.plan.avatars)
	for id := range avatars.All() {
		if w.c.Flag(w.isNews(id)) {
			w.writeNews(id)
		}
	}
}

func (w *deltaWriter) writeOthers() {
	others := index{ids: w.had}
	others.ids.Exclude(&w.plan.avatars)
	others.count()
	quiet := w.kept
	quiet.Exclude(&w.plan.changed)
	unquiet := others.ids
	unquiet.Exclude(&quiet)

	next := 0 // the place among the others from which a run is counted
	for id := range unquiet.All() {
		if !w.isNews(id) {
			continue
		}
		place := others.place(id)
		w.c.Flag(true)
		w.c.Number(uint64(place-next), runOrder)
		w.writeNews(id)
		next = place + 1
	}
	w.c.Flag(false)
}

func (w *deltaWriter) writeAdded() {
	added := w.has
	added.Exclude(&w.kept)
	w.c.Number(uint64(added.Len()), 0)
	for id := range added.All() {
		w.codec.whole(w.c, w.current(id), w.had != Set{})
	}
}

func (w *deltaWriter) current(id schema.ID) *schema.Entity {
	return &w.state.Entities[w.encoder.present.place(id)]
}

// isNews reports whether an entity of the baseline is gone, or not as the reader would forecast it. A change in secret is
// news only to its owner.
func (w *deltaWriter) isNews(id schema.ID) bool {
	if !w.kept.Has(id) {
		return true
	}
	if !w.plan.changed.Has(id) {
		return false
	}
	change := &w.plan.changes[w.plan.present.place(id)]
	return change.start != change.end || w.codec.owns(change.owner)
}

func (w *deltaWriter) writeNews(id schema.ID) {
	place := w.plan.present.place(id)
	old := &w.base.Entities[place]
	change := &w.plan.changes[place]
	switch {
	case !w.kept.Has(id):
		var same values
		f := w.codec.fields(old, w.plan.age)
		l := w.encoder.layouts.of(w.codec.Schema, old.Kind, w.codec.owns(old.Owner))
		f.code(w.c, l, 0, &same, &same)
	case w.codec.owns(change.owner):
		w.encoder.code(w.c, old, w.current(id), w.plan.age, true)
	default:
		w.c.Copy(&w.encoder.bits, int(change.start), int(change.end))
	}
}
