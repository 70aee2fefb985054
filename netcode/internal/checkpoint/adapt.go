package checkpoint

import (
	"errors"
	"fmt"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/message"
	"github.com/hindsight/hindsight/netcode/internal/migrate"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Adapted is a checkpoint, with its state and its announcements as the present version of its game has them. The Room
// stays as it was stored.
type Adapted struct {
	*Room
	State         schema.State
	Announcements map[schema.Seat][]message.Event
	Migration     *migrate.Migration
	WrittenBy     string // the name that the game had
}

// Adapt reads the checkpoint by name, in a game that may have changed since. An error says what cannot be read.
func (r *Room) Adapt(game *core.Game) (*Adapted, error) {
	stored, err := r.storedGame(game)
	switch {
	case err != nil:
		return nil, err
	case migrate.Title(stored.Name) != migrate.Title(game.Name):
		return nil, fmt.Errorf("it is of the game %q, and this is %q", stored.Name, game.Name)
	case stored.Rate() != game.Rate():
		return nil, fmt.Errorf("it counts %d ticks a second, and the game now has %d", stored.Rate(), game.Rate())
	}
	a := &Adapted{Room: r, State: r.state(), Migration: migrate.New(stored, game), WrittenBy: stored.Name}
	if err := stored.Schema.Check(&a.State); err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	if err := a.Migration.State(&a.State); err != nil {
		return nil, err
	}
	if err := game.Schema.Check(&a.State); err != nil {
		return nil, fmt.Errorf("its state does not suit the game as it is now: %w", err)
	}
	a.Announcements = map[schema.Seat][]message.Event{}
	unchanged := migrate.Same(stored.Schema, r.storedPart(game.Schema))
	for _, p := range r.People {
		for _, old := range p.Announcements {
			e := r.event(&old, p.Seat)
			if unchanged || a.Migration.Event(&e) {
				a.Announcements[p.Seat] = append(a.Announcements[p.Seat], message.Event{Event: e, Key: old.Key, Announced: true})
			}
		}
	}
	return a, nil
}

// storedPart returns a schema without what the checkpoint's layout does not hold.
func (r *Room) storedPart(s *schema.Schema) *schema.Schema {
	if r.Layout == nil {
		return s
	}
	return &schema.Schema{Kinds: s.Kinds, Events: s.Events}
}

// event returns an announcement to a seat as it was stored.
func (r *Room) event(a *Announcement, to schema.Seat) core.Event {
	e := core.Event{Tick: a.Tick, Kind: a.Kind, Seat: a.Seat, Among: schema.GroupOf(to), OffRecord: a.OffRecord, Data: string(a.Data)}
	if r.Layout == nil {
		e.Data = migrate.Fold(a.Args, a.Text, e.Data)
	}
	return e
}

// storedGame returns the game that wrote the checkpoint. Format 1 has only its fingerprint, which must be that of the
// present game's legacy layout, or of the present game itself.
func (r *Room) storedGame(present *core.Game) (*core.Game, error) {
	legacy := present.Schema.Legacy
	switch {
	case r.Layout != nil:
		return described(r.Layout)
	case legacy != nil && r.Game == legacy.Fingerprint:
		return &core.Game{Name: present.Name, TickRate: legacy.TickRate, Schema: migrate.Bare(legacy.Schema)}, nil
	case r.Game == present.Fingerprint():
		return &core.Game{Name: present.Name, TickRate: present.TickRate, Schema: migrate.Bare(present.Schema)}, nil
	}
	return nil, errors.New("it is of another version of the game, and in format 1, which does not say how that was laid out")
}
