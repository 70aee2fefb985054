package game

import (
	"fmt"
	"strings"
	"time"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/physics"
)

// Mode is a way to play. Its number is its place among the modes of the table, and is in recordings.
type Mode int32

// modeTraits are the plain facts of a mode, which the shared step and the clients know too.
type modeTraits struct {
	mode   Mode
	name   string        // for flags and files
	title  string        // for players
	usual  time.Duration // length of a round
	teams  bool
	harm   bool // shots wound, so there are pickups, coins, walls to hide behind, and an end to ammunition
	awards []award
	start  func() modeRules // returns the rules of one round
	// move, if the mode has one, is its part of the shared step. It runs once the bodies have moved.
	move func(w *World, step *netcode.Step)
}

// modeRules is all that sets one way to play apart. Embed plainMode, and write whichever methods differ from that.
// A checkpoint keeps the exported fields.
type modeRules interface {
	// declare adds the mode's own kinds of entity and its own events to the game.
	declare(def *definition)
	// fits returns why a map cannot host the mode, or nil.
	fits(l *level.Level) error
	// begin sets the round up, once the map's own things are in place and before anyone has spawned.
	begin(a *arena)
	// spawn returns where a player's next life starts.
	spawn(a *arena, p *player) physics.Vec
	// tick follows the shots of each tick of the round. It reports whether the round is over.
	tick(a *arena, timeIsUp bool) (over bool)
	// killed follows each kill that counts.
	killed(a *arena, killer *player)
	// losesBody comes just before a player's body is taken off the floor, or put elsewhere. killer is nil unless it was killed.
	losesBody(a *arena, p, killer *player)
	// exposes reports whether everyone is shown a player, whatever hides them.
	exposes(a *arena, p *player) bool
}

// plainMode has the defaults of modeRules: any map, the safest spawn, and a round that lasts its time.
type plainMode struct{}

func (plainMode) declare(*definition) {}

func (plainMode) fits(*level.Level) error { return nil }

func (plainMode) begin(*arena) {}

func (plainMode) spawn(a *arena, p *player) physics.Vec {
	return safestSpawn(a, p.seat, a.world.Level.Spawns)
}

func (plainMode) tick(_ *arena, timeIsUp bool) (over bool) { return timeIsUp }

func (plainMode) killed(*arena, *player) {}

func (plainMode) losesBody(_ *arena, _, _ *player) {}

func (plainMode) exposes(*arena, *player) bool { return false }

func (t *modeTraits) enlist() []award {
	if int(t.mode) != len(modes) {
		panic(fmt.Sprintf("game: mode %q has the number %d, and by its place in the table it needs %d", t.name, t.mode, len(modes)))
	}
	modes = append(modes, t)
	for i := range t.awards {
		t.awards[i].mode = t
	}
	return t.awards
}

func (t *modeTraits) declare(def *definition) { t.start().declare(def) }

// Modes returns them all.
func Modes() (all []Mode) {
	for _, t := range modes {
		all = append(all, t.mode)
	}
	return all
}

// traits returns those of the mode, or of the first if there is no such mode.
func (m Mode) traits() *modeTraits {
	if m < 0 || int(m) >= len(modes) {
		return modes[0]
	}
	return modes[m]
}

// String returns its name in flags and files, such as "ffa".
func (m Mode) String() string { return m.traits().name }

// Title returns its name, for players.
func (m Mode) Title() string { return m.traits().title }

// HasTeams reports whether it is played by two teams.
func (m Mode) HasTeams() bool { return m.traits().teams }

// Harms reports whether shots wound in it. If not, there are no pickups, coins or fog, and ammunition never runs out.
func (m Mode) Harms() bool { return m.traits().harm }

// Fits returns why a map cannot host the mode, or nil.
func (m Mode) Fits(l *level.Level) error { return m.traits().start().fits(l) }

// ParseMode reads a name or a title, in any letter case and whatever its blanks and hyphens.
func ParseMode(text string) (Mode, error) {
	letters := strings.NewReplacer(" ", "", "-", "").Replace
	given := letters(strings.TrimSpace(text))
	for _, t := range modes {
		if strings.EqualFold(given, letters(t.name)) || strings.EqualFold(given, letters(t.title)) {
			return t.mode, nil
		}
	}
	return FreeForAll, fmt.Errorf("the mode must be %s, not %q", ModeNames(), text)
}

// ModeNames lists them all for a message, as in "ffa, teams, football or ctf".
func ModeNames() string {
	var names []string
	for _, t := range modes {
		names = append(names, t.name)
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
