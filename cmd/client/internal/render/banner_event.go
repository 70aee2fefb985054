package render

import (
	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/netcode"
)

// bannerEvent returns the latest event whose banner still stands. A minor one never takes the place of another kind.
func bannerEvent(v *view) (latest art.Event, found bool) {
	stands := func(minor bool) func(*netcode.Event) bool {
		return func(e *netcode.Event) bool {
			effect := art.OfEvent(e)
			return effect.Banner != nil && effect.Minor == minor && (effect.BannerIf == nil || effect.BannerIf(v.Scene, e))
		}
	}
	latest, found = v.last(art.BannerTime, stands(false))
	if found || v.Scene.Round.Over {
		return latest, found
	}
	return v.last(art.BannerTime/2, stands(true))
}

func bannerOf(e art.Event) banner {
	effect := art.OfEvent(e.Event)
	b := banner{detail: art.Describe(e.Came, e.Event), size: 36}
	b.title, b.colour = effect.Banner(e.Event)
	if effect.Minor {
		b.size = 18
	}
	return b
}
