package replay

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Explain says in one sentence why the shot was judged as it was, with the names that its players had then.
func (s *Shot) Explain(g *core.Game) string {
	if s.Verdict == nil {
		return "No verdict had come when the recording ended"
	}
	shooter := ""
	if !s.Own {
		shooter = s.Name(s.Verdict.Shooter)
	}
	return s.Verdict.Explain(g, shooter, func(p *core.Pose) string { return s.BodyName(g, p) })
}

// BodyName returns the words for a body in the shot: the name that its player had then, or "a crate" for instance.
func (s *Shot) BodyName(g *core.Game, p *core.Pose) string {
	kind := &g.Schema.Kinds[p.Kind]
	if kind.Role != schema.Avatar {
		return "a " + kind.Name
	}
	return s.Name(p.Owner)
}
