package viewer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/netcode/core"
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
	ruling // a call by the rules, such as whether a line was crossed
)

var (
	resultNames   = [...]string{"any result", "hits", "misses", "misses that looked like hits", "not fired"}
	resultColours = [...]paint.Colour{hit: paint.Green, missed: paint.Muted, disputed: paint.Amber}
	reasonNames   = [...]string{
		core.WhyUnknown:     "any reason",
		core.WhyHit:         "hit",
		core.WhyWide:        "off target",
		core.WhyShort:       "out of reach",
		core.WhyWall:        "in cover",
		core.WhyBlocked:     "blocked",
		core.WhyRewindLimit: "too much lag",
		core.WhyDodged:      "dodged",
		core.WhyKnocked:     "shooter moved",
		core.WhyGone:        "already gone",
		core.WhyRefused:     "not allowed",
		core.WhyLaunched:    "launched",
		core.WhySpent:       "hit no one",
		core.WhyRuling:      "ruling",
	}
)

func (c *Config) resultName(r result) string {
	if r == ruling {
		return c.Rulings
	}
	return resultNames[r]
}

func (c *Config) reasonName(why core.Why) string {
	switch why {
	case core.WhyPropHit:
		return c.PropHit
	case core.WhyPropMissed:
		return c.PropMissed
	default:
		return reasonNames[why]
	}
}

func resultOf(shot *replay.Shot) result {
	v := shot.Verdict
	switch {
	case v == nil || v.Kind() == core.VerdictLaunch:
		return anyResult
	case v.Kind() == core.VerdictRuling:
		return ruling
	case v.Kind() == core.VerdictRefusal:
		return notFired
	case v.Why() == core.WhyHit || v.Why() == core.WhyPropHit:
		return hit
	case v.SeenHit || v.Target != 0 || shot.SeenHit() != nil:
		return disputed
	}
	return missed
}

// outcome sums a shot up in a word or two.
func (c *Config) outcome(shot *replay.Shot) (string, paint.Colour) {
	v := shot.Verdict
	r := resultOf(shot)
	switch {
	case v == nil:
		return "no answer", paint.Muted
	case r == notFired:
		return "not fired: " + v.Refusal, paint.Red
	case r == ruling:
		call, _, _ := strings.Cut(v.Ruling, ":")
		return call, paint.Cyan
	case v.Kind() == core.VerdictLaunch:
		return c.projectile(v).Launched, paint.Muted
	case v.Kind() == core.VerdictImpact && r == hit:
		return c.projectile(v).Hit, paint.Green
	case v.Kind() == core.VerdictImpact:
		return c.projectile(v).Missed, paint.Muted
	case v.Why() == core.WhyUnknown:
		return "miss", resultColours[r]
	}
	return c.reasonName(v.Why()), resultColours[r]
}

// filter picks shots. Its zero value passes all.
type filter struct {
	player int // one more than the index among a recording's players
	seat   schema.Seat
	name   string // of that player, since a seat may have had several holders
	result result
	why    core.Why
}

func (f *filter) passes(shot *replay.Shot, own schema.Seat) bool {
	involved := (f.seat == shooterOf(shot, own) || slices.Contains(victimsOf(shot), f.seat)) && shot.Name(f.seat) == f.name
	if f.player != 0 && !involved {
		return false
	}
	if f.why != core.WhyUnknown && (shot.Verdict == nil || shot.Verdict.Why() != f.why) {
		return false
	}
	r := resultOf(shot)
	return f.result == anyResult || f.result == r || f.result == missed && r == disputed
}

// show cuts the filter's rows off the top of an area, and reports whether the filter has changed.
func (f *filter) show(ui *widget.UI, area *paint.Rect, players []core.Player, words *Config) bool {
	before := *f
	f.player = filterRow(ui, area, "Player", paint.Isolate(cmp.Or(f.name, "anyone")), f.player, len(players)+1)
	var who core.Player
	if f.player > 0 {
		who = players[f.player-1]
	}
	f.seat, f.name = who.Seat, who.Name
	f.result = result(filterRow(ui, area, "Result", words.resultName(f.result), int(f.result), int(ruling)+1))
	f.why = core.Why(filterRow(ui, area, "Reason", words.reasonName(f.why), int(f.why), int(core.WhyShort)+1))
	return *f != before
}

// filterRow shows the chosen one of count values, and returns the index of the one that is chosen now.
func filterRow(ui *widget.UI, area *paint.Rect, title, value string, chosen, count int) int {
	row := area.CutTop(ui.RowHeight(24)).Inset(0, 2)
	ui.TextIn(title, row.CutLeft(56), paint.Plain(12, paint.Muted))
	back := ui.Button(row.CutLeft(ui.RowHeight(24)), "‹", false)
	forward := ui.Button(row.CutRight(ui.RowHeight(24)), "›", false)
	clicked := ui.Button(row.Inset(3, 0), value, chosen != 0)
	switch {
	case clicked || forward:
		return (chosen + 1) % count
	case back:
		return (chosen + count - 1) % count
	}
	return chosen
}
