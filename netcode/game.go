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

	// InputDelay has clients on slow links show each input a little late. See [core.InputDelay].
	InputDelay = core.InputDelay

	// Geometry is the outline of a world, which recordings hold. See [core.Geometry].
	Geometry = core.Geometry
	// Shaped is a Model that can give its Geometry. See [core.Shaped].
	Shaped = core.Shaped
	// Shape is a polygon or a circle. See [core.Shape].
	Shape = core.Shape
	// Wall is a Shape that never moves. See [core.Wall].
	Wall = core.Wall

	// Event is something that happened on one tick. See [core.Event].
	Event = core.Event
	// Request asks the rules for something that must happen at most once. See [core.Request].
	Request = core.Request
	// Transfer is bulk data from the rules to one client. See [core.Transfer].
	Transfer = core.Transfer
	// Player is a line of a room's roster. See [core.Player].
	Player = core.Player

	// IDSet is a set of entities. See [core.IDSet].
	IDSet = core.IDSet
)

// Limits. Package schema has those of the state.
const (
	MaxNameLength   = 16   // characters in the name of a player or a room
	MaxData         = 2176 // bytes of data in an event or a request
	MaxSnapshotSize = 1172 // bytes of a view that is sure to be sent whole
)
