package sim

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Tally gathers the corrections and shots of many clients into a Report. The zero value is ready to use, and safe
// for concurrent use.
type Tally struct {
	mu         sync.Mutex
	schema     *schema.Schema
	own, props correctionTally
	shots      Shots
	rewinds    histogram // milliseconds
}

// Watch adds the tally to a client's config, whose Game must be set. It takes the Corrected, PropCorrected and Judged hooks.
func (t *Tally) Watch(config *netcode.ClientConfig) {
	game := config.Game
	if game != nil {
		t.mu.Lock()
		t.schema = game.Schema
		t.mu.Unlock()
	}
	config.Hooks.Corrected = func(c netcode.Correction) { t.corrected(&t.own, c) }
	config.Hooks.PropCorrected = func(c netcode.Correction) { t.corrected(&t.props, c) }
	config.Hooks.Judged = func(s netcode.Shot) { t.judged(game, &s) }
}

type correctionTally struct {
	Corrections
	sizes histogram // millimetres
}

func (k *correctionTally) sum() Corrections {
	sum := k.Corrections
	sum.P50, sum.P99 = k.sizes.quantile(0.5)/1000, k.sizes.quantile(0.99)/1000
	return sum
}

func (t *Tally) corrected(k *correctionTally, c netcode.Correction) {
	t.mu.Lock()
	defer t.mu.Unlock()
	k.Count++
	k.sizes.add(1000 * c.Size())
	if c.Snapped {
		k.Snaps++
	}
	switch c.Cause {
	case netcode.CauseInput:
		k.ByCause.Input++
	case netcode.CauseContact:
		k.ByCause.Contact++
	case netcode.CauseServer:
		k.ByCause.Server++
	default:
		k.ByCause.Unexplained++
	}
}

