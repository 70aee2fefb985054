package match_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

const confirmedFate = "confirmed"

// fates counts the hits that shooters saw, by weapon and by what became of each.
type fates map[*game.Weapon]map[string]int

// add also logs the account of each hit that was lost, and fails if a verdict gainsays a hit that its shooter saw.
func (f fates) add(t *testing.T, players []*arenatest.Player) {
	narrator := core.Narrator{Game: game.New(), Name: func(seat schema.Seat) string { return fmt.Sprint("seat ", seat) }}
	for _, p := range players {
		for _, shot := range p.Shots {
			if !shot.Own || !shot.Verdict.AnswersPull() {
				continue
			}
			weapon := game.WeaponJudged(shot.Verdict)
			for target := range shot.SeenHits() {
				if f[weapon] == nil {
					f[weapon] = map[string]int{}
				}
				if gainsays(shot.Verdict, target) {
					t.Errorf("a hit on seat %d was seen, and is told as %q: %+v", target.Owner, narrator.Explain(&shot), *shot.Verdict)
				}
				fate := fateOf(&shot, target)
				f[weapon][fate]++
				if strings.HasPrefix(fate, "lost") {
					t.Logf("%s, at %s: %s", fate, core.Length(target.At.Dist(shot.Seen.From)), narrator.Explain(&shot))
				}
			}
		}
	}
}

// gainsays reports whether a verdict has it that its shooter's screen showed no hit on a target.
func gainsays(v *netcode.Verdict, target *netcode.Pose) bool {
	if !v.ViewKnown {
		return false
	}
	if v.Trace.Form == core.FormRay {
		return !v.SeenHit || v.Target != target.ID
	}
	judged := v.Trace.Pose(target.ID)
	return judged == nil || !judged.SeenHit
}

// fateOf says what became of a shot's hit on one of the targets that its shooter saw it strike.
func fateOf(shot *netcode.Shot, target *netcode.Pose) string {
	v := shot.Verdict
	switch {
	case shot.Lapsed && v.Refusal != "":
		return "lapsed, refused as " + v.Refusal
	case shot.Lapsed || target.Gone:
		return "lapsed, the target was dead"
	case v.Trace.Strikes(target.ID):
		return confirmedFate
	case v.Refusal != "":
		return "lost, refused as " + v.Refusal
	}
	why := v.Why()
	if judged := v.Trace.Pose(target.ID); judged != nil {
		why = v.WhyFor(judged)
	}
	return "lost, " + cmp.Or(why.String(), "for no known reason")
}

// confirmed returns the percentage of a weapon's seen hits that were, without the lapsed.
func (f fates) confirmed(weapon *game.Weapon) float64 {
	all := 0
	for fate, hits := range f[weapon] {
		if !strings.HasPrefix(fate, "lapsed") {
			all += hits
		}
	}
	return arenatest.Percent(f[weapon][confirmedFate], all)
}

func (f fates) log(t *testing.T) {
	for _, weapon := range slices.Concat(game.Weapons(), game.PickupWeapons()) {
		for _, fate := range slices.Sorted(maps.Keys(f[weapon])) {
			t.Logf("seen hits of the %v: %d %s", weapon, f[weapon][fate], fate)
		}
	}
}
