package viewer

import (
	"cmp"
	"fmt"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

const (
	detailsHeight = 236
	noteGap       = 6
)

var (
	verdictStyle = paint.Strong(14, paint.Pink)
	noteStyle    = paint.Plain(12, paint.Muted)
)

var limitWords = map[core.Clamp]string{
	core.ClampedHistory: "the server's limit",
	core.ClampedLag:     "the shooter's ping",
	core.ClampedFuture:  "the present",
}

// details is what is left of the panel that explains a verdict, which is filled from the top.
type details struct {
	ui   *widget.UI
	area paint.Rect
}

func (d *details) pair(name, value string) {
	const height = 17
	if d.area.H < height {
		return
	}
	row := d.area.CutTop(height)
	row.CutLeft(d.ui.TextIn(name, row, paint.Plain(12, paint.Muted)) + 8)
	d.ui.TextIn(paint.Isolate(value), row, paint.Plain(12, paint.Bright).Aligned(paint.Right))
}

// number is the row that identifies a verdict.
func (d *details) number(name string, v *core.Verdict) {
	d.pair(name, fmt.Sprintf("number %d, on tick %d", v.ID, v.Tick))
}

func (d *details) note(text string) {
	d.area.CutTop(noteGap)
	d.ui.Paragraph(text, &d.area, noteStyle)
}

func (d *details) noteIfRoom(text string) {
	if noteGap+float64(len(noteStyle.Wrap(text, d.area.W)))*noteStyle.LineHeight() <= d.area.H {
		d.note(text)
	}
}

func (s shotPanel) showDetails(area paint.Rect, shot *replay.Shot) {
	ui, p := s.ui, s.playback
	words := p.picture.narrator(&p.view, shot)
	sentence := words.Explain(&shot.Shot) + "."
	style := verdictStyle
	for style.Size > 10 && float64(len(style.Wrap(sentence, area.W)))*style.LineHeight() > area.H/2 {
		style.Size--
	}
	ui.Paragraph(sentence, &area, style)
	area.CutTop(6)
	d := &details{ui, area}
	kind := core.VerdictRay // for a shot whose verdict has not come
	if shot.Verdict != nil {
		kind = shot.Verdict.Kind()
	}
	switch kind {
	case core.VerdictRuling:
		d.ruling(shot, p.config.ruling(p.recording.Model, p.shown))
	case core.VerdictLaunch, core.VerdictImpact:
		d.projectile(shot, p.config.projectile(shot.Verdict))
	default:
		d.ray(shot, &p.info, p.config.shot(shot.Verdict))
	}
}

func (d *details) ruling(shot *replay.Shot, words RulingWords) {
	d.pair(words.Player, shot.Name(shot.Verdict.Shooter))
	d.number("Ruling", shot.Verdict)
	d.note(words.Note)
}

func (d *details) projectile(shot *replay.Shot, words ProjectileWords) {
	v := shot.Verdict
	d.pair(words.Shooter, shot.Name(v.Shooter))
	if v.Kind() == core.VerdictLaunch {
		d.number(words.Launch, v)
		d.note(words.Note)
		return
	}
	if victim := victimOf(shot); victim != 0 {
		d.pair(words.Victim, shot.Name(victim))
		if words.Reach > 0 {
			d.pair(words.Distance, core.Length(v.Trace.From.Dist(v.Trace.To))+", of at most "+core.Length(words.Reach))
		}
	}
	d.number(words.Impact, v)
	d.note(words.Note)
}

// targets gives a row to each target of a hit that is no ray, as far as there is room. The sentence above names them all.
func (d *details) targets(shot *replay.Shot, g *core.Game) {
	for seen, judged := range shot.Targets() {
		outcome := "hit only on the shooter's screen"
		if judged != nil {
			outcome = cmp.Or(reasonOf(shot.Verdict.WhyFor(judged)), "missed")
		}
		if judged != nil && judged.Miss > 0 {
			outcome += ", by " + core.Length(judged.Miss)
		}
		d.pair(shot.Narrator(g, 0).Body(cmp.Or(judged, seen)), outcome)
	}
}

// reasonOf returns the word for what became of one target, which is empty if that is not known.
func reasonOf(why core.Why) string {
	if why == core.WhyUnknown {
		return ""
	}
	return reasonNames[why]
}

// ray explains a shot that the server judges in the past. Its verdict may not have come.
func (d *details) ray(shot *replay.Shot, info *replay.Info, words ShotWords) {
	d.pair("Shooter", shot.Name(shooterOf(shot, info.Seat)))
	if words.Weapon != "" {
		d.pair("Weapon", words.Weapon)
	}
	isRay := shot.Form() == core.FormRay
	if !isRay {
		d.pair("Shape", shot.Shape())
	} else if victim := victimOf(shot); victim != 0 {
		d.pair("Target", shot.Name(victim))
	}
	v := shot.Verdict
	if v == nil {
		return
	}
	if v.ID == 0 {
		d.pair("Pressed", fmt.Sprintf("on tick %d", v.Tick))
	} else {
		d.number("Shot", v)
	}
	ms := func(ticks float64) string { return fmt.Sprintf("%.0f ms", 1000*ticks/float64(info.Game.Rate())) }
	d.pair("The shooter's screen was behind by", ms(v.Asked()))
	if v.Refusal == "" {
		d.pair("The server looked back", ms(v.Rewind()))
	}
	if v.Refusal == "" && v.Clamp != core.NotClamped {
		d.pair("No further, because of", limitWords[v.Clamp])
	}

	if isRay {
		d.target(shot)
	} else {
		d.targets(shot, info.Game)
	}
	if words.Note != "" && v.Refusal == "" {
		d.noteIfRoom(words.Note)
	}
}

// target says how the one target of a ray had moved.
func (d *details) target(shot *replay.Shot) {
	seen, judged := shot.Target()
	if judged == nil {
		return
	}
	if seen != nil {
		d.pair("Seen and judged places differ by", core.Length(seen.At.Dist(judged.At)))
	}
	if judged.Gone {
		d.pair("By then the target had", "gone")
	} else {
		d.pair("By then the target had moved", core.Length(judged.Now.Dist(judged.At)))
	}
}
