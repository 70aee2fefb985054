package play

import (
	"maps"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/overlay/screen"
)

// keptMutes names what the window keeps of whose chat is muted: their names, one to a line. A mute so outlasts a lost
// connection, and a page's reload.
const keptMutes = "muted"

func (c *chat) recallMutes(env *screen.Env) {
	c.muted = map[string]bool{}
	for line := range strings.Lines(env.Kept(keptMutes)) {
		c.muted[strings.TrimSuffix(line, "\n")] = true
	}
}

func (c *chat) mute(env *screen.Env, name string, muted bool) {
	if muted {
		c.muted[name] = true
	} else {
		delete(c.muted, name)
	}
	env.Keep(keptMutes, strings.Join(slices.Sorted(maps.Keys(c.muted)), "\n"))
}
