package schema

// Value returns an entity's field of a name, in the field's own unit, and reports whether the kind has such a field. It is
// for tools that read any game's states. A game reads its own through package typed.
func (k *Kind) Value(e *Entity, name string) (float64, bool) {
	for i := range k.Fields {
		if k.Fields[i].Name == name {
			return float64(e.Fields[i]) * k.Fields[i].Unit(), true
		}
	}
	return 0, false
}
