package typed

import (
	"fmt"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// JudgeAsSeen lets Move judge a trigger pull against a [Contested] prop as the player saw it, by way of
// [core.Step.PlaceAsSeen]. It adds four controls to the input, which the client and the room fill in. Reach and doubt are in
// metres, and bound what a client may claim: see [core.Sight]. Call it after the avatar has been declared.
func JudgeAsSeen[T, I any](d *Def[I], prop *Entities[T], reach, doubt float64) {
	if !prop.kind.Contested {
		panic(fmt.Sprintf("typed: to be judged as seen, a %s must be Contested", prop.kind.Name))
	}
	place := &prop.kind.Fields[0]
	unit := place.Unit()
	// The controls must hold the place of the player too, who may go where the prop cannot.
	least := float64(place.Min) * unit
	most := float64(place.Max) * unit
	for _, k := range d.kinds {
		if k.Role == schema.Avatar {
			x := &k.Fields[0]
			least = min(least, float64(x.Min)*x.Unit())
			most = max(most, float64(x.Max)*x.Unit())
		}
	}
	options := fmt.Sprintf("min=%g,max=%g,step=%g,pulse", least, most, unit)
	first := Control[physics.Vec](d, "seen_self", options).first
	Control[physics.Vec](d, "seen_"+prop.kind.Name, options)
	d.sight = &core.Sight{Controls: first, Reach: reach, Doubt: doubt}
}
