package play

import (
	"maps"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/overlay/screen"
)

// recallMutes reads whose chat is muted at a server. The window keeps their names, one to a line, so a mute outlasts a lost
// connection and a page's reload. At another server the same name is somebody else.
func (c *chat) recallMutes(env *screen.Env, venue screen.Venue) {
	c.keptMutes = "muted at " + venue.Address
	if env.Page != nil {
		c.keptMutes += env.Page.Link.Invite
	}
	c.muted = map[string]bool{}
	for line := range strings.Lines(env.Kept(c.keptMutes)) {
		c.muted[strings.TrimSuffix(line, "\n")] = true
	}
}

func (c *chat) mute(env *screen.Env, name string, muted bool) {
	if muted {
		c.muted[name] = true
	} else {
		delete(c.muted, name)
	}
	env.Keep(c.keptMutes, strings.Join(slices.Sorted(maps.Keys(c.muted)), "\n"))
}
