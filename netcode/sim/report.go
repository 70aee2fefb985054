package sim

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Report is what a run came to, summed or averaged over its clients.
type Report struct {
	Players        int     `json:"players"`
	PlayersLive    int     `json:"players_live"` // at the end
	Spectators     int     `json:"spectators"`   // who count in nothing below
	SpectatorsLive int     `json:"spectators_live"`
	Seconds        float64 `json:"seconds"`
	RTTMillis      float64 `json:"rtt_ms"`

	Corrections Corrections `json:"corrections"`
	// The same for a contested prop, with the name of its kind if it had any.
	PropCorrections Corrections `json:"prop_corrections"`
	Prop            string      `json:"prop,omitempty"`
	// Desyncs are ticks on which a client's step and the server's gave different results from the same start. Without an
	// audit only a few ticks a second are checked.
	Desyncs          int     `json:"desyncs"`
	InputsMissedPct  float64 `json:"inputs_missed_pct"`  // live ticks on which the server lacked the client's input
	InterpStarvedPct float64 `json:"interp_starved_pct"` // live frames with no newer snapshot to blend toward
	Shots            Shots   `json:"shots"`

	DownKbps          float64   `json:"down_kbps"` // for each client, with IP and UDP headers
	UpKbps            float64   `json:"up_kbps"`
	SnapshotBytesMean float64   `json:"snapshot_bytes_mean"` // payload only
	Bandwidth         Bandwidth `json:"bandwidth"`
	SnapshotRate      float64   `json:"snapshot_rate"` // that reached each client, a second
	// The path from the server, as that had found it at the end.
	BudgetKbps  float64 `json:"budget_kbps"`
	QueueMillis float64 `json:"queue_ms"`
	LinksFull   int     `json:"links_full"`

	Resumes    int64    `json:"resumes"`
	Violations []string `json:"violations"` // empty when all is well
}

// Corrections sums up the corrections of each client's own avatar. A new life counts as a snap, and not toward the sizes.
type Corrections struct {
	Count    int     `json:"count"`
	Over25cm int     `json:"over_25cm"` // how many of them were larger than that
	P50      float64 `json:"p50_m"`
	P99      float64 `json:"p99_m"`
	Snaps    int     `json:"snaps"`
	ByCause  struct {
		Input       int `json:"input"`
		Contact     int `json:"contact"`
		Server      int `json:"server"`
		Unexplained int `json:"unexplained"`
	} `json:"by_cause"`
}

// Shots sums up the verdicts.
type Shots struct {
	Fired     int `json:"fired"`     // trigger pulls that were not refused
	Launched  int `json:"launched"`  // those of them that launched a projectile, and cast no ray
	SeenHits  int `json:"seen_hits"` // hits in the shooter's own view, one for each victim, with both still alive when judged
	Confirmed int `json:"confirmed"` // those that the server also judged a hit
	// The same two, for targets that were drawn wholly on the interpolated timeline.
	SeenHitsInterpolated  int `json:"seen_hits_interpolated"`
	ConfirmedInterpolated int `json:"confirmed_interpolated"`

	// Shots that met the contested prop in the shooter's own view, and those of them that the server counted.
	SeenKicks      int `json:"seen_kicks"`
	KicksConfirmed int `json:"kicks_confirmed"`

	Lapsed int `json:"lapsed"` // seen hits that SeenHits leaves out, because shooter or target was dead by then: see core.Shot
	// Trigger pulls over 2 s old with no verdict, and those of them that an outage accounts for.
	Unanswered         int `json:"unanswered"`
	UnansweredInOutage int `json:"unanswered_in_outage"`

	Why       map[string]int `json:"why"` // verdicts by their reason
	Clamped   int            `json:"clamped"`
	Refused   map[string]int `json:"refused"`       // trigger pulls that fired nothing, by reason
	RewindP50 float64        `json:"rewind_ms_p50"` // of rays
}

// Bandwidth is what all the clients received and sent. Each list adds up to its total.
type Bandwidth struct {
	DownBytes int64   `json:"down_bytes"`
	UpBytes   int64   `json:"up_bytes"`
	Down      []Share `json:"down"`
	Up        []Share `json:"up"`
}

// Share is a line of a [core.Profile].
type Share struct {
	Message string  `json:"message"`
	Kind    string  `json:"kind,omitempty"`
	Field   string  `json:"field,omitempty"`
	Bytes   float64 `json:"bytes"`
}

func (r *Report) kbps(bytes float64) float64 {
	return ratio(8*bytes/1000, r.Seconds*float64(r.Players))
}

