package match

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/killcam"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is a client's side of the arena's killcams and reruns.

// Killcam is the last moments of a player's life. Play it with Frames(at, back, Killer), in the client's own world:
// it comes without the map.
type Killcam struct {
	*replay.Recording
	Killer schema.Seat
	Kill   netcode.Event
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
				fired := netcode.Event{Tick: e.Tick, Kind: game.EventFired, Seat: as, Among: schema.GroupOf(as)}
				frames[i] = new(*frames[i])
				frames[i].Events = append(slices.Clip(frames[i].Events), fired)
			}
		}
	}
	return frames
}

// TakeKillcam returns a killcam that has arrived since the last call, or nil. Call it once a frame.
func TakeKillcam(client *netcode.Client) *Killcam {
	r, killer := killcam.Take(client, arena())
	if r == nil {
		return nil
	}
	k := &Killcam{Recording: r, Killer: killer}
	me := client.Status().Seat
	for _, m := range r.Marks() {
		if m.Kind != replay.MarkEvent || m.Event.Kind != game.EventKill || game.VictimOf(m.Event) != me {
			continue
		}
		k.Kill = *m.Event
		k.Shot = replay.Shot{At: m.At}
		for _, shot := range r.Shots() {
			if shot.Tick == m.Event.Tick && shot.Verdict.Shooter == m.Event.Seat && shot.Verdict.Trace.StrikesSeat(me) {
				k.Shot = shot
			}
		}
	}
	return k
}

// Rerun is a goal or a round's last kill, as the server had it. Play it with Frames(at, back, 0), in the client's own
// world: it comes without the map.
type Rerun struct {
	*replay.Recording
	Event netcode.Event // the goal or the kill
	At    time.Duration // of the event
	Shot  replay.Shot   // the ruling on the goal or the shot that killed, if the recording has one
}

// TakeRerun returns a rerun that has arrived since the last call, or nil. Call it once a frame.
func TakeRerun(client *netcode.Client) *Rerun {
	r := killcam.TakeRerun(client, arena())
	if r == nil {
		return nil
	}
	return rerunOf(r, isHighlight)
}

// rerunOf finds the last event of a clip that is wanted. It returns nil if there is none.
func rerunOf(r *replay.Recording, wanted func(*netcode.Event) bool) *Rerun {
	var rerun *Rerun
	for _, m := range r.Marks() {
		if m.Kind == replay.MarkEvent && wanted(m.Event) {
			rerun = &Rerun{Recording: r, Event: *m.Event, At: m.At}
		}
	}
	if rerun == nil {
		return nil
	}
	for _, shot := range r.Shots() {
		why := shot.Verdict.Why()
		ownHit := why == core.WhyHit && shot.Verdict.Shooter == rerun.Event.Seat
		if shot.Tick == rerun.Event.Tick && (why == core.WhyRuling || ownHit) {
			rerun.Shot = shot
		}
	}
	return rerun
}
