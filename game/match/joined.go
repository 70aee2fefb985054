package match

import (
	"cmp"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Read fills a scene from a client's view, and reports whether there is anything to see yet.
func Read(scene *game.Scene, view *netcode.View) bool {
	world, ok := view.Model.(*game.World)
	if ok {
		scene.Read(world, cmp.Or(view.Status.Seat, view.Status.Watching), view.Items)
	}
	return ok && len(view.Items) > 0
}

// Pilot returns a bot that plays through a real client: given each frame's view, it returns the next input.
func Pilot(seed uint64) func(*netcode.Client, *netcode.View) schema.Input {
	return host.Game{NewBot: NewBot}.Pilot(seed)
}

// NewBot returns a bot that knows only what a client's view shows.
func NewBot(seed uint64) host.Bot {
	var scene game.Scene
	var b *bot.Bot
	var world *game.World // that it knows the way around
	return func(view *netcode.View, ask func(netcode.Request)) schema.Input {
		if view.Status.Spectator || !Read(&scene, view) {
			return schema.Input{}
		}
		if world != scene.World {
			world = scene.World
			b = bot.New(bot.NewGrid(world.Level), seed)
		}
		input := b.Think(&scene)
		request, asks := b.Ask(&scene)
		if asks {
			ask(request)
		}
		return input.Pack()
	}
}
