package game

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

const (
	thrust = 20.0 // metres a second, each second

	dashSpeed     = 10.0 // metres a second, added at once
	dashTicks     = 14   // how long it shows
	dashWaitTicks = 90

	recoil      = 2.5 // metres a second
	reloadTicks = 40
	revealTicks = 45 // how long a shot, fired or taken, gives a player away
)

// Why the arena refuses a trigger pull.
const (
	RefusedCooldown = "cooldown"
	RefusedEmpty    = "empty"
	RefusedWaiting  = "waiting" // for a countdown
)

// drive is the input-to-force function, for the server and the predicting client alike. It applies a player's dash
// and recoil, and returns their thrust. A player whose input is unknown goes on as they were.
func (w *World) drive(step *netcode.Step, player *schema.Entity) physics.Vec {
	f := &player.Fields
	for _, timer := range playerTimers {
		f[timer] = max(f[timer]-1, 0)
	}
	if in, known := step.Input(player.Owner); known {
		f[fMove], f[fAim] = in[cMove], in[cAim]
		if in[cDash] != 0 && f[fDashWait] == 0 {
			dash(player)
		}
		if in[cThrow] != 0 {
			throw(step, player, in)
		} else if in[cFire] != 0 {
			w.fire(step, player, in)
		}
	}
	return heading(f[fMove]).Scale(thrust * playerDef.Mass)
}

func dash(player *schema.Entity) {
	f := &player.Fields
	way := heading(f[fMove])
	if f[fMove] == 0 {
		way = aimHeading(f[fAim])
	}
	push(player, way.Scale(dashSpeed), position(player))
	f[fDashing], f[fDashWait] = dashTicks, dashWaitTicks
}

func (w *World) fire(step *netcode.Step, player *schema.Entity, in schema.Input) {
	switch f := &player.Fields; {
	case f[fAmmo] == 0:
		step.Refuse(player.Owner, RefusedEmpty)
	case f[fReload] > 0:
		step.Refuse(player.Owner, RefusedCooldown)
	default:
		way := shotHeading(position(player), in)
		push(player, way.Scale(-recoil), position(player))
		f[fAim], f[fAmmo], f[fReload], f[fRevealed], f[fGuarded] = steps(way.Angle(), aimSteps), f[fAmmo]-bit(w.traits.harm), reloadTicks, revealTicks, 0
		step.Emit(netcode.Event{Kind: EventFired, Seat: player.Owner, Among: schema.GroupOf(player.Owner)})
		w.kick(step, player, in)
	}
}

// stand is drive during a countdown, when a player can only turn.
func stand(step *netcode.Step, player *schema.Entity) {
	if in, known := step.Input(player.Owner); known {
		if player.Fields[fAim] = in[cAim]; arena.Fires(in) {
			step.Refuse(player.Owner, RefusedWaiting)
		}
	}
}

// push gives a player or a prop an impulse at a point.
func push(e *schema.Entity, impulse, point physics.Vec) {
	setMotion(e, defOf(e.Kind).Push(motion(e), impulse, point))
}