func (t *Tally) judged(game *netcode.Game, shot *netcode.Shot) {
	if !shot.Own {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	s, v := &t.shots, shot.Verdict
	if s.Why == nil {
		s.Refused, s.Why = map[string]int{}, map[string]int{}
	}
	s.Why[cmp.Or(v.Why().String(), "unknown")]++
	switch v.Kind() {
	case netcode.VerdictImpact, netcode.VerdictRuling:
		return
	case netcode.VerdictRefusal:
		s.Refused[v.Refusal]++
	case netcode.VerdictLaunch:
		s.Fired++
		s.Launched++
	case netcode.VerdictRay:
		s.Fired++
		t.rewinds.add(1000 * game.Duration(v.Rewind()).Seconds())
		s.Clamped += count(v.Clamp != netcode.NotClamped)
	}
	if target := shot.SeenHit(); target != nil && shot.Lapsed {
		s.Lapsed++
	} else if target != nil {
		confirmed, interpolated := v.Trace.Hit == target.ID, target.Weight == 0
		s.SeenHits++
		s.Confirmed += count(confirmed)
		s.SeenHitsInterpolated += count(interpolated)
		s.ConfirmedInterpolated += count(confirmed && interpolated)
	}
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Report sums up clients that have played for a time. An unexplained correction or a desync is a violation, and so is a trigger
// pull that has gone without a verdict outside an outage.
func (t *Tally) Report(clients []*netcode.Client, played time.Duration) *Report {
	spectators := slices.DeleteFunc(slices.Clone(clients), func(c *netcode.Client) bool { return !c.Status().Spectator })
	clients = slices.DeleteFunc(slices.Clone(clients), func(c *netcode.Client) bool { return c.Status().Spectator })
	r := &Report{Players: len(clients), Spectators: len(spectators), Seconds: played.Seconds(), Violations: []string{}}
	for _, c := range spectators {
		r.SpectatorsLive += count(c.Status().Phase == netcode.Live)
	}
	var sum netcode.Stats
	var down, up []netcode.Share
	for _, c := range clients {
		s, p := c.Stats(), c.Profile()
		r.PlayersLive += count(c.Status().Phase == netcode.Live)
		sum.Inputs, sum.InputsMissed = sum.Inputs+s.Inputs, sum.InputsMissed+s.InputsMissed
		sum.Frames, sum.FramesStarved = sum.Frames+s.Frames, sum.FramesStarved+s.FramesStarved
		sum.Snapshots, sum.SnapshotBytes = sum.Snapshots+s.Snapshots, sum.SnapshotBytes+s.SnapshotBytes
		sum.RTT, sum.Queue, sum.Budget = sum.RTT+s.RTT, sum.Queue+s.Queue, sum.Budget+s.Budget
		sum.Unanswered, sum.UnansweredInOutage = sum.Unanswered+s.Unanswered, sum.UnansweredInOutage+s.UnansweredInOutage
		r.Desyncs, sum.Desync = max(r.Desyncs, int(s.Desyncs)), cmp.Or(sum.Desync, s.Desync)
		r.LinksFull += count(s.LinkFull)
		r.Resumes += s.Resumes
		r.Bandwidth.DownBytes, r.Bandwidth.UpBytes = r.Bandwidth.DownBytes+p.DownBytes, r.Bandwidth.UpBytes+p.UpBytes
		down, up = addShares(down, p.Down), addShares(up, p.Up)
	}
	r.Bandwidth.Down, r.Bandwidth.Up = largestFirst(down), largestFirst(up)
	r.InputsMissedPct = 100 * ratio(float64(sum.InputsMissed), float64(sum.Inputs))
	r.InterpStarvedPct = 100 * ratio(float64(sum.FramesStarved), float64(sum.Frames))
	r.SnapshotBytesMean = ratio(float64(sum.SnapshotBytes), float64(sum.Snapshots))
	r.RTTMillis = ratio(1000*sum.RTT.Seconds(), float64(len(clients)))
	r.BudgetKbps = ratio(float64(sum.Budget)/1000, float64(len(clients)))
	r.QueueMillis = ratio(1000*sum.Queue.Seconds(), float64(len(clients)))
	r.SnapshotRate = ratio(float64(sum.Snapshots), r.Seconds*float64(len(clients)))
	r.DownKbps, r.UpKbps = r.kbps(float64(r.Bandwidth.DownBytes)), r.kbps(float64(r.Bandwidth.UpBytes))

	t.mu.Lock()
	defer t.mu.Unlock()
	r.Corrections, r.PropCorrections, r.Shots = t.own.sum(), t.props.sum(), t.shots
	if t.schema != nil && r.PropCorrections.Count > 0 {
		r.Prop = t.schema.Kinds[slices.IndexFunc(t.schema.Kinds, func(k schema.Kind) bool { return k.Contested })].Name
	}
	r.Shots.RewindP50, r.Shots.Refused = t.rewinds.quantile(0.5), map[string]int{}
	maps.Copy(r.Shots.Refused, t.shots.Refused)
	r.Shots.Why = map[string]int{}
	maps.Copy(r.Shots.Why, t.shots.Why)
	if sum.Desync.Tick != 0 && t.schema != nil {
		r.Violations = append(r.Violations, "a client found that its step is not the server's: "+sum.Desync.Describe(t.schema))
	}
	r.Shots.Unanswered, r.Shots.UnansweredInOutage = int(sum.Unanswered), int(sum.UnansweredInOutage)
	if n := sum.Unanswered - sum.UnansweredInOutage; n > 0 {
		r.Violations = append(r.Violations, fmt.Sprintf("%d trigger pulls had no verdict after 2 s, and no outage accounts for that", n))
	}
	if n := r.Corrections.ByCause.Unexplained + r.PropCorrections.ByCause.Unexplained; n > 0 {
		r.Violations = append(r.Violations, fmt.Sprintf("%d corrections are unexplained: the client's step is not the server's", n))
	}
	return r
}

func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

func addShares(sum, more []netcode.Share) []netcode.Share {
	if sum == nil {
		return more
	}
	for i := range sum {
		sum[i].Bytes += more[i].Bytes
	}
	return sum
}

func largestFirst(shares []netcode.Share) []Share {
	out := []Share{}
	for _, s := range shares {
		if s.Bytes != 0 {
			out = append(out, Share(s))
		}
	}
	slices.SortStableFunc(out, func(a, b Share) int { return cmp.Compare(b.Bytes, a.Bytes) })
	return out
}

// histogram counts values rounded to whole numbers, in memory that does not grow with the length of a run.
type histogram struct {
	counts map[int]int
	total  int
}

func (h *histogram) add(x float64) {
	if h.counts == nil {
		h.counts = map[int]int{}
	}
	h.counts[int(math.Round(x))]++
	h.total++
}

func (h *histogram) quantile(q float64) float64 {
	seen := 0
	for _, x := range slices.Sorted(maps.Keys(h.counts)) {
		seen += h.counts[x]
		if float64(seen) >= q*float64(h.total) {
			return float64(x)
		}
	}
	return 0
}
