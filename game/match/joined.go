package match

import (
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Read fills a scene from a client's view, and reports whether there is anything to see yet.
func Read(scene *game.Scene, client *netcode.Client, view *netcode.View) bool {
	world, ok := client.Model().(*game.World)
	if ok {
		scene.Read(world, view.Status.Seat, view.Items)
	}
	return ok && len(view.Items) > 0
}

// Pilot returns a bot that plays through a real client: given each frame's view, it returns the next input.
func Pilot(seed uint64) func(*netcode.Client, *netcode.View) schema.Input {
	var scene game.Scene
	var b *bot.Bot
	return func(client *netcode.Client, view *netcode.View) schema.Input {
		if !Read(&scene, client, view) {
			return schema.Input{}
		}
		if b == nil {
			b = bot.New(bot.NewGrid(scene.World.Level), seed)
		}
		input := b.Think(&scene)
		if request, ok := b.Ask(&scene); ok {
			_, _ = client.Request(request.Kind, request.Target) // if it cannot be sent now, the bot asks again later
		}
		return input.Pack()
	}
}
