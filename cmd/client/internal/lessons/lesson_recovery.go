package lessons

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/lab"
	"github.com/hindsight/hindsight/physics"
)

func recoverySteps(r *director) []lab.Step {
	const timeout = 2 * time.Second // the lab's
	var mark time.Duration
	var stale physics.Vec
	wrong := func() float64 { return r.OnScreen(ada, bo).Dist(r.OnServer(bo)) }
	away := func() bool {
		p, _ := r.Truth.Last().Player(r.Seats[ada])
		return p.Away
	}
	return []lab.Step{{
		Speed: 1,
		Begin: func() {
			r.stage.SetUnplugged(ada, true)
			r.steer(bo, game.Input{Move: up, Aim: up.Angle()})
			mark = r.Now
		},
		Until: func() bool {
			if r.since(mark) > 750 {
				r.steer(bo, game.Input{Aim: up.Angle()})
			}
			return r.Now-mark > timeout+300*time.Millisecond
		},
		Caption: func() string {
			return fmt.Sprintf("Ada has been unplugged for %.1f s, and every packet on her link is lost. "+
				"Bo has moved on, so her greyed picture of him is %s out of place. The server keeps her seat, "+
				"and her body stays in the game.",
				(r.Now - mark).Seconds(), core.Length(wrong()))
		},
	}, {
		Speed: medium,
		Begin: func() {
			r.stage.SetUnplugged(ada, false)
			mark = r.Now
		},
		Until: func() bool { return !away() },
		Caption: func() string {
			stale = r.OnScreen(ada, bo)
			return fmt.Sprintf("%d ms after replugging, a new handshake is done, and the server has given Ada her seat back. "+
				"She does not know that yet: her picture of Bo stays %s out of place until the "+
				"snapshot that has just left arrives.",
				r.since(mark), core.Length(wrong()))
		},
	}, {
		Speed: slow,
		Until: func() bool { return !r.Screens[ada].Last().Status.Stale && wrong() < 1 },
		Caption: func() string {
			return fmt.Sprintf("A full snapshot has come, %d ms after replugging, and Ada is live again in the same seat. "+
				"Bo jumps %s on her screen: her game does not glide across a gap, and no key that she pressed "+
				"while unplugged counts.",
				r.since(mark), core.Length(stale.Dist(r.OnScreen(ada, bo))))
		},
	}}
}
