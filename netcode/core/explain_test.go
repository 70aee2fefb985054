package core_test

import (
	"strings"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

const (
	fighter = iota
	crate
)

const ada, bo schema.Seat = 1, 2

func narratorFor(reader schema.Seat) core.Narrator {
	kinds := []schema.Kind{fighter: {Name: "fighter", Role: schema.Avatar}, crate: {Name: "crate", Role: schema.Prop}}
	return core.Narrator{
		Game:   &core.Game{Schema: &schema.Schema{Kinds: kinds, Refusals: map[string]string{"recovering": "the last swing was not over"}}},
		Reader: reader,
		Name:   func(seat schema.Seat) string { return []string{ada: "Ada", bo: "Bo"}[seat] },
	}
}

func boAt(x, y float64) core.Pose {
	return core.Pose{ID: 2, Kind: fighter, Owner: bo, Avatar: true, At: core.Point{X: x, Y: y}, Now: core.Point{X: x, Y: y}}
}

// shotOf is a shot by Ada, whose screen was 200 ms behind.
func shotOf(t core.Trace) *core.Shot {
	return &core.Shot{Verdict: &core.Verdict{ID: 1, Shooter: ada, Tick: 101, Claimed: 88, Judged: 88, Trace: t, ViewKnown: true}}
}

func wantSentence(t *testing.T, n core.Narrator, shot *core.Shot, want string) {
	t.Helper()
	if got := n.Explain(shot); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAVictimHearsOfTheLinkOnlyIfItDecidedTheShot(t *testing.T) {
	shot := shotOf(core.Trace{To: core.Point{X: 9.5}, Hit: 2, Nearest: 2, Poses: []core.Pose{boAt(10, 0)}})
	shot.Verdict.SeenHit = true
	shot.Verdict.Target = 2
	victim := &shot.Verdict.Trace.Poses[0]
	victim.Now = core.Point{X: 11.5, Y: 0.4} // far along the ray, and still in its path
	wantSentence(t, narratorFor(bo), shot, "Ada's shot hit you from 9.5 m away")
	victim.Now = core.Point{X: 10, Y: 0.6}
	wantSentence(t, narratorFor(bo), shot,
		"Ada's shot hit you, as it did on Ada's screen, which was 200 ms behind. By then you had moved 60 cm, out of its path")
	another := *shot.Verdict
	another.Target = 3 // whom it hit on Ada's screen
	wantSentence(t, narratorFor(bo), &core.Shot{Verdict: &another},
		"Ada's shot hit you, judged 200 ms in the past. By then you had moved 60 cm, out of its path")
	traded := *shot.Verdict
	traded.Upset = core.WhyRefused
	wantSentence(t, narratorFor(bo), &core.Shot{Verdict: &traded},
		"Ada's shot hit you in a trade: Ada had just been killed, and fired before the news could arrive")
	shot.Verdict.ViewKnown = false // as in an old recording
	wantSentence(t, narratorFor(0), shot, "Ada's shot hit Bo, judged 200 ms in the past. By then Bo had moved 60 cm, out of its path")
}

func TestAMissNamesAPlayerIfAndOnlyIfThatIsItsTarget(t *testing.T) {
	end := core.Point{X: 10}
	box := core.Pose{ID: 9, Kind: crate, At: core.Point{X: 10.5}}
	for want, trace := range map[string]core.Trace{
		"Your shot hit nothing":                {To: end},
		"Your shot hit a wall":                 {To: end, Walled: true},
		"Your shot hit a crate":                {To: end, Hit: 9, Nearest: 2, Miss: 2.5, Poses: []core.Pose{box, boAt(5, 3)}},
		"Your shot went the other way from Bo": {To: end, Nearest: 2, Miss: 1.5, Poses: []core.Pose{boAt(-2, 0)}},
		"Your shot missed Bo by 30 cm. It missed on your screen too": {
			To: end, Hit: 9, Nearest: 2, Miss: 0.3, Poses: []core.Pose{box, boAt(5, 0.8)},
		},
		"Your swing hit nothing": {To: end, Form: core.FormArc},
	} {
		shot := shotOf(trace)
		shot.Seen = core.Trace{To: end, Nearest: 2, Miss: 3.9, Poses: []core.Pose{boAt(5, 4.4)}}
		wantSentence(t, narratorFor(ada), shot, want)
		seen, judged := shot.Target()
		isBo := seen != nil && seen.Owner == bo || judged != nil && judged.Owner == bo
		if isBo != strings.Contains(want, "Bo") {
			t.Errorf("beside %q the target is %+v as seen, and %+v as judged", want, seen, judged)
		}
	}
}

func TestASeenHitThatTheServerCannotRebuildIsSaidToBeUnconfirmed(t *testing.T) {
	const doubt = ". The server could not confirm what your screen showed"
	end := core.Point{X: 10}
	struck := boAt(5, 0.4)
	struck.Hits = 1
	spared := boAt(5, 0.8)
	spared.Spared = core.WhyWide
	spared.Miss = 0.3
	for form, noun := range map[core.Form]string{core.FormRay: "shot", core.FormArc: "swing", core.FormSpread: "spread"} {
		shot := shotOf(core.Trace{Form: form, To: end, Nearest: 2, Miss: 0.3, Poses: []core.Pose{spared}})
		shot.Verdict.ViewKnown = false
		shot.Seen = core.Trace{Form: form, To: end, Hit: 2, Nearest: 2, Poses: []core.Pose{struck}}
		wantSentence(t, narratorFor(ada), shot, "Your "+noun+" missed Bo by 30 cm"+doubt)
		shot.Verdict.Trace = shot.Seen
		if got := narratorFor(ada).Explain(shot); strings.Contains(got, "screen") {
			t.Errorf("a hit that counted is told as %q", got)
		}
	}
}

func TestBodiesOfOneKindAreCounted(t *testing.T) {
	poses := []core.Pose{boAt(1, 0), {ID: 8, Kind: crate}, {ID: 9, Kind: crate}}
	for i := range poses {
		poses[i].Hits = 1
		poses[i].SeenHit = true
	}
	shot := shotOf(core.Trace{Form: core.FormArc, To: core.Point{X: 2}, Hit: 2, Poses: poses})
	wantSentence(t, narratorFor(ada), shot, "Your swing hit Bo and 2 crates")
}

func TestACulpritIsAPlayerOrTheirBelongingOrAThing(t *testing.T) {
	for want, culprit := range map[string]core.Culprit{
		"Bo":         {Kind: "fighter", Owner: bo},
		"Bo's crate": {Kind: "crate", Owner: bo},
		"your crate": {Kind: "crate", Owner: ada},
		"a crate":    {Kind: "crate"},
		"":           {Kind: "a kind that the game no longer has"},
	} {
		if got := narratorFor(ada).Culprit(culprit); got != want {
			t.Errorf("%+v: got %q, want %q", culprit, got, want)
		}
	}
}

func TestAOneWayPlankIsNoWall(t *testing.T) {
	corners := []core.Point{{X: -2, Y: -0.1}, {X: 2, Y: -0.1}, {X: 2, Y: 0.1}, {X: -2, Y: 0.1}}
	n := narratorFor(ada)
	n.World = &core.Geometry{Walls: []core.Wall{
		{Shape: core.Shape{Corners: corners, OneWay: true}, At: core.Point{Y: -0.6}},
		{Shape: core.Shape{Corners: corners}, At: core.Point{Y: 0.6}},
	}}
	for y, cover := range map[float64]string{-1.2: "a platform", 1.2: "a wall"} {
		target := boAt(1, y)
		target.Spared = core.WhyWall
		shot := shotOf(core.Trace{Form: core.FormArc, To: core.Point{X: 2}, Width: 2.7, Poses: []core.Pose{target}})
		wantSentence(t, n, shot, "Your swing would have reached Bo, but "+cover+" was in the way")
	}
}

func TestARefusalSaysWhoTriedWhat(t *testing.T) {
	for reason, want := range map[string]string{
		core.RefusedDead: "Ada tried to swing, but was already dead",
		"recovering":     "Ada tried to swing, but the last swing was not over",
		"cooldown":       "Ada tried to swing, but the game refused: cooldown",
		"out of mana":    "Ada tried to swing, but the game refused: out of mana",
	} {
		shot := shotOf(core.Trace{})
		shot.Seen = core.Trace{Form: core.FormArc, To: core.Point{X: 2}}
		shot.Verdict.Refusal = reason
		wantSentence(t, narratorFor(bo), shot, want)
	}
}
