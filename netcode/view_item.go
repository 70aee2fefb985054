package netcode

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Item returns the item with an id, or nil if it is not in the picture.
func (v *View) Item(id schema.ID) *Item {
	if i, ok := slices.BinarySearchFunc(v.Items, id, func(it Item, id schema.ID) int { return int(it.ID) - int(id) }); ok {
		return &v.Items[i]
	}
	return nil
}
