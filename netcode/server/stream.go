package server

import (
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file tells each connection what its snapshots are of: which map, and whose view.

// setup is a map, ready to be sent. It never changes.
type setup struct {
	data, packed []byte
	hash         uint64
}

func checkSetup(data []byte) error {
	if len(data) > protocol.MaxSetup {
		return fmt.Errorf("the map is %d bytes long, and the limit is %d", len(data), protocol.MaxSetup)
	}
	return nil
}

func newSetup(data []byte) *setup {
	return &setup{data, protocol.PackSetup(data), protocol.SetupHash(data)}
}

// Setup returns the room's present one, which must not be changed.
func (r *Room) Setup() []byte { return r.sim.setup.data }

// ChangeSetup gives the room a new map, and [Room.Model] is the model of that from now on. Seats and connections stay. The
// state is the rules' to change, in the same call. Each client fetches the map, unless it has it, and is Syncing
// meanwhile. If the map is too long, or Game.NewModel refuses it, nothing changes.
func (r *Room) ChangeSetup(data []byte) error {
	if err := checkSetup(data); err != nil {
		return err
	}
	model, err := r.sim.game.NewModel(data)
	if err != nil {
		return err
	}
	r.sim.setModel(newSetup(slices.Clone(data)), model)
	r.newMap = true
	r.Log().Info("map changed", "bytes", len(data))
	return nil
}

// forgetOldMap leaves nothing that a shot could be rewound into.
func (r *Room) forgetOldMap() {
	r.newMap = false
	r.sim.game.Schema.Clamp(&r.sim.state)
	r.sim.history.overwrite(&r.sim.state)
	for _, p := range r.seats.players {
		p.viewpoint.sets.clear()
		if p.pair != nil {
			p.pair.viewpoint.sets.clear()
		}
		p.evidence.ruled = r.sim.state.Tick + 1
	}
}

// stream is what a connection's snapshots are of.
type stream struct {
	setup  *setup
	reader schema.Seat
	delay  time.Duration
}

// enter starts a viewer's snapshots afresh. It returns what to tell its client, and whether that lacks the map.
func (v *viewer) enter(s stream) (told protocol.Scene, lacking bool) {
	v.stream, v.replicator = s, replicator{viewpoint: v.viewpoint}
	v.serial++
	had := len(v.cached)
	v.cached = slices.DeleteFunc(v.cached, func(hash uint64) bool { return hash == s.setup.hash })
	lacking = len(v.cached) == had
	v.cached = slices.Insert(v.cached[:min(len(v.cached), protocol.CachedSetups-1)], 0, s.setup.hash)
	return protocol.Scene{Serial: v.serial, Reader: s.reader, Partner: v.viewpoint.partner, Delay: s.delay, Hash: s.setup.hash}, lacking
}

// welcome greets a new viewer with its first stream.
func (r *Room) welcome(v *viewer, s stream, w protocol.Welcome) {
	config := &r.shared.config
	w.Instance = r.shared.instance
	w.Conn = v.conn.Serial()
	w.Room = r.name
	w.Tick = r.sim.state.Tick
	w.SnapshotEvery = int(config.snapshotEvery())
	w.MaxRewind = config.MaxRewind
	w.Scene, w.HasSetup = v.enter(s)
	if w.HasSetup {
		w.Setup = s.setup.packed
	}
	r.courier.write(r.now, v, protocol.TypeWelcome, w.Code)
}
