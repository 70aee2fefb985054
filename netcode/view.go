package netcode

import "github.com/hindsight/hindsight/netcode/core"

// What a client shows.
type (
	// View is everything that drawing code needs for one frame. See [core.View].
	View = core.View
	// Item is an entity at a moment between ticks. See [core.Item].
	Item = core.Item
	// Point is a place in the world. See [core.Point].
	Point = core.Point
	// Ticket follows a request on the client. See [core.Ticket].
	Ticket = core.Ticket
	// Settings are the choices that a player may change during play. See [core.Settings].
	Settings = core.Settings

	// Frame is one View with the inner state that it was made from. See [core.Frame].
	Frame = core.Frame
	// Stats are a client's figures. See [core.Stats].
	Stats = core.Stats
)
