package overlay

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

const (
	trafficSpan = time.Second
	trafficRows = 20
)

type usage struct {
	name string
	rate float64 // bytes a second
}

// rates sums the growth of a profile's shares under the name that group gives each, largest first. A share whose
// name is empty is left out.
func rates(before, after []core.Share, seconds float64, group func(core.Share) string) (list []usage, total float64) {
	for i, s := range after[:min(len(after), len(before))] {
		rate := (s.Bytes - before[i].Bytes) / seconds
		if rate < 0.5 {
			continue
		}
		name := group(s)
		if name == "" {
			continue
		}
		total += rate
		if len(list) > 0 && list[len(list)-1].name == name {
			list[len(list)-1].rate += rate // a group's shares stand together
		} else {
			list = append(list, usage{name, rate})
		}
	}
	slices.SortStableFunc(list, func(a, b usage) int { return cmp.Compare(b.rate, a.rate) })
	return list, total
}

func (o *Overlay) trafficPanel(ui *widget.UI, r *paint.Rect, h, live History) {
	r.CutTop(4)
	ui.Choice(r.CutTop(controlHeight), &o.grouping, "by message", "by kind", "by field")
	now := h.Last()
	then := h.Until(now.ProfileAt - trafficSpan).Last()
	if then.Profile == nil || then.ProfileAt >= now.ProfileAt {
		heading(ui, r, "No traffic has been measured")
		return
	}
	group := func(s core.Share) string { return groupOf(s, o.grouping) }
	table := func(title string, before, after []core.Share) {
		list, total := rates(before, after, (now.ProfileAt - then.ProfileAt).Seconds(), group)
		heading(ui, r, fmt.Sprintf("%s: %.0f bytes/s, %.1f kbit/s", title, total, total*8/1000))
		usageRows(ui, r, list, total)
	}
	if o.grouping == byMessage {
		o.budgetPlots(ui, r, live)
		table("Received", then.Profile.Down, now.Profile.Down)
		table("Sent", then.Profile.Up, now.Profile.Up)
	} else {
		table("Snapshots", then.Profile.Down, now.Profile.Down)
	}
	r.CutTop(6)
	ui.Paragraph(trafficNotes[o.grouping], r, tinyText)
}

// usageRows draws a bar for each usage. Those that do not fit are summed in the last row.
func usageRows(ui *widget.UI, r *paint.Rect, list []usage, total float64) {
	if len(list) > trafficRows {
		rest := usage{name: "all the rest"}
		for _, u := range list[trafficRows-1:] {
			rest.rate += u.rate
		}
		list = append(list[:trafficRows-1], rest)
	}
	for _, u := range list {
		row := r.CutTop(22).Inset(0, 1)
		bar := row
		bar.W *= min(u.rate/list[0].rate, 1)
		ui.Fill(bar, 3, paint.Cyan.Fade(0.18))
		row = row.Inset(5, 0)
		ui.TextIn(fmt.Sprintf("%.0f%%", 100*u.rate/total), row.CutRight(36), noteText.Aligned(paint.Right))
		ui.TextIn(fmt.Sprintf("%.0f B/s", u.rate), row.CutRight(66), smallText.Aligned(paint.Right))
		ui.TextIn(u.name, row, smallText)
	}
}

// The ways to group the traffic, in the order of the panel's buttons.
const (
	byMessage = iota
	byKind
	byField
)

var trafficNotes = [...]string{
	byMessage: `"seal and acks" is each packet's own header, acknowledgement and proof against tampering. ` +
		`"KCP overhead" is the reliable channel's headers and resends.`,
	byKind:  `"header" is what precedes the entities: ticks, timing, and the server's clues to the causes of corrections.`,
	byField: `"presence" is ids, and the bits that say which entities changed. "header" is what precedes the entities.`,
}

// groupOf names the row that a share belongs to, under a grouping.
func groupOf(s core.Share, grouping int) string {
	switch {
	case grouping == byMessage:
		return s.Message
	case grouping == byField && s.Field != "":
		return s.Kind + "." + s.Field
	}
	return s.Kind
}
