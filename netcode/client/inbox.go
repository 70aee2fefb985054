package client

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/transfer"
)

// inbox holds what has come reliably, until the game asks for it or the picture reaches it.
type inbox struct {
	roster    []core.Player
	tickets   tickets
	events    eventQueue
	shots     shotList
	transfers transfer.Inbox
}
