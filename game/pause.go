package game

import (
	"time"

	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
)

// This file is the host's pause. The rules' clock stops at once. The world stops a moment later, on a tick that is in the state
// before any client has predicted it, so a pause corrects nobody. It goes on after a countdown, for the same reason.

// The ticks between a pause and the world's standing still: the least, and the most that a slow link can make of that.
const (
	minPauseLead = TickRate / 4
	maxPauseLead = TickRate
)

func (e *eveningState) paused() bool { return e.PauseWanted.On() || e.StopsIn > 0 || e.Stopped.On() }

// standsStill counts down to a pause and through a countdown, in the shared step. It reports whether the world stands still on
// this tick. A pause keeps a countdown ready, which runs once the rules let it.
func standsStill(state *schema.State, round *roundState) bool {
	evening := eveningIn(state)
	if evening != nil && evening.StopsIn > 0 {
		evening.StopsIn--
		if evening.StopsIn == 0 {
			evening.Stopped = typed.FlagOf(true)
			round.Hold = max(round.Hold, countdownTicks)
		}
	}
	switch {
	case evening != nil && evening.Stopped.On():
		return true
	case round.Hold > 0:
		round.Hold--
		return true
	}
	return false
}

// keepClock sets the rules' clock for a tick, given whether the world has stood still on it.
func (a *arena) keepClock(stoodStill bool) {
	switch {
	case a.evening().paused():
		a.held = a.state.Tick - a.pausedAt // so the ticks that a stalled server skips do not count either
	case stoodStill:
		a.held++
	}
}

// followPause lets the countdown run once the host has resumed. A pause that clients may have predicted is never called off.
func (a *arena) followPause() {
	evening := a.evening()
	if !evening.PauseWanted.On() {
		evening.Stopped = typed.FlagOf(false)
	}
	a.room.HoldIdle(evening.paused())
}

// dropPause ends a pause at once, for a round that is given up.
func (a *arena) dropPause() {
	evening := a.evening()
	evening.PauseWanted = typed.FlagOf(false)
	evening.StopsIn = 0
	evening.Stopped = typed.FlagOf(false)
}

// pauseLead returns how many ticks it takes for the news of a pause to be ahead of every player's prediction.
func (a *arena) pauseLead() int32 {
	var slowest time.Duration
	for _, p := range a.room.Players() {
		slowest = max(slowest, p.Ping)
	}
	return int32(min(minPauseLead+2*slowest*TickRate/time.Second, maxPauseLead))
}

// Pause stops the match and its clock, until [Rules.Unpause] or a restart. It reports whether that changed anything.
func (r *Rules) Pause() (changed bool) {
	evening := r.evening()
	if evening.PauseWanted.On() {
		return false
	}
	if !evening.paused() {
		r.pausedAt = r.now()
		evening.StopsIn = r.pauseLead()
	}
	evening.PauseWanted = typed.FlagOf(true)
	r.room.Log().Info("paused")
	return true
}

// Unpause has a paused match go on after a countdown. It reports whether that changed anything.
func (r *Rules) Unpause() (changed bool) {
	evening := r.evening()
	if !evening.PauseWanted.On() {
		return false
	}
	evening.PauseWanted = typed.FlagOf(false)
	r.room.Log().Info("pause ended")
	return true
}
