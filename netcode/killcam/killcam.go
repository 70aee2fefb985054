// Package killcam sends short clips of what has just happened: to a victim their death, from the killer's side, and to
// everyone a rerun of a highlight, or the keepsakes of earlier rounds. It knows nothing of any game, whose rules say what a kill or a highlight is.
//
// The clips travel as transfers of kinds 0, 3 and 7, which the game must leave to this package.
package killcam

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// The kinds of transfer. The lower kind goes first, and package host has kinds 1 and 2.
const (
	transferKillcam   uint8 = 0
	transferRerun     uint8 = 3
	transferKeepsakes uint8 = 7
)

const (
	// maxBytes is several times the largest real clip. A client unpacks a clip on its frame loop.
	maxBytes = 128 << 10
	length   = 2500 * time.Millisecond
	// aftermath lets a clip run on past the shot, for about as long as the killer's picture was behind.
	aftermath = 300 * time.Millisecond
)

// Sender makes the clips of one room. Its methods are for the room's rules.
type Sender struct {
	room *server.Room
	game *core.Game

	recent []*core.PackedRecord // the same that a round's recording is made of
	due    []*clip              // killcams that have not been sent
	rerun  rerun
	setup  []byte // that recent was played on
	kept   keepsakes
}

// NewSender returns the sender of a room.
func NewSender(room *server.Room, game *core.Game) *Sender {
	return &Sender{room: room, game: game, kept: keepsakes{pending: map[uint64]*clip{}, ready: map[uint64][]byte{}}}
}

// meta describes a clip. It has no setup: the players have that, and it may be larger than all the rest.
func (s *Sender) meta() replay.Meta {
	return replay.Meta{Game: s.game, Title: s.room.Title(), Room: s.room.Name(), MaxRewind: s.room.MaxRewind()}
}

// Kill notes a kill of this tick, so that the victim is sent a killcam.
func (s *Sender) Kill(victim, killer schema.Seat) {
	watches := func(p core.Player) bool { return p.Seat == victim && !p.Bot && !p.Away }
	if slices.ContainsFunc(s.room.Players(), watches) {
		s.due = append(s.due, &clip{victim: victim, killer: killer, tick: s.room.State().Tick})
	}
}

// Add takes the tick that the room has just run, and sends the clips that are ready. over says whether the round is over.
func (s *Sender) Add(rec *core.PackedRecord, over bool) {
	s.recent = append(s.recent, rec)
	s.setup = s.room.Setup()
	if len(s.recent) > s.ticks(length) {
		s.recent = slices.Delete(s.recent, 0, 1)
	}
	s.due = slices.DeleteFunc(s.due, s.sendKillcam)
	s.sendRerun(over)
	s.makeKeepsakes(over)
}

// Reset starts a new round, of which no clip of the last may show anything. The keepsakes stay.
func (s *Sender) Reset() {
	s.makeKeepsakes(true)
	*s = Sender{room: s.room, game: s.game, kept: s.kept}
}

// Forget keeps a seat's killcams from whoever gets its number next.
func (s *Sender) Forget(seat schema.Seat) {
	s.due = slices.DeleteFunc(s.due, func(c *clip) bool { return c.victim == seat })
}

func (s *Sender) ticks(d time.Duration) int {
	return int(d * time.Duration(s.game.Rate()) / time.Second)
}

// inAftermath reports whether a clip still lacks its last ticks.
func (s *Sender) inAftermath(c *clip) bool {
	return s.room.State().Tick < c.tick+schema.Tick(s.ticks(aftermath))
}

// sendKillcam takes a killcam one step further, and reports whether it is done with.
func (s *Sender) sendKillcam(c *clip) (done bool) {
	if c.encoded == nil {
		if !s.inAftermath(c) {
			c.start(replay.BareExcerpt, s.meta(), slices.Clone(s.recent))
		}
		return false // whether it is ready within this tick is up to the scheduler, and a seeded run must repeat
	}
	if !c.encoded.Finished() {
		return false
	}
	data, err := c.encoded.Wait()
	if err != nil {
		s.room.Log().Error("killcam failed; the match goes on", "seat", c.victim, "error", err.Error())
	} else {
		s.room.Send(c.victim, core.Transfer{Kind: transferKillcam, Tag: uint64(c.killer), Data: data})
	}
	return true
}
