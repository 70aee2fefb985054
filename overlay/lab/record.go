package lab

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/lab/internal/packets"
	"github.com/hindsight/hindsight/physics"
)

// Record is what has lately happened between a server and its two clients. Everything that the lab draws or quotes is read
// from one. Do not change it.
type Record struct {
	Now     time.Duration      // the lab's clock
	Screens [2]overlay.History // each player's frames, which have their client's figures too
	Truth   overlay.History    // the server's state after each tick
	Seats   [2]schema.Seat
	Links   [2]link.Config

	game     *core.Game
	messages []*packets.Message // in the order in which they were sent
}

// keep returns a copy that stays as it is while the rig runs on.
func (r *Record) keep() *Record {
	kept := *r
	kept.Truth = slices.Clone(r.Truth)
	kept.messages = make([]*packets.Message, len(r.messages))
	for p, h := range r.Screens {
		kept.Screens[p] = slices.Clone(h)
	}
	for i, m := range r.messages {
		kept.messages[i] = new(*m)
	}
	return &kept
}

// avatar returns a player's in a frame, or nil.
func (r *Record) avatar(f *core.Frame, p Player) *core.Item {
	return f.Avatar(r.game.Schema, r.Seats[p])
}

// InFrame returns where a frame has a player's avatar, or zero if the frame lacks it.
func (r *Record) InFrame(f *core.Frame, p Player) physics.Vec {
	if it := r.avatar(f, p); it != nil {
		return physics.Vec(it.At())
	}
	return physics.Vec{}
}

// OnServer returns where the server has a player now.
func (r *Record) OnServer(p Player) physics.Vec { return r.InFrame(r.Truth.Last(), p) }

// OnScreen returns where the screen of one player has a player now.
func (r *Record) OnScreen(of, p Player) physics.Vec { return r.InFrame(r.Screens[of].Last(), p) }

// trailSpan is how far back a trail reaches.
const trailSpan = time.Second

// Trail returns where one of the record's histories has had Bo in its last second: as he was drawn, and in each snapshot
// that was the newest in some frame. A place is listed once for as long as he stays there.
func (r *Record) Trail(h overlay.History) (drawn, snapshots []physics.Vec) {
	body := r.avatar(h.Last(), Bo)
	if body == nil {
		return nil, nil
	}
	for _, f := range h.Recent(trailSpan) {
		if it := f.Item(body.ID); it != nil {
			drawn = append(drawn, physics.Vec(it.At()))
		}
		i := slices.IndexFunc(f.Bodies, func(b core.Body) bool { return b.ID == body.ID })
		if i >= 0 && f.Bodies[i].Authoritative.Known {
			snapshots = append(snapshots, physics.Vec(f.Bodies[i].Authoritative.At))
		}
	}
	return slices.Compact(drawn), slices.Compact(snapshots)
}

// Traffic is what went one way over a link in the last second.
type Traffic struct {
	// Of the snapshots, or the packets of inputs, whose journeys ended.
	Arrived, Lost     int
	Quickest, Slowest time.Duration
	Last              time.Duration // the journey of the one that was sent last

	Bits int64 // of all that was sent, with IPv6 and UDP headers
}

// Traffic measures a player's link: link.Down has the snapshots, and link.Up the inputs.
func (r *Record) Traffic(p Player, way link.Direction) (t Traffic) {
	const headers = 40 + 8 // bytes of IPv6 and UDP
	since := r.Now - time.Second
	for _, m := range r.messages {
		if m.Side != int(p) || m.Way != way {
			continue
		}
		if m.Sent > since {
			t.Bits += 8 * int64(m.Bytes+headers)
		}
		if m.Ends > since && (m.Kind == packets.Snapshot || m.Kind == packets.Inputs) {
			t.count(m)
		}
	}
	return t
}

func (t *Traffic) count(m *packets.Message) {
	switch m.Fate {
	case packets.Lost:
		t.Lost++
	case packets.Arrived:
		took := m.Ends - m.Sent
		if t.Arrived == 0 || took < t.Quickest {
			t.Quickest = took
		}
		t.Arrived++
		t.Slowest = max(t.Slowest, took)
		t.Last = took
	}
}
