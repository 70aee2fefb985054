package server

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/schema"
)

// This file has an idle player make way for a newcomer who finds no free seat.

const idleFarewell = "you were idle on a full server, so your seat went to someone who wanted to play"

// activity is when a player last did anything. The zero value starts counting at the next turn.
type activity struct {
	last     time.Time
	watched  time.Time // the turn on which this was last looked at
	presses  int       // of their input buffer, by then
	requests uint64    // the id that their next request had
	idle     bool      // as the directory has been told
}

// isPress reports whether going from one input to the next takes a hand at the controls. Letting go does not, since
// losing the window's focus does that too. Nor does a Sticky control in a game that has Held ones: an aim at a resting
// pointer turns whenever the body is pushed, or respawns.
func isPress(s *schema.Schema, before, after schema.Input) bool {
	if before == after {
		return false
	}
	steersByKeys := slices.ContainsFunc(s.Controls, func(c schema.Control) bool { return c.Mode == schema.Held })
	for i, control := range s.Controls {
		counts := after[i] != 0
		if control.Mode == schema.Sticky {
			counts = !steersByKeys
		}
		if counts && after[i] != before[i] {
			return true
		}
	}
	return false
}

// HoldIdle says whether the players have nothing to do, as in a pause. Meanwhile nobody loses their seat to Config.MaxIdle,
// and the time does not count toward it.
func (r *Room) HoldIdle(held bool) { r.idleHeld = held }

// watchActivity tells the directory when a person becomes idle, and when they no longer are.
func (r *Room) watchActivity(p *player) {
	a := &p.activity
	if r.idleHeld && !a.last.IsZero() {
		a.last = a.last.Add(r.now.Sub(a.watched))
	}
	a.watched = r.now
	if a.last.IsZero() || a.presses != p.inputs.presses || a.requests != p.requests.next {
		a.last = r.now
		a.presses = p.inputs.presses
		a.requests = p.requests.next
	}
	// A first player takes their partner with them, so they are idle only if both are.
	if p.pair != nil && p.pair.partner.activity.last.After(a.last) {
		a.last = p.pair.partner.activity.last
	}
	limit := r.shared.config.MaxIdle
	// Whoever plays on the server's own computer may be its host, and the match would end with their leaving.
	idle := limit > 0 && !r.idleHeld && r.now.Sub(a.last) >= limit && !r.directory.computer.Runs(p.presence.addr)
	// A sleeping phone keeps its seat beyond the usual grace period only while nobody needs it.
	idle = idle || p.presence.sleeps && p.presence.silence(r.now, &r.sim.stall) > r.shared.config.Grace
	if idle != a.idle {
		a.idle = idle
		r.directory.noteActivity(p.token, a)
	}
}

func (d *directory) noteActivity(token tokenHash, a *activity) {
	d.mu.Lock()
	defer d.mu.Unlock()
	l := d.places[token].listing
	switch {
	case l == nil:
	case a.idle:
		l.idleSince[token] = a.last
	default:
		delete(l.idleSince, token)
	}
}

// makeWay frees the seat of whoever has been idle for longest, in the room of that name or without one in any. It returns
// their room, or nil if nobody is idle. The directory's lock is held.
func (d *directory) makeWay(room string) *listing {
	var found *listing
	var idler tokenHash
	var longest time.Time
	for _, l := range d.rooms {
		if l.people > d.shared.config.MaxPlayers { // it was restored under a lower limit, so one fewer frees no seat
			continue
		}
		for token, since := range l.idleSince {
			earlier := cmp.Or(since.Compare(longest), bytes.Compare(token[:], idler[:])) < 0
			if (found == nil || earlier) && l.suits(room) {
				found = l
				idler = token
				longest = since
			}
		}
	}
	if found != nil {
		d.remove(idler, idleFarewell)
		found.mailbox.putHandover(handover{from: idler, idle: true})
	}
	return found
}
