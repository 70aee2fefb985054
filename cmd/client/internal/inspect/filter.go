package inspect

import (
	"cmp"
	"strings"

	"github.com/hindsight/hindsight/cmd/client/internal/words"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// result is how a trigger pull ended, in the terms of an argument about it.
type result int

const (
	anyResult result = iota
	hit
	missed
	disputed // a miss that hit on the shooter's screen
	notFired
	ruling // on the ball and a goal line
)

var (
	resultNames = [...]string{"any result", "hits", "misses", "misses seen as hits", "not fired", "was it in?"}
	reasonNames = [...]string{
		netcode.WhyUnknown: "any reason", netcode.WhyHit: "hit", netcode.WhyWide: "wide", netcode.WhyWall: "wall", netcode.WhyBlocked: "blocked",
		netcode.WhyRewindLimit: "rewind limit", netcode.WhyDodged: "dodged", netcode.WhyKnocked: "knocked", netcode.WhyGone: "gone",
		netcode.WhyRefused: "refused", netcode.WhyLaunched: "launched", netcode.WhySpent: "spent", netcode.WhyRuling: "ruling",
		netcode.WhyKicked: "kicked", netcode.WhyPast: "past the ball",
	}
)

func resultOf(shot *replay.Shot) result {
	switch v := shot.Verdict; {
	case v == nil || v.Why() == netcode.WhyLaunched:
		return anyResult
	case v.Why() == netcode.WhyRuling:
		return ruling
	case v.Refusal != "":
		return notFired
	case v.Why() == netcode.WhyHit || v.Why() == netcode.WhyKicked:
		return hit
	case v.SeenHit || v.Target != 0 || shot.SeenHit() != nil:
		return disputed
	}
	return missed
}

// outcome sums a shot up in a word or two.
func outcome(shot *replay.Shot) (string, paint.Colour) {
	v, r := shot.Verdict, resultOf(shot)
	switch {
	case v == nil:
		return "no verdict", paint.Muted
	case r == notFired:
		return v.Refusal, paint.Red
	case r == ruling:
		call, _, _ := strings.Cut(v.Ruling, ":")
		return call, paint.Cyan
	case v.Why() == netcode.WhyLaunched:
		return "grenade thrown", paint.Muted
	case v.Impact:
		return words.Either(r == hit, "blast hit", "blast missed"), words.Either(r == hit, paint.Green, paint.Muted)
	}
	colour := map[result]paint.Colour{hit: paint.Green, disputed: paint.Amber, missed: paint.Muted}[r]
	return words.Either(v.Why() == netcode.WhyUnknown, "miss", reasonNames[v.Why()]), colour
}

// filter picks shots. Its zero value passes all.
type filter struct {
	player int // one more than the index among a recording's players
	seat   schema.Seat
	name   string // of that player, since a seat may have had several holders
	result result
	why    netcode.Why
}

func (f *filter) passes(shot *replay.Shot, own schema.Seat) bool {
	r := resultOf(shot)
	involved := (f.seat == shooterOf(shot, own) || f.seat == victimOf(shot)) && shot.Name(f.seat) == f.name
	return (f.player == 0 || involved) &&
		(f.result == anyResult || f.result == r || f.result == missed && r == disputed) &&
		(f.why == netcode.WhyUnknown || shot.Verdict != nil && shot.Verdict.Why() == f.why)
}

// show cuts the filter's rows off the top of an area, and reports whether it has changed.
func (f *filter) show(ui *widget.UI, area *paint.Rect, players []netcode.Player) bool {
	before := *f
	choose := func(title, value string, chosen, count int) int {
		row := area.CutTop(24).Inset(0, 2)
		ui.TextIn(title, row.CutLeft(56), paint.Plain(12, paint.Muted))
		back, on := ui.Button(row.CutLeft(24), "‹", false), ui.Button(row.CutRight(24), "›", false)
		if ui.Button(row.Inset(3, 0), value, chosen != 0) || on {
			return (chosen + 1) % count
		} else if back {
			return (chosen + count - 1) % count
		}
		return chosen
	}
	if f.player = choose("Player", cmp.Or(f.name, "anyone"), f.player, len(players)+1); f.player == 0 {
		f.seat, f.name = 0, ""
	} else {
		f.seat, f.name = players[f.player-1].Seat, players[f.player-1].Name
	}
	f.result = result(choose("Result", resultNames[f.result], int(f.result), len(resultNames)))
	f.why = netcode.Why(choose("Reason", reasonNames[f.why], int(f.why), len(reasonNames)))
	return *f != before
}
