package game_test

import (
	"reflect"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
)

// shown returns the exported fields of a scene.
func shown(s *game.Scene) map[string]any {
	fields := map[string]any{}
	for field, value := range reflect.ValueOf(s).Elem().Fields() {
		if field.IsExported() {
			fields[field.Name] = value.Interface()
		}
	}
	return fields
}

func TestSceneOfAStateIsThatOfItsPicture(t *testing.T) {
	t.Parallel()
	projectiles := 0
	for _, mode := range []game.Mode{game.FreeForAll, game.Football, game.CaptureTheFlag} {
		setup := arenatest.Setup{Seed: 1, Rotation: arenatest.Stages(t, mode)[:1], Fog: true, Bots: 10}
		nettest.OnTick(&setup.Server, func(room *netcode.Room, _ []netcode.Event, _ []*netcode.Verdict) {
			world, seat := room.Model().(*game.World), schema.Seat(1+room.CurrentTick()%10)
			var view schema.State
			var got, want game.Scene
			room.View(&view, seat)
			got.ReadState(world, seat, &view, new(game.Outlook))
			want.Read(world, seat, room.AppendView(nil, seat))
			projectiles += len(want.Projectiles)
			if !reflect.DeepEqual(shown(&got), shown(&want)) && !t.Failed() {
				t.Errorf("%v: from the state, seat %d sees %+v, and from the picture %+v", mode, seat, shown(&got), shown(&want))
			}
		})
		arenatest.Play(t, setup, func(_ *testing.T, a *arena) {
			a.Enter("Ada", "lan")
			a.Run(10 * time.Second)
		})
	}
	if projectiles == 0 {
		t.Error("no scene had a projectile")
	}
}
