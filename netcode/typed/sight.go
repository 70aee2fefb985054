package typed

import (
	"fmt"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/physics"
)

// JudgeAsSeen lets Move judge a trigger pull against a [Contested] prop as the player saw it, by way of
// [core.Step.PlaceAsSeen]. It adds four controls to the input, which the client and the room fill in. Reach and doubt are in
// metres, and bound what a client may claim: see [core.Sight].
func JudgeAsSeen[T, I any](d *Def[I], prop *Entities[T], reach, doubt float64) {
	if !prop.kind.Contested {
		panic(fmt.Sprintf("typed: to be judged as seen, a %s must be Contested", prop.kind.Name))
	}
	place := &prop.kind.Fields[0]
	unit := place.Unit()
	options := fmt.Sprintf("min=%g,max=%g,step=%g,pulse", float64(place.Min)*unit, float64(place.Max)*unit, unit)
	first := Control[physics.Vec](d, "seen_self", options).first
	Control[physics.Vec](d, "seen_"+prop.kind.Name, options)
	d.sight = &core.Sight{Controls: first, Reach: reach, Doubt: doubt}
}
