package game

import (
	"fmt"

	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
)

// definition is the declaration of the arena.
type definition = typed.Def[controls]

// entry is a line of the table: a *Weapon, a *modeTraits, or something that a mode has gained since its own line.
type entry interface {
	// enlist adds it to the list of weapons or of modes, and returns the awards that it brings.
	enlist() []award
	// declare adds its own controls, fields, kinds of entity and events to the game.
	declare(def *definition)
}

// What the table has been made into. None of it changes once the program has started.
var (
	declared    *definition
	arenaSchema *schema.Schema
	weapons     []*Weapon
	// The weapons again: those that every player has, and those that are picked up.
	usualWeapons, pickupWeapons []*Weapon
	modes                       []*modeTraits
)

// declare makes the game. The order of the calls gives kinds, fields, controls and events their numbers.
func declare(table ...entry) {
	all := []award{rampage}
	for _, e := range table {
		all = append(all, e.enlist()...)
	}
	numberAwards(all)

	def := typed.New[controls]("hindsight-arena/3")
	def.Legacy(legacyLayout())
	declareKinds(def)
	declareEvents(def)
	declareRequests(def)
	for _, e := range table {
		e.declare(def)
		if e == entry(mainWeapon()) { // these have always come between the main weapon's and the next
			dashWait = declareWait("dash_wait", dashWaitTicks)
			declareTarget(def)
		}
	}
	declareRefusals(def)
	declared = def
	arenaSchema = New().Schema
}

// declareWait gives each player a timer that only they know.
func declareWait(name string, ticks int32) *typed.AddedField[int32] {
	return typed.Field[int32](PlayerKind, name, fmt.Sprintf("max=%d,owner,timer", ticks))
}
