package lessons

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/lab"
)

// steering is the arena's free play, which has fewer actions than a match, and a key for each player's dash.
type steering struct{ aims [2]float64 }

// input gives Ada the letter keys and Bo the arrows. The mouse aims and fires for whoever's pane it is in.
func (s *steering) input(p lab.Player, c *controls.Player) schema.Input {
	devices := c.Controls.Input
	in := game.Input{Move: c.Direction()}
	if p == ada {
		in.Dash = c.Controls.Pressed(input.Dash)
	} else {
		in.Dash = devices.Take(ebiten.KeyEnter)
	}
	if !c.Covered {
		if me := sceneOf(c.Frame).Me(); me != nil {
			in.Target = c.Pointer()
			in.Fire = devices.Pressed
			s.aims[p] = in.Target.Sub(me.At).Angle()
		}
	}
	in.Aim = s.aims[p]
	return in.Pack()
}

func keys(k *controls.Keys) (hint string, help []form.KeyLine) {
	hint = fmt.Sprintf("%s moves Ada and %s dashes; the arrows move Bo and Enter dashes; a click in a player's pane fires. "+
		"Three hits kill.", k.MoveLabels(), k.Label(input.Dash))
	return hint, []form.KeyLine{
		{Keys: k.MoveLabels(), Does: "Move Ada"},
		{Keys: k.Label(input.Dash), Does: "Ada dashes"},
		{Keys: "Arrows", Does: "Move Bo"},
		{Keys: "Enter", Does: "Bo dashes"},
		{Keys: "Click", Does: "Fire, in a player's pane"},
	}
}
