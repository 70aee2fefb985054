package netcode

import (
	"net/netip"
	"slices"
	"sync/atomic"
	"time"

	"github.com/hindsight/hindsight/netcode/schema"
)

// ServerStatus is a reading of a server.
type ServerStatus struct {
	Uptime time.Duration
	Rooms  []RoomStatus // in order of opening

	// Totals since the server started.
	Inputs, MissedInputs int64 // ticks played by live players, and those of them on which the input was lacking
	Resumes              int64
	BytesIn, BytesOut    int64 // of UDP payload
}

// RoomStatus is a room as of its last tick.
type RoomStatus struct {
	Name    string
	Tick    schema.Tick
	Behind  time.Duration  // how long its next tick is overdue
	Players []PlayerStatus // in order of joining, bots included
}

// PlayerStatus is a line of the roster, with the share of recent packets lost toward the server and from it.
type PlayerStatus struct {
	Player
	LossIn, LossOut float64
}

// totals are counted by the socket's goroutine and by every room's.
type totals struct{ inputs, missedInputs, resumes, bytesIn, bytesOut atomic.Int64 }

// countSent returns send, made to count its bytes.
func (t *totals) countSent(send Send) Send {
	return func(to netip.AddrPort, packet []byte) {
		t.bytesOut.Add(int64(len(packet)))
		send(to, packet)
	}
}

// Status returns a reading at now. It waits for no room, so it still works while one is stuck.
func (s *Server) Status(now time.Time) ServerStatus {
	status := ServerStatus{
		Uptime: now.Sub(s.start), Inputs: s.totals.inputs.Load(), MissedInputs: s.totals.missedInputs.Load(),
		Resumes: s.totals.resumes.Load(), BytesIn: s.totals.bytesIn.Load(), BytesOut: s.totals.bytesOut.Load(),
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range s.rooms {
		room := r.status
		room.Behind, room.Players = max(now.Sub(r.timeOf(room.Tick+1)), 0), slices.Clone(room.Players)
		status.Rooms = append(status.Rooms, room)
	}
	return status
}

// publish leaves the room's status where the server can read it.
func (r *Room) publish() {
	r.server.mu.Lock()
	defer r.server.mu.Unlock()
	r.status = RoomStatus{Name: r.name, Tick: r.state.Tick, Players: r.status.Players[:0]}
	for _, s := range r.seats {
		p := PlayerStatus{Player: Player{Seat: s.id, Name: s.name, Bot: s.bot, Away: s.away}}
		if s.peer != nil {
			path := s.peer.conn.Stats()
			p.Ping, p.LossIn, p.LossOut = path.RTT, path.LossIn, path.LossOut
		}
		r.status.Players = append(r.status.Players, p)
	}
}
