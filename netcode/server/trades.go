package server

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file lets a shot count whose shooter had just died, and could not know it yet.

// AllowTrades lets a shot count for a while after its shooter's avatar is gone, if by their round trip they fired it before
// that news could reach them. The default is zero, which refuses every such shot as dead. The window is cut to MaxRewind.
// Keep it short, since a modified client can feign lag to have all of it.
//
// It holds only for what the model's Tracer can trace, and not for a launch, and only if Move would not have refused the
// pull from a living avatar. The real Move never sees that avatar, so the shot has no recoil and emits nothing. Rules.Tick
// gets its verdict like any other, and [Room.Rewind] has the shooter where their own screen did. The rules must therefore
// not count on a shooter having an avatar. A ray that hits a player in a trade has core.WhyRefused as its Upset.
//
// Call it from NewRules, or from the rules.
func (r *Room) AllowTrades(window time.Duration) { r.shots.tradeWindow = window }

// trade lifts the refusal of a dead shooter's pull, if that is a trade.
func (l *lagCompensator) trade(v *pull, sim *simulation) {
	tracer, traced := sim.model.(core.Tracer)
	window := schema.Tick(math.Round(sim.game.Ticks(min(l.tradeWindow, l.config.MaxRewind))))
	if !traced || window <= 0 || v.by.bot || v.by.viewpoint == nil {
		return
	}
	lastAlive := v.Tick - 1
	oldest := max(lastAlive-window, sim.stall.to, sim.oldest())
	for lastAlive >= oldest && sim.game.Schema.Avatar(sim.history.at(lastAlive), v.Shooter) == nil {
		lastAlive--
	}
	if lastAlive < oldest || v.heardUntil(sim.game) > float64(lastAlive) {
		return
	}
	state := l.liveOn(v, lastAlive, sim)
	if state == nil || sim.trial.Refusal(v.Shooter) != "" {
		return
	}
	l.altered = picture.At(state).AppendItems(l.altered[:0], sim.game.Schema)
	if trace := tracer.Trace(l.altered, v.Shooter, v.Input); trace.From == trace.To {
		return
	}
	v.fallen = new(*sim.game.Schema.Avatar(state, v.Shooter))
	v.Refusal = ""
}

// liveOn carries a shooter's avatar from the last tick of its life through the states that followed, with their own inputs.
// It returns the state after the pull, or nil if that cannot be done or the avatar does not get that far.
func (l *lagCompensator) liveOn(v *pull, lastAlive schema.Tick, sim *simulation) *schema.State {
	if !v.by.trials.AllowN(v.by.now, int(v.Tick-lastAlive)) || sim.trialStepper() == nil {
		return nil
	}
	state := &l.predicted[0]
	body := *sim.game.Schema.Avatar(sim.history.at(lastAlive), v.Shooter)
	for t := lastAlive; t < v.Tick; t++ {
		v.by.viewpoint.witness().Part(state, t, v.by.currentAt(t))
		state.Put(body)
		sim.trial.SetInput(v.Shooter, *v.by.inputs.At(t + 1))
		sim.trial.Run(state)
		moved := sim.game.Schema.Avatar(state, v.Shooter)
		if !body.Same(moved) {
			return nil
		}
		body = *moved
	}
	return state
}

// avatar returns the one that a pull is fired from, or nil.
func (v *pull) avatar(sim *simulation) *schema.Entity {
	return cmp.Or(v.fallen, sim.avatar(v.Shooter))
}

// withFallen adds the shooter of a trade to a timeline that lacks them.
func (v *pull) withFallen(items []core.Item, sim *simulation) []core.Item {
	if v.fallen == nil {
		return items
	}
	byID := func(it core.Item, id schema.ID) int { return cmp.Compare(it.ID, id) }
	i, there := slices.BinarySearchFunc(items, v.fallen.ID, byID)
	if there {
		return items
	}
	alone := &schema.State{Entities: []schema.Entity{*v.fallen}}
	return slices.Insert(items, i, picture.At(alone).AppendItems(nil, sim.game.Schema)...)
}
