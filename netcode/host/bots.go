package host

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// Bot is a player that a program steers. It is called once a tick with what its seat may see, and returns its next input.
// It may make requests through ask, and must not keep the view. In a server's own seats, the view has only Status, Setup,
// Model, Players, Items and the two ticks.
type Bot func(view *core.View, ask func(core.Request)) schema.Input

// Pilot returns one of the game's bots as the player of a real client, for [sim.Config]'s NewPilot.
func (g Game) Pilot(seed uint64) func(*client.Client, *core.View) schema.Input {
	if g.NewBot == nil {
		g.NewBot = randomBots(g.Game.Schema)
	}
	bot := g.NewBot(seed)
	return func(player *client.Client, view *core.View) schema.Input {
		return bot(view, func(request core.Request) {
			_, _ = player.Request(request) // it fails only while the connection is down, and a bot can ask again
		})
	}
}

// randomBots returns bots that change each control about twice a second. One that names an entity stays at zero.
func randomBots(s *schema.Schema) func(seed uint64) Bot {
	const ticksPerChange = 30
	return func(seed uint64) Bot {
		dice := rand.New(rand.NewPCG(seed, 0))
		var input schema.Input
		return func(*core.View, func(core.Request)) schema.Input {
			for i, c := range s.Controls {
				if dice.IntN(ticksPerChange) == 0 && !c.Ref {
					input[i] = int32(int64(c.Min) + dice.Int64N(int64(c.Max)-int64(c.Min)+1))
				} else if c.Mode == schema.Pulse || c.Mode == schema.Trigger {
					input[i] = 0
				}
			}
			return input
		}
	}
}

// botTable keeps bots in one room's empty places.
type botTable struct {
	room   *server.Room
	shared *shared
	seats  int // that are taken, by people and by bots
	seated []seatedBot
	view   core.View // scratch
}

type seatedBot struct {
	seat  schema.Seat
	think Bot
}

// adopt has a bot play a seat.
func (t *botTable) adopt(seat schema.Seat) {
	t.seated = append(t.seated, seatedBot{seat, t.shared.game.NewBot(t.shared.seed<<8 + uint64(seat))})
}

// makeWay counts a seat that is being taken, and removes a bot if there is one too many.
func (t *botTable) makeWay() {
	t.seats++
	t.removeSpare()
}

func (t *botTable) removeSpare() {
	for t.seats > t.shared.bots && len(t.seated) > 0 {
		t.room.RemoveBot(t.seated[len(t.seated)-1].seat)
	}
}

func (t *botTable) forget(seat schema.Seat) {
	t.seats--
	t.seated = slices.DeleteFunc(t.seated, func(b seatedBot) bool { return b.seat == seat })
}

// fill adds or removes bots. It adds none to a room where nobody plays or watches.
func (t *botTable) fill() {
	t.removeSpare()
	for t.seats < t.shared.bots && (t.seats > len(t.seated) || len(t.room.Spectators()) > 0) {
		seat := t.room.AddBot(fmt.Sprint("Bot ", len(t.seated)+1))
		if seat == 0 {
			return
		}
		t.adopt(seat)
	}
}

// steer gives each bot what its seat may see, and takes its next input.
func (t *botTable) steer(rules server.Rules) {
	if len(t.seated) == 0 {
		return
	}
	tick := float64(t.room.CurrentTick() - 1) // the last that is complete
	players := t.room.Players()
	for _, b := range slices.Clone(t.seated) { // a request may have the rules remove a bot
		t.view = core.View{
			Status:       core.Status{Phase: core.Live, Room: t.room.Name(), Seat: b.seat},
			Setup:        t.room.Setup(),
			Model:        t.room.Model(),
			Players:      players,
			Items:        t.room.AppendView(t.view.Items[:0], b.seat),
			Predicted:    tick,
			Interpolated: tick,
		}
		ask := func(request core.Request) { rules.Handle(b.seat, request) }
		t.room.Steer(b.seat, b.think(&t.view, ask))
	}
}

// group returns the seats of the table's bots, which leaves out any that the rules have added. Without any it is zero.
func (t *botTable) group() (seats schema.Group) {
	for _, b := range t.seated {
		seats |= schema.GroupOf(b.seat)
	}
	return seats
}

// restore takes over a group of bots, in a room that has come back from a checkpoint.
func (t *botTable) restore(ours schema.Group) {
	players := t.room.Players()
	t.seats = len(players)
	for _, p := range players {
		if p.Bot && ours != 0 && ours.Has(p.Seat) {
			t.adopt(p.Seat)
		}
	}
}
