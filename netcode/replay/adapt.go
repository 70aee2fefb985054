package replay

import (
	"cmp"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/migrate"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Adapt makes the recording play in the schema of another version of its game. [Open] and [Read] do that by themselves for a
// game that the program declares with package typed, so only a game with a schema of its own making needs to call it.
//
// Kinds, fields, controls, events and their fields are matched by name, and ids follow their kinds. Values keep their worth
// when a scale has changed, and are held to the new range. What the recording lacks reads zero. What the schema lacks is left
// out, and [Info.Notice] names it. Call Adapt before any other method.
func (r *Recording) Adapt(to *schema.Schema) {
	present := cmp.Or(migrate.Current(r.storedGame()), r.storedGame())
	r.adapt(&core.Game{Name: present.Name, Schema: to})
}

// AsRecorded returns a [Recording.Clone] that plays in the file's own schema, whatever games the program declares.
func (r *Recording) AsRecorded() *Recording {
	clone := r.Clone()
	clone.header = *r.storedHeader()
	clone.stored = nil
	clone.migration = nil
	return clone
}

// IsOf reports whether the recording is of a game, in any version: whether their names agree up to the first slash.
func (m Meta) IsOf(game *core.Game) bool {
	return game != nil && m.Game != nil && migrate.Title(m.Game.Name) == migrate.Title(game.Name)
}

// adaptToProgram makes the recording play in the program's own version of its game, if there is one.
func (r *Recording) adaptToProgram() {
	if present := migrate.Current(r.Game); present != nil {
		r.adapt(present)
	}
}

func (r *Recording) adapt(present *core.Game) {
	r.stored = new(*r.storedHeader())
	adapted := *r.stored.Game
	adapted.Schema = present.Schema
	adapted.KickWord = present.KickWord
	r.Game = &adapted
	r.Geometry = r.stored.Geometry
	r.migration = nil
	if !migrate.Same(r.stored.Game.Schema, present.Schema) {
		r.migration = migrate.New(r.stored.Game, present)
		r.Geometry = r.migration.Geometry(r.stored.Geometry)
	}
}

// storedHeader returns the header as the file has it.
func (r *Recording) storedHeader() *header { return cmp.Or(r.stored, &r.header) }

// storedGame returns the game in whose schema, and by whose forecasts, the chunks are written.
func (r *Recording) storedGame() *core.Game { return r.storedHeader().Game }

// lossNotice says what the present game cannot read of the recording, or is empty.
func (r *Recording) lossNotice() string {
	if r.migration == nil || r.migration.Losses() == "" {
		return ""
	}
	return "The game has changed since this was recorded: " + r.migration.Losses() + "."
}
