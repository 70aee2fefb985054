package replaycmd

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

type shotReport struct {
	ID          uint64  `json:"id"` // zero if no verdict had come
	Seconds     float64 `json:"seconds"`
	Tick        int64   `json:"tick"`
	Shooter     int     `json:"shooter"`
	ShooterName string  `json:"shooter_name"`
	Kind        string  `json:"kind,omitempty"` // of the verdict: ray, launch, refusal, impact or ruling
	Result      string  `json:"result"`         // hit, miss, refused, launched, ruling or unanswered
	Why         string  `json:"why,omitempty"`  // left out if the recording does not hold enough to tell
	SeenHit     bool    `json:"seen_hit"`       // it hit a player in the shooter's own view
	Refusal     string  `json:"refusal,omitempty"`
	Asked       float64 `json:"asked_ms"`
	Rewind      float64 `json:"rewind_ms"`
	Clamp       string  `json:"clamp"`

	Ray     *ray    `json:"ray,omitempty"`
	SeenRay *ray    `json:"seen_ray,omitempty"`
	Target  *target `json:"target,omitempty"`

	// Only for a hit that is no ray. Its Ray is then its middle line, and its Target the first of its Targets.
	Form    string    `json:"form,omitempty"` // arc, circle, box or spread
	Shape   string    `json:"shape,omitempty"`
	Targets []*target `json:"targets,omitempty"`

	Explanation string `json:"explanation"`
}

type place struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

func placeOf(p core.Point) *place { return &place{rounded(p.X), rounded(p.Y)} }

func (p *place) String() string { return fmt.Sprintf("(%.2f, %.2f)", p.X, p.Y) }

type ray struct {
	From *place `json:"from"`
	To   *place `json:"to"`
}

func rayOf(t *core.Trace) *ray {
	if t.From == t.To {
		return nil
	}
	return &ray{placeOf(t.From), placeOf(t.To)}
}

// target is the body that a shot hit, or the player that it came closest to.
type target struct {
	ID     int     `json:"id"`
	Name   string  `json:"name"`
	Seat   int     `json:"seat,omitempty"`
	Miss   float64 `json:"miss_m,omitempty"`
	Seen   *place  `json:"seen,omitempty"`
	Judged *place  `json:"judged,omitempty"`
	Really *place  `json:"really,omitempty"`
	Gone   bool    `json:"gone,omitempty"`

	Hits int    `json:"hits,omitempty"` // of a hit that is no ray: 1, or how many rays of a spread
	Why  string `json:"why,omitempty"`  // likewise
}

func (t *target) String() string {
	var parts []string
	if t.Why != "" {
		parts = append(parts, t.Why)
	}
	for i, p := range [...]*place{t.Seen, t.Judged, t.Really} {
		if p != nil {
			parts = append(parts, fmt.Sprint([...]string{"seen", "judged", "really"}[i], " at ", p))
		}
	}
	if t.Gone {
		parts = append(parts, "already gone")
	}
	return t.Name + ": " + strings.Join(parts, ", ")
}

func printShots(r *replay.Recording, out io.Writer, asJSON bool) error {
	info, reports := r.Info(), []shotReport{}
	for _, shot := range r.Shots() {
		reports = append(reports, reportShot(&info, &shot))
	}
	if asJSON {
		return json.NewEncoder(out).Encode(reports)
	}
	for _, s := range reports {
		text := fmt.Sprintf("%8.2f s  %s. %s.\n", s.Seconds, s.heading(), s.Explanation)
		if _, err := io.WriteString(out, text+s.places()); err != nil {
			return err
		}
	}
	return nil
}

