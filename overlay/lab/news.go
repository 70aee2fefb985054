package lab

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// controlNews returns the default for Config.InputNews: the name of a trigger or a button that is pressed, or that a held
// control has left or reached its neutral.
func controlNews(s *schema.Schema) func(before, now schema.Input) string {
	return func(before, now schema.Input) (news string) {
		for i, c := range s.Controls {
			isButton := c.Min == 0 && c.Max == 1 // any other pulse is an aim or the like
			switch {
			case now[i] != 0 && (c.Mode == schema.Trigger || c.Mode == schema.Pulse && isButton):
				return c.Name
			case c.Mode != schema.Held:
			case before[i] == 0 && now[i] != 0:
				news = "key"
			case before[i] != 0 && now[i] == 0 && news == "":
				news = "key up"
			}
		}
		return news
	}
}

// eventNews returns the default for Config.TickNews: the name of the tick's first event, or that it has a verdict.
func eventNews(s *schema.Schema) func(before, now *core.Frame) string {
	return func(_, now *core.Frame) string {
		for _, e := range now.Events {
			if int(e.Kind) < len(s.Events) && s.Events[e.Kind].Name != "" {
				return s.Events[e.Kind].Name
			}
		}
		if n := len(now.Shots); n > 0 && float64(now.Shots[n-1].Tick) == now.Predicted {
			return "verdict"
		}
		return ""
	}
}
