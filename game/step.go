package game

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// This file is the shared step, which the server and each predicting client run alike.

const (
	thrust = 20.0 // metres a second, each second

	dashSpeed     = 10.0 // metres a second, added at once
	dashTicks     = 14   // how long it shows
	dashWaitTicks = 90
)

var dashWait *typed.AddedField[int32]

// accelerations returns what each value of the move control does to a player.
func accelerations() (all []physics.Vec) {
	for _, way := range headings {
		all = append(all, way.Scale(thrust))
	}
	return all
}

// Move implements netcode.Model.
func (w *World) Move(step *netcode.Step) {
	w.touches = w.touches[:0]
	clear(w.kicks)
	clear(w.flagTouches[:])
	clear(w.pulled[:])
	w.battings = w.battings[:0]
	round := roundKind.Get(step.State, idRound)
	if round == nil {
		round = &roundState{}
	}
	w.mode = round.Mode
	if standsStill(step.State, round) {
		stand(step)
		return
	}
	for player := range PlayerKind.All(step.State) {
		w.drive(step, player)
	}
	for _, weapon := range weapons {
		weapon.rules.move(w, step)
	}
	w.guardKickOff(step)
	w.noteTouches(step.State, w.bodies.Step(step, force))
	if move := w.mode.traits().move; move != nil {
		move(w, step)
	}
}

// stand is the step during a countdown or a pause, when a player can only turn.
func stand(step *netcode.Step) {
	for player, body := range PlayerKind.All(step.State) {
		packed, known := step.Input(player.Owner)
		if !known {
			continue
		}
		in := unpack(packed)
		body.Aim = in.Aim
		if in.weapon != nil {
			step.Refuse(player.Owner, RefusedWaiting)
		}
	}
}

// drive counts a player's timers down, and applies their input. A player whose input is unknown goes on as they were.
func (w *World) drive(step *netcode.Step, player *schema.Entity) {
	body := PlayerKind.Of(player)
	countDown(&body.Dashing)
	countDown(&body.Guarded)
	countDown(&body.Revealed)
	countDown(dashWait.Of(player))
	countDown(swapField.Of(player))
	for _, weapon := range usualWeapons {
		countDown(weapon.wait.Of(player))
	}
	w.advanceWindUps(step, player)
	packed, known := step.Input(player.Owner)
	if !known {
		return
	}
	in := declared.Unpack(packed)
	body.Move = in.Move
	body.Aim = in.Aim
	if in.Dash && *dashWait.Of(player) == 0 {
		w.pressDash(step, player)
	}
	if WeaponUsed(packed) == nil {
		return
	}
	if refusal := w.pull(step, player, unpack(packed)); refusal != "" {
		step.Refuse(player.Owner, refusal)
	}
}

func countDown(timer *int32) { *timer = max(*timer-1, 0) }

// pressDash has a player dash the way that they thrust, or else aim: at once, or in football after a wind-up.
func (w *World) pressDash(step *netcode.Step, player *schema.Entity) {
	body := PlayerKind.Of(player)
	way := headings[body.Move]
	if body.Move == 0 {
		way = aimHeading(body.Aim)
	}
	*dashWait.Of(player) = dashWaitTicks
	if hasFootball(step.State) {
		dashWindUp.Of(player).Start(WindUpTicks, steps(way.Angle(), aimSteps))
		return
	}
	w.dash(player, way)
}

func (w *World) dash(player *schema.Entity, way physics.Vec) {
	w.bodies.Push(player, way.Scale(dashSpeed))
	PlayerKind.Of(player).Dashing = dashTicks
}

// force returns that on a body: a player's thrust.
func force(_ *netcode.Step, e *schema.Entity) physics.Vec {
	if body := PlayerKind.Of(e); body != nil {
		return headings[body.Move].Scale(thrust * playerDef.Mass)
	}
	return physics.Vec{}
}

// noteTouches finds the players who have run into a football.
func (w *World) noteTouches(state *schema.State, contacts []physics.Contact) {
	for _, c := range contacts {
		// A player's id is below that of any kind that the table declares.
		if schema.ID(c.B) < idTable {
			continue
		}
		first, second := state.Find(schema.ID(c.A)), state.Find(schema.ID(c.B))
		if PlayerKind.Of(first) != nil && isContested(second) {
			w.touches = append(w.touches, first.Owner)
		}
	}
}

// isContested reports whether an entity is one that the teams play for, as a football is.
func isContested(e *schema.Entity) bool { return arenaSchema.Kinds[e.Kind].Contested }
