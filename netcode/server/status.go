package server

import (
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/cpu"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Status is a reading of a server.
type Status struct {
	Uptime   time.Duration
	Draining bool         // see Server.Drain
	Rooms    []RoomStatus // in order of opening

	// Totals since the server started.
	Inputs, MissedInputs int64 // ticks played by live players, and those of them on which the input was lacking
	Resumes              int64
	BytesIn, BytesOut    int64 // of UDP payload
}

// RoomStatus is a room as of its last tick. Its players' pings, losses and idleness may be a few ticks older.
type RoomStatus struct {
	Name       string
	Title      string // see Room.SetTitle
	Tick       schema.Tick
	Behind     time.Duration  // how long its next tick is overdue
	Players    []PlayerStatus // in order of joining, bots included
	Spectators int
	// CheckpointFailing says that the disk fails or does not answer, so that the room would not survive a crash.
	CheckpointFailing bool
}

// PlayerStatus is a line of the roster, with the share of recent packets lost toward the server and from it.
type PlayerStatus struct {
	core.Player
	LossIn, LossOut float64
	Idle            bool // the seat would go to a newcomer who finds no other
}

// Status returns a reading at now. It waits for no room, so it still works while one is stuck.
func (s *Server) Status(now time.Time) Status {
	status := Status{
		Uptime: now.Sub(s.started), Draining: s.draining.Load(), Inputs: s.totals.inputs.Load(), MissedInputs: s.totals.missedInputs.Load(),
		Resumes: s.totals.resumes.Load(), BytesIn: s.totals.bytesIn.Load(), BytesOut: s.totals.bytesOut.Load(),
	}
	for _, r := range s.directory.list() {
		room := r.board.read()
		room.Behind = max(now.Sub(s.epoch.timeOf(room.Tick+1)), 0)
		status.Rooms = append(status.Rooms, room)
	}
	return status
}

// totals are counted by the socket's goroutine and by every room's.
type totals struct {
	inputs, missedInputs, resumes, bytesOut atomic.Int64

	_       cpu.CacheLinePad // or each packet that comes would take the rooms' counts out of their cache
	bytesIn atomic.Int64
	_       cpu.CacheLinePad
}

// inputCount is a tick's part in the totals. It is added at once, because each atomic write waits for all writes before it.
type inputCount struct{ inputs, missed int64 }

func (t *totals) addInputs(count inputCount) {
	t.inputs.Add(count.inputs)
	if count.missed != 0 {
		t.missedInputs.Add(count.missed)
	}
}

// countSent returns send, made to count its bytes.
func (t *totals) countSent(send core.Send) core.Send {
	return func(to netip.AddrPort, packet []byte) {
		t.bytesOut.Add(int64(len(packet)))
		send(to, packet)
	}
}

// statusBoard is where a room leaves its status, for other goroutines to read.
type statusBoard struct {
	mu     sync.Mutex
	status RoomStatus
	spare  []PlayerStatus // the room's own
}

// postPlayers takes the lock of each connection, so it is not for every tick.
func (b *statusBoard) postPlayers(players []*player) {
	b.spare = b.spare[:0]
	for _, p := range players {
		b.spare = append(b.spare, p.status())
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.status.Players, b.spare = b.spare, b.status.Players
}

func (b *statusBoard) post(tick schema.Tick, spectators int, checkpointFailing bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.status.Tick = tick
	b.status.Spectators = spectators
	b.status.CheckpointFailing = checkpointFailing
}

func (b *statusBoard) title() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.status.Title
}

func (b *statusBoard) retitle(title string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.status.Title = title
}

func (b *statusBoard) read() RoomStatus {
	b.mu.Lock()
	defer b.mu.Unlock()
	status := b.status
	status.Players = slices.Clone(status.Players)
	return status
}
