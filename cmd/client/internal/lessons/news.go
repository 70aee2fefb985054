package lessons

import (
	"slices"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// Where a packed input has the direction and the dash.
var (
	moveControl = controlOf(game.Input{Move: right})
	dashControl = controlOf(game.Input{Dash: true})
)

// controlOf returns the index of the one control that an input sets.
func controlOf(in game.Input) int {
	packed := in.Pack()
	return slices.IndexFunc(packed[:], func(value int32) bool { return value != 0 })
}

// inputNews returns what stands out in an input, after the one before.
func inputNews(before, in schema.Input) string {
	switch {
	case game.WeaponUsed(in) != nil:
		return "shot"
	case in[dashControl] != 0:
		return "dash"
	case in[moveControl] == before[moveControl]:
		return ""
	case in[moveControl] == 0:
		return "keys up"
	}
	return "key"
}

// tickNews returns what stands out in a tick on the server, after the one before.
func tickNews(last, next *netcode.Frame) string {
	before, now := sceneOf(last), sceneOf(next)
	switch {
	case now.Gates.Shut(0) && !before.Gates.Shut(0):
		return "gate shut"
	case before.Gates.Shut(0) && !now.Gates.Shut(0):
		return "gate open"
	}
	for _, p := range now.Players {
		was := before.Player(p.Seat)
		if was == nil {
			continue
		}
		who, _ := next.Player(p.Seat)
		switch {
		case p.Kick.Left > was.Kick.Left || p.Dash.Left > was.Dash.Left:
			return who.Name + " winds up"
		case p.Kick.Left == 0 && was.Kick.Connects:
			return who.Name + " kicks"
		case p.Health < was.Health:
			return who.Name + " is hit"
		case was.Thrust == physics.Vec{} && p.Thrust != was.Thrust:
			return who.Name + " moves"
		}
	}
	return ""
}
