package match

import (
	"sync"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file keeps bots in a room's empty places.

var botNames = [game.MaxPlayers]string{
	"Jitter", "Packet", "Delta", "Lerp", "Nonce", "Tick", "Burst", "Relay",
	"Socket", "Echo", "Parity", "Drift", "Hop", "Cookie", "Frame", "Rewind",
}

type seatedBot struct {
	*bot.Bot
	seat    schema.Seat
	outlook game.Outlook

	// What it has decided on seeing the last tick.
	input   schema.Input
	request netcode.Request
	asks    bool
}

// botSight is what one bot sees while it thinks.
type botSight struct {
	state schema.State
	scene game.Scene
}

// botSights lends them to the rooms, which so use the same few and find them in the processor's cache.
var botSights = sync.Pool{New: func() any { return new(botSight) }}

func (h *hosted) newBot(on *rotation.Map, seat schema.Seat) *bot.Bot {
	b := bot.New(on.Grid(), h.server.options.Seed<<8+uint64(seat))
	b.Skill = h.settings.skill
	return b
}

// seatBot has a bot play a seat.
func (h *hosted) seatBot(seat schema.Seat) {
	h.bots = append(h.bots, &seatedBot{Bot: h.newBot(h.stage.Map, seat), seat: seat})
}

// wanted returns how many players the bots make up.
func (h *hosted) wanted() int { return min(h.Fill(h.settings.bots), h.settings.maxPlayers) }

func (h *hosted) hasSpareBot() bool { return h.seats > h.wanted() && len(h.bots) > 0 }

func (h *hosted) removeBot() { h.room.RemoveBot(h.bots[len(h.bots)-1].seat) }

// showBots gives each bot what its seat may see of the tick that has just ended, while that is in the processor's cache.
func (h *hosted) showBots() {
	if len(h.bots) == 0 {
		return
	}
	world := h.room.Model().(*game.World)
	sight := botSights.Get().(*botSight)
	defer botSights.Put(sight)
	for _, b := range h.bots {
		h.room.View(&sight.state, b.seat)
		sight.scene.ReadState(world, b.seat, &sight.state, &b.outlook)
		b.input = b.Think(&sight.scene).Pack()
		b.request, b.asks = b.Ask(&sight.scene)
	}
}

// steerBots carries out what the bots have decided.
func (h *hosted) steerBots() {
	for _, b := range h.bots {
		h.room.Steer(b.seat, b.input)
		if b.asks {
			h.Handle(b.seat, b.request)
		}
	}
}

// fillWithBots adds or removes bots. It adds none to a room where nobody plays or watches.
func (h *hosted) fillWithBots() {
	for h.hasSpareBot() {
		h.removeBot()
	}
	for h.seats < h.wanted() && (h.seats > len(h.bots) || len(h.room.Spectators()) > 0) {
		seat := h.room.AddBot(botNames[len(h.bots)])
		if seat == 0 {
			return
		}
		h.seatBot(seat)
	}
}
