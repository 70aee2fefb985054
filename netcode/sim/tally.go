package sim

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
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

// Watch adds the tally to a client's config, whose Game must be set. It takes the Corrected and Judged hooks.
func (t *Tally) Watch(config *client.Config) {
	game := config.Game
	if game != nil {
		t.mu.Lock()
		t.schema = game.Schema
		t.mu.Unlock()
	}
	config.Hooks.Corrected = t.corrected
	config.Hooks.Judged = func(s core.Shot) { t.judged(game, &s) }
}

type correctionTally struct {
	Corrections
	sizes histogram // millimetres
}

func (k *correctionTally) sum() Corrections {
	sum := k.Corrections
	sum.P50 = k.sizes.quantile(0.5) / 1000
	sum.P99 = k.sizes.quantile(0.99) / 1000
	return sum
}

func (t *Tally) corrected(of schema.Role, c core.Correction) {
	t.mu.Lock()
	defer t.mu.Unlock()
	k := &t.own
	if of == schema.Prop {
		k = &t.props
	}
	k.Count++
	k.sizes.add(1000 * c.Size())
	k.Over25cm += count(c.Size() > largeCorrection)
	if c.Snapped {
		k.Snaps++
	}
	switch c.Cause {
	case core.CauseInput:
		k.ByCause.Input++
	case core.CauseContact:
		k.ByCause.Contact++
	case core.CauseServer:
		k.ByCause.Server++
	default:
		k.ByCause.Unexplained++
	}
}

func (t *Tally) judged(game *core.Game, shot *core.Shot) {
	if !shot.Own {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	s := &t.shots
	v := shot.Verdict
	if s.Why == nil {
		s.Refused = map[string]int{}
		s.Why = map[string]int{}
	}
	s.Why[cmp.Or(v.Why().String(), "unknown")]++
	s.countKick(game, shot)
	switch v.Kind() {
	case core.VerdictImpact, core.VerdictRuling:
		return
	case core.VerdictRefusal:
		s.Refused[v.Refusal]++
	case core.VerdictLaunch:
		s.Fired++
		s.Launched++
	case core.VerdictRay:
		s.Fired++
		t.rewinds.add(1000 * game.Duration(v.Rewind()).Seconds())
		s.Clamped += count(v.Clamp != core.NotClamped)
	}
	for target := range shot.SeenHits() {
		if shot.Lapsed || target.Gone {
			s.Lapsed++
			continue
		}
		confirmed := v.Trace.Strikes(target.ID)
		interpolated := target.Weight == 0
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
func (t *Tally) Report(clients []*client.Client, played time.Duration) *Report {
	r := &Report{Seconds: played.Seconds(), Violations: []string{}}
	var players []*client.Client
	for _, c := range clients {
		status := c.Status()
		live := count(status.Phase == core.Live)
		if status.Spectator {
			r.Spectators++
			r.SpectatorsLive += live
		} else {
			r.Players++
			r.PlayersLive += live
			players = append(players, c)
		}
	}

	t.mu.Lock()
	declared := t.schema
	t.fill(r)
	t.mu.Unlock()

	r.addBandwidth(players)
	desync := r.addStats(players)
	if desync.Tick != 0 && declared != nil {
		r.violate("a client found that its step is not the server's: %s", desync.Describe(declared))
	}
	if n := r.Shots.Unanswered - r.Shots.UnansweredInOutage; n > 0 {
		r.violate("%d trigger pulls had no verdict after 2 s, and no outage accounts for that", n)
	}
	if n := r.Corrections.ByCause.Unexplained + r.PropCorrections.ByCause.Unexplained; n > 0 {
		r.violate("%d corrections are unexplained: the client's step is not the server's, or reads what a client is not sent", n)
	}
	return r
}

// fill gives a report the corrections and the shots. The lock must be held.
func (t *Tally) fill(r *Report) {
	r.Corrections = t.own.sum()
	r.PropCorrections = t.props.sum()
	if t.schema != nil && r.PropCorrections.Count > 0 {
		contested := slices.IndexFunc(t.schema.Kinds, func(k schema.Kind) bool { return k.Contested })
		r.Prop = t.schema.Kinds[contested].Name
	}
	r.Shots = t.shots
	r.Shots.RewindP50 = t.rewinds.quantile(0.5)
	r.Shots.Refused = map[string]int{}
	maps.Copy(r.Shots.Refused, t.shots.Refused)
	r.Shots.Why = map[string]int{}
	maps.Copy(r.Shots.Why, t.shots.Why)
}

func (r *Report) violate(format string, args ...any) {
	r.Violations = append(r.Violations, fmt.Sprintf(format, args...))
}

// addStats sums up the players' own figures, and returns the first desync that any of them has found.
func (r *Report) addStats(players []*client.Client) core.Desync {
	var sum core.Stats
	for _, c := range players {
		s := c.Stats()
		sum.Inputs += s.Inputs
		sum.InputsMissed += s.InputsMissed
		sum.Frames += s.Frames
		sum.FramesStarved += s.FramesStarved
		sum.Snapshots += s.Snapshots
		sum.SnapshotBytes += s.SnapshotBytes
		sum.RTT += s.RTT
		sum.Queue += s.Queue
		sum.Budget += s.Budget
		sum.Desync = cmp.Or(sum.Desync, s.Desync)
		r.Shots.Unanswered += int(s.Unanswered)
		r.Shots.UnansweredInOutage += int(s.UnansweredInOutage)
		r.Desyncs = max(r.Desyncs, int(s.Desyncs))
		r.LinksFull += count(s.LinkFull)
		r.Resumes += s.Resumes
	}
	n := float64(len(players))
	r.InputsMissedPct = 100 * ratio(float64(sum.InputsMissed), float64(sum.Inputs))
	r.InterpStarvedPct = 100 * ratio(float64(sum.FramesStarved), float64(sum.Frames))
	r.SnapshotBytesMean = ratio(float64(sum.SnapshotBytes), float64(sum.Snapshots))
	r.RTTMillis = ratio(1000*sum.RTT.Seconds(), n)
	r.BudgetKbps = ratio(float64(sum.Budget)/1000, n)
	r.QueueMillis = ratio(1000*sum.Queue.Seconds(), n)
	r.SnapshotRate = ratio(float64(sum.Snapshots), r.Seconds*n)
	return sum.Desync
}

func (r *Report) addBandwidth(players []*client.Client) {
	var down, up []core.Share
	for _, c := range players {
		profile := c.Profile()
		r.Bandwidth.DownBytes += profile.DownBytes
		r.Bandwidth.UpBytes += profile.UpBytes
		down = addShares(down, profile.Down)
		up = addShares(up, profile.Up)
	}
	r.Bandwidth.Down = largestFirst(down)
	r.Bandwidth.Up = largestFirst(up)
	r.DownKbps = r.kbps(float64(r.Bandwidth.DownBytes))
	r.UpKbps = r.kbps(float64(r.Bandwidth.UpBytes))
}

func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

func addShares(sum, more []core.Share) []core.Share {
	if sum == nil {
		return more
	}
	for i := range sum {
		sum[i].Bytes += more[i].Bytes
	}
	return sum
}

func largestFirst(shares []core.Share) []Share {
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
