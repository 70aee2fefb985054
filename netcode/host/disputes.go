package host

import (
	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/dispute"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// This file gives a game's rooms and clients their disputes.

// DisputeListener is Rules that hear of disputes, as to lengthen the break in which those are watched.
type DisputeListener interface {
	// Disputed is called for each new dispute of the current round. That may be over already.
	Disputed()
}

// Disputes returns a client's side of the game's disputes. A window of package shell has that already.
func (g Game) Disputes(player *client.Client) *dispute.Client {
	return dispute.NewClient(g.disputeConfig(), player)
}

func (g Game) disputeConfig() dispute.Config {
	truth := g.Sharing.private(g.Game.Schema)
	screen := truth
	// A player can put anything in their own screen, so no event of it may carry words to the others.
	screen.Event = func(e *core.Event) bool { return truth.Event(e) || mayHoldText(g.Game.Schema, e) }
	return dispute.Config{Game: g.Game, Truth: truth, Screen: screen, Delay: g.Sharing.Delay}
}

// whyNoDisputes returns the answer to every mark, or "" if the server takes them.
func (o *Options) whyNoDisputes(game *Game) string {
	switch {
	case o.NoSharing:
		return dispute.RefusedNotShared
	case o.NoRecording:
		return dispute.RefusedNotRecorded
	case !game.Sharing.Reveal:
		return dispute.RefusedSecret
	}
	return ""
}

// openDisputes returns those of a room with the game's own rules, or nil if the server takes none.
func (s *shared) openDisputes(room *server.Room, rules server.Rules) *dispute.Server {
	if s.noDisputes != "" {
		return nil
	}
	disputes := dispute.NewServer(s.game.disputeConfig(), room)
	if listener, listens := rules.(DisputeListener); listens {
		disputes.Opened = listener.Disputed
	}
	return disputes
}

func (h *hostedRules) mark(seat schema.Seat, request core.Request) (refusal string) {
	if h.disputes == nil {
		return h.shared.noDisputes
	}
	return h.disputes.Mark(seat, request)
}

// Receive implements server.Receiver.
func (h *hostedRules) Receive(from schema.Seat, upload core.Transfer) core.Transfer {
	if h.disputes != nil {
		if reply, taken := h.disputes.Receive(from, upload); taken {
			return reply
		}
	}
	if own, listens := h.Rules.(server.Receiver); listens {
		return own.Receive(from, upload)
	}
	return core.Transfer{}
}
