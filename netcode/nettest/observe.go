package nettest

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/server"
)

// OnTick has a server call f when each tick of a room is complete, with all of that tick's events and verdicts.
func OnTick(config *server.Config, f func(room *server.Room, events []core.Event, verdicts []*core.Verdict)) {
	observe(config, func(room *server.Room) { f(room, room.Events(), room.Verdicts()) }, func(*server.Room) {})
}

// OnClose has a server call f when a room has ended, with the fault that ended it or nil.
func OnClose(config *server.Config, f func(room *server.Room, fault error)) {
	observe(config, func(*server.Room) {}, func(room *server.Room) { f(room, room.Fault()) })
}

func observe(config *server.Config, ticked, closed func(*server.Room)) {
	config.Observers = append(slices.Clip(config.Observers), func(room *server.Room) server.Observer {
		return observer{room, ticked, closed}
	})
}

type observer struct {
	room           *server.Room
	ticked, closed func(*server.Room)
}

func (o observer) Ticked() { o.ticked(o.room) }
func (o observer) Closed() { o.closed(o.room) }
