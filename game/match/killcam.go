package match

import (
	"bytes"
	"slices"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Kinds of parcel, most urgent first.
const (
	parcelKillcam uint8 = iota
	parcelRefusal       // why a download that was granted cannot be sent after all
	parcelRound
)

const (
	// maxKillcam is several times the largest real one, in bytes. A client unpacks it on its frame loop.
	maxKillcam   = 128 << 10
	killcamTicks = 5 * game.TickRate / 2
	// aftermathTicks lets a killcam run on past the shot, for about as long as the killer's picture was behind.
	aftermathTicks = game.TickRate * 3 / 10
)

// killcams is what a studio needs to show victims their deaths.
type killcams struct {
	recent []*netcode.Record
	due    []*kill
}

type kill struct {
	victim, killer schema.Seat
	tick           schema.Tick
	film           chan []byte // nil until it is being made
}

func (s *studio) filmKills(rec *netcode.Record) {
	s.recent = append(slices.Delete(s.recent, 0, max(len(s.recent)+1-killcamTicks, 0)), rec)
	for i := range rec.Events {
		e := &rec.Events[i]
		watches := func(p netcode.Player) bool { return p.Seat == game.VictimOf(e) && !p.Bot && !p.Away }
		if e.Kind == game.EventKill && slices.ContainsFunc(rec.Players, watches) {
			s.due = append(s.due, &kill{victim: game.VictimOf(e), killer: e.Seat, tick: e.Tick})
		}
	}
	s.due = slices.DeleteFunc(s.due, func(k *kill) bool {
		if k.film == nil && rec.State.Tick >= k.tick+aftermathTicks {
			k.film = make(chan []byte, 1)
			go k.develop(s.meta, slices.Clone(s.recent))
			return false // whether it is ready within this tick is up to the scheduler, and a seeded run must repeat
		}
		select {
		case data := <-k.film:
			s.room.Send(k.victim, netcode.Parcel{Kind: parcelKillcam, Tag: uint64(k.killer), Data: data})
			return true
		default:
			return false
		}
	})
}

func (k *kill) develop(meta replay.Meta, records []*netcode.Record) {
	var film bytes.Buffer
	// This goroutine is outside the room's protection, and a killcam is not worth every match on the server.
	defer func() {
		if recover() != nil {
			film.Reset()
		}
		k.film <- film.Bytes()
	}()
	meta.Setup = nil // the victim has the map, and it may be larger than all the rest
	if replay.Excerpt(&film, meta, records, k.victim, k.killer) != nil {
		film.Reset() // the victim's seat is gone, and nothing is sent
	}
}

// Killcam is the last moments of a player's life. Play it with Frames(at, back, Killer), in the client's own world:
// it comes without the map.
type Killcam struct {
	*replay.Recording
	Killer schema.Seat
	// Shot is the one that killed, with its verdict. If none did, it has only At, the time of death.
	Shot replay.Shot
}

// TakeKillcam returns a killcam that has arrived since the last call, or nil. Call it once a frame.
func TakeKillcam(client *netcode.Client) *Killcam {
	p, size := client.Collect(parcelKillcam)
	if size == 0 || size > maxKillcam || len(p.Data) < size || p.Tag == 0 || p.Tag > uint64(schema.MaxSeat) {
		return nil
	}
	r, err := replay.Read(bytes.NewReader(p.Data), int64(size))
	if err != nil || r.Info().Client || r.Info().Game.Schema.Fingerprint() != game.New().Schema.Fingerprint() {
		return nil
	}
	k, me := &Killcam{Recording: r, Killer: schema.Seat(p.Tag)}, client.Status().Seat
	for _, m := range r.Marks() {
		if m.Kind != replay.MarkEvent || m.Event.Kind != game.EventKill || game.VictimOf(m.Event) != me {
			continue
		}
		k.Shot = replay.Shot{At: m.At}
		for _, shot := range r.Shots() {
			if shot.Tick == m.Event.Tick {
				k.Shot = shot
			}
		}
	}
	return k
}
