package fairplay

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode/schema"
)

// unluckyHost runs the soak's server. It gives orders, and its server crashes: at any time, and above all around the
// moments at which something is decided. The next server may have other flags.
type unluckyHost struct {
	t       *testing.T
	a       *arena
	books   *ledger
	dice    *rand.Rand
	evening bool // it plays the built-in maps, and may change them
	lasts   time.Duration

	crashAt         time.Time
	round           game.Round // as it last saw it
	crashes, orders int
}

// maxCrashes stays under the number at which a server gives a room up.
const maxCrashes = 6

func newUnluckyHost(t *testing.T, a *arena, books *ledger, dice *rand.Rand, evening bool) *unluckyHost {
	h := &unluckyHost{t: t, a: a, books: books, dice: dice, evening: evening, lasts: soakTrouble}
	if evening {
		h.lasts = soakEvening
	}
	h.crashAt = time.Now().Add(between(dice, 2*time.Second, 2*h.lasts))
	a.SetDisk([]time.Duration{0, 5 * ms, 30 * ms, 90 * ms}[dice.IntN(4)], nil)
	return h
}

// act does what the dice say at this moment.
func (h *unluckyHost) act(victims []*victim) {
	round, before := h.books.last, h.round
	if round.Number == 0 {
		return // nobody has joined yet
	}
	h.round = round
	decided := round.Over != before.Over || round.Phase != before.Phase
	nearly := round.Seconds == 1 && before.Seconds == 2
	switch {
	case before.Number == 0:
	case decided && h.dice.IntN(3) == 0:
		h.crashWithin(0, 300*ms)
	case nearly && h.dice.IntN(4) == 0:
		h.crashWithin(900*ms, 1050*ms)
	case h.dice.IntN(2000) == 0:
		h.order()
	}
	if !time.Now().Before(h.crashAt) && h.crashes < maxCrashes {
		h.crash(victims)
		h.crashAt = time.Now().Add(between(h.dice, 50*ms, 2*h.lasts))
	}
}

func (h *unluckyHost) crashWithin(soonest, latest time.Duration) {
	h.crashAt = time.Now().Add(between(h.dice, soonest, latest))
}

func (h *unluckyHost) order() {
	h.orders++
	next := h.a.Rules.Round().Number + 1
	switch kind := h.dice.IntN(5); {
	case kind == 0:
		h.books.bots = new(h.dice.IntN(7))
		h.a.Order(fmt.Sprint("bots ", *h.books.bots))
	case kind == 1:
		h.a.Order("say " + fmt.Sprint(h.dice.Uint32()))
	case kind == 2 || !h.evening:
		h.a.Order("restart")
		h.books.orderedAt = next
	default:
		mode := game.Modes()[h.dice.IntN(len(game.Modes()))]
		h.a.Order("mode " + mode.String())
		h.books.mode, h.books.orderedAt = &mode, next
	}
	if h.dice.IntN(2) == 0 {
		h.crashWithin(0, 30*ms)
	}
}

func checkpointFiles(a *arena) []string {
	paths, _ := filepath.Glob(filepath.Join(a.Config().Checkpoints, "*", "*.checkpoint"))
	return paths
}

// crash kills the server, perhaps in the middle of a write, and starts another.
func (h *unluckyHost) crash(victims []*victim) {
	a := h.a
	h.crashes++
	a.Crash()
	for _, path := range checkpointFiles(a) {
		whole, _ := os.ReadFile(path)
		if err := os.WriteFile(path+".new", whole[:h.dice.IntN(len(whole))], 0o600); err != nil {
			h.t.Fatal(err)
		}
	}
	a.Run(between(h.dice, ms, 3*time.Second))
	h.books.crashed(victims)
	a.Revive(h.changeFlags)
	h.books.last = a.Rules.Round()
	a.Run(200 * ms)
	for _, v := range victims { // a shot that the server had taken is lost with it
		v.lostUntil = a.Room.State().Tick
		maps.DeleteFunc(v.judged, func(_ schema.Tick, judged bool) bool { return !judged })
	}
}

func (h *unluckyHost) changeFlags(o *match.Options) {
	if h.dice.IntN(2) == 0 {
		return
	}
	o.Fog = h.dice.IntN(2) == 0
	o.Bots = h.dice.IntN(7)
	o.Round = between(h.dice, game.MinRound, 12*time.Second)
	h.a.Flags.SpectatorDelay = time.Duration(h.dice.IntN(3)) * time.Second
	if h.evening {
		modes := game.Modes()
		h.dice.Shuffle(len(modes), func(i, j int) { modes[i], modes[j] = modes[j], modes[i] })
		o.Rotation = arenatest.Stages(h.t, modes[:1+h.dice.IntN(len(modes))]...)
	}
}
