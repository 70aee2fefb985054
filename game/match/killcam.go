package match

import (
	"bytes"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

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
	parcelRerun
)

const (
	// maxKillcam is several times the largest real one, in bytes. A client unpacks it on its frame loop.
	maxKillcam   = 128 << 10
	killcamTicks = 5 * game.TickRate / 2
	// aftermathTicks lets a killcam run on past the shot, for about as long as the killer's picture was behind.
	aftermathTicks = game.TickRate * 3 / 10
)

// killcams shows victims their deaths.
type killcams struct {
	recent []*netcode.Record // the same that a round's recording is made of
	due    []*kill
}

type kill struct {
	victim, killer schema.Seat
	tick           schema.Tick
	clip           chan clip // nil until it is being encoded
}

type clip struct {
	data []byte
	err  error
}

// add takes the next tick, and sends the killcams that are ready.
func (ks *killcams) add(room *netcode.Room, meta replay.Meta, rec *netcode.Record) {
	ks.recent = append(slices.Delete(ks.recent, 0, max(len(ks.recent)+1-killcamTicks, 0)), rec)
	for i := range rec.Events {
		e := &rec.Events[i]
		watches := func(p netcode.Player) bool { return p.Seat == game.VictimOf(e) && !p.Bot && !p.Away }
		if e.Kind == game.EventKill && slices.ContainsFunc(rec.Players, watches) {
			ks.due = append(ks.due, &kill{victim: game.VictimOf(e), killer: e.Seat, tick: e.Tick})
		}
	}
	ks.due = slices.DeleteFunc(ks.due, func(k *kill) bool {
		if k.clip == nil && rec.State.Tick >= k.tick+aftermathTicks {
			k.clip = make(chan clip, 1)
			go k.encode(meta, slices.Clone(ks.recent))
			return false // whether it is ready within this tick is up to the scheduler, and a seeded run must repeat
		}
		select {
		case c := <-k.clip:
			if c.err != nil {
				room.Log().Error("killcam failed; the match goes on", "seat", k.victim, "error", c.err.Error())
			} else {
				room.Send(k.victim, netcode.Parcel{Kind: parcelKillcam, Tag: uint64(k.killer), Data: c.data})
			}
			return true
		default:
			return false
		}
	})
}

func (k *kill) encode(meta replay.Meta, records []*netcode.Record) {
	// This goroutine is outside the room's protection, and a killcam is not worth every match on the server.
	defer func() {
		if p := recover(); p != nil {
			k.clip <- clip{err: fmt.Errorf("%v\n%s", p, debug.Stack())}
		}
	}()
	var data bytes.Buffer
	meta.Setup = nil // the victim has the map, and it may be larger than all the rest
	err := replay.Excerpt(&data, meta, records, k.victim, k.killer)
	if err == nil && data.Len() > maxKillcam {
		err = fmt.Errorf("it takes %d bytes, and a client plays at most %d", data.Len(), maxKillcam)
	}
	k.clip <- clip{data.Bytes(), err}
}

// Killcam is the last moments of a player's life. Play it with Frames(at, back, Killer), in the client's own world:
// it comes without the map.
type Killcam struct {
	*replay.Recording
	Killer schema.Seat
	// Shot is the one that killed, with its verdict. If none did, it has only At, the time of death.
	Shot replay.Shot
}

// Frames is the recording's, with the killer's gun going off. That event is the killer's alone, and so not in a
// killcam, but each of their beams implies one.
func (k Killcam) Frames(at, back time.Duration, as schema.Seat) []*netcode.Frame {
	frames := k.Recording.Frames(at, back, as)
	for i, f := range frames {
		for _, e := range f.Events {
			if e.Kind == game.EventBeam && e.Seat == as && as == k.Killer {
				frames[i] = new(*frames[i])
				frames[i].Events = append(slices.Clip(frames[i].Events), netcode.Event{Tick: e.Tick, Kind: game.EventFired, Seat: as, Among: schema.GroupOf(as)})
			}
		}
	}
	return frames
}

// TakeKillcam returns a killcam that has arrived since the last call, or nil. Call it once a frame.
func TakeKillcam(client *netcode.Client) *Killcam {
	r, killer := takeClip(client, parcelKillcam)
	if r == nil || killer == 0 {
		return nil
	}
	k, me := &Killcam{Recording: r, Killer: killer}, client.Status().Seat
	for _, m := range r.Marks() {
		if m.Kind != replay.MarkEvent || m.Event.Kind != game.EventKill || game.VictimOf(m.Event) != me {
			continue
		}
		k.Shot = replay.Shot{At: m.At}
		for _, shot := range r.Shots() {
			if hit := shot.Verdict.Trace.Pose(shot.Verdict.Trace.Hit); shot.Tick == m.Event.Tick && hit != nil && hit.Owner == me {
				k.Shot = shot
			}
		}
	}
	return k
}

// takeClip returns a recording that has arrived whole, or nil, and the seat that it is to be played as.
func takeClip(client *netcode.Client, kind uint8) (*replay.Recording, schema.Seat) {
	p, size := client.Collect(kind)
	if size == 0 || size > maxKillcam || len(p.Data) < size || p.Tag > uint64(schema.MaxSeat) {
		return nil, 0
	}
	r, err := replay.Read(bytes.NewReader(p.Data), int64(size))
	if err != nil || r.Info().Client || r.Info().Game.Schema.Fingerprint() != game.New().Schema.Fingerprint() {
		return nil, 0
	}
	return r, schema.Seat(p.Tag)
}
