package lab_test

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/examples/shove/game"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/overlay/lab"
)

var headStart = &lab.Lesson{
	Name:      "Head start",
	Technique: lab.Prediction,
	Link:      link.Config{RTT: 300 * time.Millisecond},
	Steps: func(s *lab.Stage) []lab.Step {
		start := s.OnServer(lab.Ada)
		moved := func(run *lab.Record) float64 { return run.OnScreen(lab.Ada, lab.Ada).Dist(start) }
		return []lab.Step{{
			Begin: func() { s.SetInput(lab.Ada, game.Def.Pack(game.Input{GoY: -1})) },
			For:   300 * time.Millisecond,
			Speed: 0.2,
			Caption: func() string {
				return fmt.Sprintf("Ada has moved %s on her screen, and %s on the server.",
					core.Length(moved(s.Record)), core.Length(s.OnServer(lab.Ada).Dist(start)))
			},
			Contrast: func() string {
				return fmt.Sprintf("Without prediction she has moved %s.", core.Length(moved(s.Off)))
			},
		}, {
			Until: func() bool { return s.OnScreen(lab.Bo, lab.Ada).Dist(start) > 0.5 },
			Caption: func() string {
				return fmt.Sprintf("Bo sees her half a metre along, %d ms later.", s.Elapsed().Milliseconds())
			},
		}}
	},
}

// A lesson for the game in examples/shove. A window offers it with lab.Config{Lessons: []*lab.Lesson{headStart}}.
func ExampleLesson() {
	stops, err := lab.Rehearse(game.Definition(), lab.Config{}, headStart)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(stops[0].Caption)
	fmt.Println(stops[0].Contrast)
	fmt.Println(stops[1].Caption)
	// Output:
	// Ada has moved 57 cm on her screen, and 16 cm on the server.
	// Without prediction she has moved 0 cm.
	// Bo sees her half a metre along, 244 ms later.
}
