package inspect

import (
	"cmp"
	"fmt"

	"github.com/hindsight/hindsight/cmd/client/internal/words"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

const detailsHeight = 236

var limitWords = map[netcode.Clamp]string{
	netcode.NotClamped: "nothing", netcode.ClampedHistory: "the server's rewind limit",
	netcode.ClampedLag: "what the link accounts for", netcode.ClampedFuture: "the present",
}

func (v *Inspector) shotDetails(ui *widget.UI, area paint.Rect, shot *replay.Shot) {
	g := v.info.Game
	ui.Paragraph(shot.Explain(g)+".", &area, paint.Strong(14, paint.Pink))
	area.CutTop(6)
	pair := func(name, value string) {
		row := area.CutTop(17)
		row.CutLeft(ui.TextIn(name, row, paint.Plain(12, paint.Muted)) + 8)
		ui.TextIn(value, row, paint.Plain(12, paint.Bright).Aligned(paint.Right))
	}
	switch v := cmp.Or(shot.Verdict, &netcode.Verdict{}); {
	case v.Ruling != "":
		pair("Last touch", shot.Name(v.Shooter))
		pair("Ruling", fmt.Sprintf("number %d, on tick %d", v.ID, v.Tick))
		area.CutTop(6)
		ui.Paragraph("The outline is the ball as the server had it, and the line joins the posts. Only the server's ball counts: each screen shows a prediction of it.", &area, paint.Plain(12, paint.Muted))
		return
	case v.Projectile != 0:
		pair("Thrower", shot.Name(v.Shooter))
		if victim := victimOf(shot); victim != 0 && v.Impact {
			pair("Caught", shot.Name(victim))
			pair("From the blast", fmt.Sprintf("%.2f m of %.1f m", v.Trace.From.Dist(v.Trace.To), game.BlastRadius))
		}
		pair(words.Either(v.Impact, "Blast", "Throw"), fmt.Sprintf("number %d, on tick %d", v.ID, v.Tick))
		area.CutTop(6)
		ui.Paragraph("A grenade is never rewound. It flies in the server's present, and reaches whoever is really there.", &area, paint.Plain(12, paint.Muted))
		return
	}
	pair("Shooter", shot.Name(shooterOf(shot, v.info.Seat)))
	if victim := victimOf(shot); victim != 0 {
		pair("Target", shot.Name(victim))
	}
	verdict := shot.Verdict
	if verdict == nil {
		return
	}
	ms := func(ticks float64) string { return fmt.Sprintf("%.0f ms", 1000*ticks/float64(g.Rate())) }
	if verdict.ID == 0 {
		pair("Trigger pull", fmt.Sprintf("on tick %d", verdict.Tick))
	} else {
		pair("Shot", fmt.Sprintf("number %d, on tick %d", verdict.ID, verdict.Tick))
	}
	pair("Rewind asked for", ms(verdict.Asked()))
	if verdict.Refusal == "" {
		pair("Rewind given", ms(verdict.Rewind()))
		pair("Limited by", limitWords[verdict.Clamp])
	}
	place := func(p netcode.Point) string { return fmt.Sprintf("x %.2f m, y %.2f m", p.X, p.Y) }
	seen, judged := shot.Target()
	if seen != nil {
		pair("Target as seen", place(seen.At))
	} else if v.info.Client && !shot.Own {
		pair("Target as seen", "only in the server's recording")
	}
	if judged != nil {
		pair("As judged", place(judged.At))
		pair("Really, by then", words.Either(judged.Gone, "gone", place(judged.Now)))
	}
}
