package netcode

import "github.com/hindsight/hindsight/netcode/core"

// What a game declares, and what its two halves say to each other.
type (
	// Game is what the server and its clients must agree on. See [core.Game].
	Game = core.Game
	// Model is the half of a tick that the server and its clients share. See [core.Model].
	Model = core.Model
	// Step is one run of Model.Move. See [core.Step].
	Step = core.Step
	// World is where entities are made and removed: a Step or a Room. See [core.World].
	World = core.World

	// Event is something that happened on one tick. See [core.Event].
	Event = core.Event
	// Request asks the rules for something that must happen at most once. See [core.Request].
	Request = core.Request
	// Parcel is bulk data from the rules to one client. See [core.Parcel].
	Parcel = core.Parcel
	// Player is a line of a room's roster. See [core.Player].
	Player = core.Player

	// Record is all that a room knew of one tick. See [core.Record].
	Record = core.Record
	// SeatRecord is what one seat did on a tick. See [core.SeatRecord].
	SeatRecord = core.SeatRecord
	// ShotRecord is one trigger pull in a Record. See [core.ShotRecord].
	ShotRecord = core.ShotRecord
	// IDSet is a set of entities. See [core.IDSet].
	IDSet = core.IDSet
)

// Limits. Package schema has those of the state.
const (
	MaxNameLength   = 16       // characters in the name of a player or a room
	MaxText         = 192      // bytes in the refusal of a request
	MaxData         = 2176     // bytes of data in an event or a request
	MaxSnapshotSize = 1172     // bytes of a view that is sure to be sent whole
	ParcelKinds     = 4        // kinds of parcel
	MaxParcel       = 64 << 20 // bytes in a parcel
	MaxPoses        = 12       // bodies in a verdict
)

// Reasons that the netcode gives for refusing a request.
const (
	RefusedTooOld    = core.RefusedTooOld
	RefusedOutOfTurn = core.RefusedOutOfTurn
)