// String lays the report out for a terminal.
func (r *Report) String() string {
	var b strings.Builder
	row := func(label, value string) { fmt.Fprintf(&b, "  %-22s %s\n", label, value) }
	part := func(n, of int) string {
		if of == 0 {
			return "none seen"
		}
		return fmt.Sprintf("%d of %d (%.1f%%)", n, of, 100*float64(n)/float64(of))
	}
	corrections := func(k *Corrections) {
		row("corrections", fmt.Sprintf("%d, of which %d snapped", k.Count, k.Snaps))
		row("size", fmt.Sprintf("median %.3f m, 99th percentile %.3f m", k.P50, k.P99))
		row("over 25 cm", strconv.Itoa(k.Over25cm))
		by := &k.ByCause
		row("causes", fmt.Sprintf("input %d, contact %d, server %d, unexplained %d", by.Input, by.Contact, by.Server, by.Unexplained))
	}
	s := &r.Shots
	fmt.Fprintf(&b, "%d of %d players live after %.0f s, round trip %.0f ms, %d resumes\n",
		r.PlayersLive, r.Players, r.Seconds, r.RTTMillis, r.Resumes)
	if r.Spectators > 0 {
		fmt.Fprintf(&b, "%d of %d spectators live\n", r.SpectatorsLive, r.Spectators)
	}

	b.WriteString("\nLink\n")
	row("budget at the end", fmt.Sprintf("%.0f kbit/s", r.BudgetKbps))
	row("queueing delay", fmt.Sprintf("%.0f ms", r.QueueMillis))
	row("snapshots a second", fmt.Sprintf("%.1f", r.SnapshotRate))
	if r.LinksFull > 0 {
		row("the link is full", fmt.Sprintf("for %d of %d players", r.LinksFull, r.Players))
	}

	b.WriteString("\nPrediction\n")
	corrections(&r.Corrections)
	row("desyncs", strconv.Itoa(r.Desyncs))
	row("inputs missed", fmt.Sprintf("%.2f%%", r.InputsMissedPct))
	row("frames starved", fmt.Sprintf("%.2f%%", r.InterpStarvedPct))

	if r.Prop != "" {
		fmt.Fprintf(&b, "\nPrediction of the %s\n", r.Prop)
		corrections(&r.PropCorrections)
	}

	b.WriteString("\nShots\n")
	row("fired", fmt.Sprintf("%d, of which %d projectiles and %d clamped", s.Fired, s.Launched, s.Clamped))
	row("seen hits confirmed", part(s.Confirmed, s.SeenHits))
	row("  drawn interpolated", part(s.ConfirmedInterpolated, s.SeenHitsInterpolated))
	row("  with the lapsed", part(s.Confirmed, s.SeenHits+s.Lapsed))
	row("  lapsed", fmt.Sprintf("%d, which came when the shooter or the target was dead", s.Lapsed))
	if s.SeenKicks > 0 {
		row("seen kicks confirmed", part(s.KicksConfirmed, s.SeenKicks))
	}
	row("without a verdict", fmt.Sprintf("%d, of which %d in an outage", s.Unanswered, s.UnansweredInOutage))
	row("median rewind", fmt.Sprintf("%.0f ms", s.RewindP50))
	row("reasons", listCounts(s.Why))
	row("refused", listCounts(s.Refused))

	fmt.Fprintf(&b, "\nReceived by each client: %.1f kbit/s; a snapshot is %.0f bytes\n", r.DownKbps, r.SnapshotBytesMean)
	r.writeShares(&b, r.Bandwidth.Down, 0, float64(r.Bandwidth.DownBytes))
	fmt.Fprintf(&b, "\nSent by each client: %.1f kbit/s\n", r.UpKbps)
	r.writeShares(&b, r.Bandwidth.Up, 0, float64(r.Bandwidth.UpBytes))

	if len(r.Violations) == 0 {
		b.WriteString("\nNo violations.\n")
	} else {
		fmt.Fprintf(&b, "\nViolations\n  %s\n", strings.Join(r.Violations, "\n  "))
	}
	return b.String()
}

// writeShares writes a tree of messages, kinds and fields, from a depth down, largest first.
func (r *Report) writeShares(b *strings.Builder, shares []Share, depth int, total float64) {
	const small = 0.002 // of the total: fields below this are summed up in one line
	name := func(s Share) string { return [...]string{s.Message, s.Kind, s.Field, ""}[depth] }
	sums := map[string]float64{}
	for _, s := range shares {
		if depth == 2 && s.Field != "" && s.Bytes < small*total {
			sums["the rest"] += s.Bytes
		} else if name(s) != "" {
			sums[name(s)] += s.Bytes
		}
	}
	if len(sums) == 1 && sums["the rest"] != 0 {
		return
	}
	bySize := func(x, y string) int { return cmp.Or(cmp.Compare(sums[y], sums[x]), cmp.Compare(x, y)) }
	for _, n := range slices.SortedFunc(maps.Keys(sums), bySize) {
		fmt.Fprintf(b, "  %-22s %7.2f kbit/s %5.1f%%\n", strings.Repeat("  ", depth)+n, r.kbps(sums[n]), 100*sums[n]/total)
		parts := slices.DeleteFunc(slices.Clone(shares), func(s Share) bool { return name(s) != n })
		r.writeShares(b, parts, depth+1, total)
	}
}

func listCounts(counts map[string]int) string {
	var list []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		list = append(list, fmt.Sprintf("%s %d", name, counts[name]))
	}
	return cmp.Or(strings.Join(list, ", "), "none")
}
