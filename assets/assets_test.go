package assets_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/hindsight/hindsight/assets"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
)

// send has a bot play until it stands on a place. The bot believes that it has no ammunition, and that all there is
// lies there.
func send(a *arenatest.Arena, p *arenatest.Player, grid *bot.Grid, what string, goal level.Pickup) {
	l := *p.Scene.World.Level
	l.Pickups = []level.Pickup{{At: goal.At}}
	b, world := bot.New(grid, 1), game.NewWorld(&l)
	p.Watch = func() {
		scene := p.Scene
		scene.World, scene.Waits[0], scene.Me().Ammo = world, 0, 0
		p.Press(b.Think(&scene))
	}
	a.Await(fmt.Sprintf("a bot to reach %s at %v", what, goal.At), 30*time.Second, func() bool { return p.Scene.Eye.Dist(goal.At) < 0.9 })
}

func TestABotReachesEveryPickupAndLeavesEverySpawn(t *testing.T) {
	for _, name := range assets.MapNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			data, _ := assets.Map(name)
			arenatest.Play(t, arenatest.Setup{Map: data}, func(_ *testing.T, a *arenatest.Arena) {
				p := a.Enter("bot", "")
				l := p.Scene.World.Level
				grid := bot.NewGrid(l)
				for _, pickup := range l.Pickups {
					send(a, p, grid, "the pickup", pickup)
				}
				for i := 0; i < len(l.Spawns); i += testlength.Choose(8, 1) {
					a.Rules.Place(p.Seat(), l.Spawns[i])
					a.Run(100 * time.Millisecond)
					send(a, p, grid, fmt.Sprint("from spawn ", i, " the pickup"), l.Pickups[0])
				}
			})
		})
	}
}
