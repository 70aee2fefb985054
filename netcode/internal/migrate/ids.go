package migrate

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// matchIDs works out what each stored id stands for where nothing says of which kind it is.
func (m *Migration) matchIDs() {
	for i, match := range m.kinds {
		old := m.from.Kinds[i].IDs
		if old.Count > 0 && (match.index == gone || m.moved(i)) {
			m.idsMoved = true
		}
	}
	for id := schema.ID(1); id <= schema.MaxID; id++ {
		m.refs[id] = m.findRef(id)
	}
}

// moved reports whether a stored kind that is still there has other ids now.
func (m *Migration) moved(kind int) bool {
	old, now := m.from.Kinds[kind].IDs, m.to.Kinds[m.kinds[kind].index].IDs
	return old.Count > 0 && now.Count > 0 && old != now
}

func (m *Migration) findRef(id schema.ID) schema.ID {
	var present []schema.ID // one for each kind that may have had the id
	for i := range m.from.Kinds {
		if m.from.Kinds[i].IDs.Has(id) {
			present = append(present, m.idOf(id, uint8(i)))
		}
	}
	if len(present) == 0 {
		return m.stray(id)
	}
	present = slices.Compact(slices.DeleteFunc(present, func(id schema.ID) bool { return id == 0 }))
	if len(present) > 1 {
		m.lose("references to kinds that shared their ids, and no longer do, read zero")
	}
	if len(present) != 1 {
		return 0
	}
	return present[0]
}

// idOf returns the present id of a stored entity of a kind, or zero if there is none.
func (m *Migration) idOf(id schema.ID, kind uint8) schema.ID {
	if m.kinds[kind].index == gone {
		return 0
	}
	old, now := m.from.Kinds[kind].IDs, m.to.Kinds[m.kinds[kind].index].IDs
	if !old.Has(id) {
		return m.stray(id)
	}
	if !m.moved(int(kind)) {
		return id
	}
	offset := int(id - old.First)
	if now.PerSeat > 0 {
		if old.PerSeat <= 0 || offset%old.PerSeat >= now.PerSeat {
			return 0
		}
		offset = offset/old.PerSeat*now.PerSeat + offset%old.PerSeat
	}
	if offset >= now.Count || int(now.First)+offset > int(schema.MaxID) {
		return 0
	}
	return now.First + schema.ID(offset)
}

// stray returns an id that is outside the declared range, unless a kind may have moved onto it. Then it returns zero.
func (m *Migration) stray(id schema.ID) schema.ID {
	if m.idsMoved && slices.ContainsFunc(m.to.Kinds, func(k schema.Kind) bool { return k.IDs.Has(id) }) {
		return 0
	}
	return id
}

// ID converts a reference to an entity. It is zero if the entity has no place in the present schema.
func (m *Migration) ID(id schema.ID) schema.ID {
	if id > schema.MaxID {
		return 0
	}
	return m.refs[id]
}

// ref is ID for a stored number.
func (m *Migration) ref(v float64) schema.ID {
	id, within := hold(v, 0, int64(schema.MaxID))
	if !within {
		return 0
	}
	return m.refs[id]
}

// Set converts a set of ids.
func (m *Migration) Set(old *core.IDSet) (set core.IDSet) {
	if !m.idsMoved || *old == set {
		return *old
	}
	for id := schema.ID(1); id <= schema.MaxID; id++ {
		if now := m.refs[id]; now != 0 && old.Has(id) {
			set[now/64] |= 1 << (now % 64)
		}
	}
	return set
}