// places returns indented lines on where the shot and its targets were.
func (s *shotReport) places() (text string) {
	if start := cmp.Or(s.Ray, s.SeenRay); s.Form != "" && start != nil {
		text = fmt.Sprintf("%12s%s, from %v\n", "", s.Shape, start.From)
		for _, t := range s.Targets {
			text += fmt.Sprintf("%12s%s\n", "", t)
		}
		return text
	}
	switch {
	case s.Ray != nil && s.Kind == core.VerdictRuling.String():
		text += fmt.Sprintf("%12sline from %v to %v\n", "", s.Ray.From, s.Ray.To)
	case s.Ray != nil:
		text += fmt.Sprintf("%12sray from %v to %v\n", "", s.Ray.From, s.Ray.To)
	case s.SeenRay != nil:
		text += fmt.Sprintf("%12saimed from %v to %v\n", "", s.SeenRay.From, s.SeenRay.To)
	}
	if s.Target != nil {
		text += fmt.Sprintf("%12s%s\n", "", s.Target)
	}
	return text
}

func reportShot(info *replay.Info, shot *replay.Shot) shotReport {
	g, v := info.Game, shot.Verdict
	s := shotReport{
		Seconds: rounded(shot.At.Seconds()), Tick: int64(shot.Tick), Shooter: int(info.Seat), SeenRay: rayOf(&shot.Seen),
		SeenHit: shot.Seen.HitAvatar(), Result: "unanswered", Clamp: core.NotClamped.String(),
	}
	s.Explanation = shot.Narrator(g, 0).Explain(&shot.Shot)
	if v != nil {
		ms := func(ticks float64) float64 { return rounded(1000 * ticks / float64(g.Rate())) }
		judged := &v.Trace
		s.ID = v.ID
		s.Shooter = int(v.Shooter)
		s.Refusal = v.Refusal
		s.Clamp = v.Clamp.String()
		s.Asked = ms(v.Asked())
		s.Rewind = ms(v.Rewind())
		s.Ray = rayOf(judged)
		s.Why = v.Why().String()
		s.SeenHit = s.SeenHit || v.SeenHit
		s.Kind = v.Kind().String()
		switch {
		case v.Kind() == core.VerdictRefusal:
			s.Result = "refused"
		case v.Kind() == core.VerdictLaunch:
			s.Result = "launched"
		case v.Kind() == core.VerdictRuling:
			s.Result = "ruling"
		case judged.HitAvatar():
			s.Result = "hit"
		default:
			s.Result = "miss"
		}
	}
	s.ShooterName = shot.Name(schema.Seat(s.Shooter))
	var targets []*target
	for seen, judged := range shot.Targets() {
		targets = append(targets, targetOf(g, shot, seen, judged))
	}
	s.Target = cmp.Or(targets...)
	if shot.Form() != core.FormRay {
		s.Form = shot.Form().String()
		s.Shape = shot.Shape()
		s.Targets = targets
	}
	return s
}

// targetOf reports on one body of a shot. One of its poses may be nil.
func targetOf(g *core.Game, shot *replay.Shot, asSeen, asJudged *core.Pose) *target {
	p := cmp.Or(asJudged, asSeen)
	t := &target{ID: int(p.ID), Name: shot.Narrator(g, 0).Body(p), Seat: int(p.Owner), Gone: p.Gone}
	if asSeen != nil {
		t.Seen = placeOf(asSeen.At)
	}
	if asJudged != nil {
		t.Judged = placeOf(asJudged.At)
	}
	v := shot.Verdict
	if v != nil && p.ID == v.Trace.Nearest {
		t.Miss = rounded(v.Trace.Miss)
	}
	if asJudged != nil && shot.Form() != core.FormRay {
		t.Miss = rounded(asJudged.Miss)
		t.Hits = int(asJudged.Hits)
		t.Why = v.WhyFor(asJudged).String()
	}
	if p.Now != (core.Point{}) && !p.Gone { // a client's own trace does not know
		t.Really = placeOf(p.Now)
	}
	return t
}

// heading names a verdict by its id. A trigger pull that fired nothing has none, and a ruling is nobody's shot.
func (s *shotReport) heading() string {
	switch {
	case s.Kind == core.VerdictRuling.String():
		return fmt.Sprintf("ruling %d on tick %d", s.ID, s.Tick)
	case s.ID == 0:
		return fmt.Sprintf("pull by %s on tick %d", s.ShooterName, s.Tick)
	}
	return fmt.Sprintf("shot %d by %s on tick %d", s.ID, s.ShooterName, s.Tick)
}
