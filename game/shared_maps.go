package game

import (
	"runtime"
	"sync"
	"weak"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/physics"
)

// This file lets all the worlds of a process that have one map share what never changes about it. A server then reads a map
// once for all its rooms, and they keep one copy of the walls warm in the processor's cache.

// blueprint is a map that has been read and built.
type blueprint struct {
	level   *level.Level
	bodies  *rigid.World   // never stepped, only cloned
	screens *physics.World // never stepped
}

// blueprints has that of each setup for as long as some world uses it.
var blueprints sync.Map // from string to weak.Pointer[blueprint]

// worldOf returns a new world for a room's setup.
func worldOf(setup []byte) (*World, error) {
	key := string(setup)
	if known, ok := blueprints.Load(key); ok {
		if b := known.(weak.Pointer[blueprint]).Value(); b != nil {
			return b.newWorld(), nil
		}
	}
	l, err := level.Parse(setup)
	if err != nil {
		return nil, err
	}
	b := newBlueprint(l)
	entry := weak.Make(b)
	blueprints.Store(key, entry)
	runtime.AddCleanup(b, func(key string) { blueprints.CompareAndDelete(key, entry) }, key)
	return b.newWorld(), nil
}
