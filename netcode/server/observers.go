package server

import "github.com/hindsight/hindsight/netcode/core"

// Observer follows a room, to record or to check it for instance. Rules that are an Observer follow their own room, and
// Config.Observers adds others.
type Observer interface {
	// Ticked is called when a tick is complete. It must not block, or change the state.
	Ticked()
	// Closed is called when the room has ended. A panic in it is only logged.
	Closed()
}

// Events returns those of the tick that has just ended, whoever is told of them. Call it from Observer.Ticked, and neither
// keep nor change them.
func (r *Room) Events() []core.Event { return r.events.events }

// Verdicts is [Room.Events] for verdicts.
func (r *Room) Verdicts() []*core.Verdict { return r.shots.verdicts() }

// Fault returns what has ended the room, such as a panic in its rules. It is nil for a room that is open, or has ended in good order.
func (r *Room) Fault() error { return r.fault }
