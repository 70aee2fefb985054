package arenatest

import (
	"encoding/binary"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
)

// Request returns a request of any kind but chat with any number in it, as a modified client could make one.
func Request(kind uint8, number int32) netcode.Request {
	if kind == game.RequestBuy {
		return game.Buy()
	}
	return netcode.Request{Kind: kind, Data: string(binary.AppendVarint(nil, int64(number)))}
}
