package replay

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Explain says why the shot was judged as it was, with the names that its players had then. A client's own shot is "yours".
func (s *Shot) Explain(g *core.Game) string {
	var reader schema.Seat
	if s.Own && s.Verdict != nil {
		reader = s.Verdict.Shooter
	}
	return s.Narrator(g, reader).Explain(&s.Shot)
}

// Narrator has the words for the shot and its bodies, for a reader who holds a seat. With zero, everyone goes by their name.
func (s *Shot) Narrator(g *core.Game, reader schema.Seat) core.Narrator {
	return core.Narrator{Game: g, World: s.world, Reader: reader, Name: s.Name}
}
