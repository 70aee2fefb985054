package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/words"
	"github.com/hindsight/hindsight/netcode/schema"
)

// levels follows what the snapshots are of. A level is one map, as one seat or a spectator is shown it.
// A new level takes over with its first snapshot, so the model and the picture always belong together.
type levels struct {
	current level
	next    *level        // nil unless one has been announced
	cache   []cachedSetup // the last used first
}

type level struct {
	protocol.Scene
	setup []byte
	model core.Model // nil until the setup has come
	// continues says that it is the last level again, on a new connection or with another partner.
	continues bool
	// since is the tick of its first snapshot, if it continues. An earlier one may be coded for other seats.
	since schema.Tick
}

type cachedSetup struct {
	hash uint64
	data []byte
}

// errBadLevel is a server's fault, where any other error of a level is the model's.
var errBadLevel = errors.New("the setup is not the one that was announced")

// hashes returns those that the server may count on.
func (s *levels) hashes() (list []uint64) {
	for _, c := range s.cache[:min(len(s.cache), protocol.CachedSetups)] {
		list = append(list, c.hash)
	}
	return list
}

// announce takes the next level, and builds its model if the setup is at hand.
func (s *levels) announce(g *core.Game, told protocol.Scene) error {
	s.next = &level{Scene: told}
	if i := slices.IndexFunc(s.cache, func(c cachedSetup) bool { return c.hash == told.Hash }); i >= 0 {
		return s.build(g, s.cache[i].data)
	}
	return nil
}

// supply takes the setup of the next level, as it was sent.
func (s *levels) supply(g *core.Game, packed []byte) error {
	data, ok := protocol.UnpackSetup(packed)
	switch {
	case !ok || s.next == nil || protocol.SetupHash(data) != s.next.Hash:
		return errBadLevel
	case s.next.model != nil:
		return nil
	}
	return s.build(g, data)
}

func (s *levels) build(g *core.Game, data []byte) (err error) {
	const spare = 4 // for levels that come while a join, with its list, is on its way
	next := s.next
	s.cache = slices.DeleteFunc(s.cache, func(c cachedSetup) bool { return c.hash == next.Hash })
	kept := min(len(s.cache), protocol.CachedSetups+spare)
	s.cache = slices.Insert(s.cache[:kept], 0, cachedSetup{next.Hash, data})
	next.setup = data
	next.model = s.current.model
	if next.model == nil || next.Hash != s.current.Hash {
		next.model, err = g.NewModel(data)
	}
	return err
}

// begins reports whether a snapshot is the first of the next level.
func (s *levels) begins(h *protocol.Snapshot) bool {
	return h.Baseline == 0 && s.next != nil && s.next.model != nil && h.Scene == s.next.Serial
}

// shown returns the level on show or, before the first snapshot, the one that is about to be.
func (s *levels) shown() *level {
	if s.current.model == nil && s.next != nil {
		return s.next
	}
	return &s.current
}

// receiveScene takes word of the next level. The picture goes on through a partner's coming or going.
func (c *Client) receiveScene(told *protocol.Scene) {
	current := &c.levels.current
	last := cmp.Or(c.levels.next, current)
	unbroken := current.model != nil && (last == current || last.continues)
	continues := unbroken && told.Hash == current.Hash && told.Partner != last.Partner
	c.noteLevel(c.levels.announce(c.game, *told))
	c.levels.next.continues = continues
	if continues {
		c.snapshots.reconnect(c.snapshots.near, c.snapshots.nearAt)
	}
}

// noteLevel ends the session if a level cannot be had, and else waits for its first snapshot.
func (c *Client) noteLevel(err error) {
	s := c.session
	switch {
	case errors.Is(err, errBadLevel):
		s.end(c.now, core.ErrMalformed, nil)
	case err != nil:
		s.end(c.now, core.ErrBadSetup, fmt.Errorf("%w: %s", core.ErrBadSetup, words.Printable(err.Error(), 300)))
	case s.status.Phase == core.Live && c.levels.next.Hash != c.levels.current.Hash:
		s.setPhase(core.Syncing)
	}
	c.session.join.Setups = c.levels.hashes()
}

// enterLevel makes the next level the present one, from a tick. Unless it goes on from the last, the picture starts afresh.
func (c *Client) enterLevel(tick schema.Tick) {
	s := *c.levels.next
	if s.continues {
		s.since = tick
	}
	c.levels.current = s
	c.levels.next = nil
	if status := &c.session.status; status.Spectator {
		status.Watching = s.Reader
		status.Delay = s.Delay
	}
	if s.continues {
		return
	}
	if c.predictor != nil {
		c.predictor.stop()
		c.passOnPredictions()
	}
	fresh := newPredictor(c.game, s.model, c.session.status.Seat, c.config.window())
	fresh.setPartner(c.session.status.Partner)
	c.predictor = fresh.following(c.predictor)
	c.checker = stepChecker{schema: c.game.Schema, stepper: core.NewStepper(c.game, s.model)}
	c.snapshots.forget()
	c.presenter.flights = flights{}
	c.presenter.fader = fader{}
}
