package lab

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/physics"
)

func recoverySteps(r *rig) []step {
	bo := r.sides[Bo]
	var mark time.Duration
	var stale physics.Vec
	wrong := func() float64 { return r.onScreen(Ada, Bo).Dist(r.onServer(Bo)) }
	away := func() bool {
		p, _ := r.truth.Last().Player(r.seats[Ada])
		return p.Away
	}
	return []step{{
		speed: 1,
		begin: func() {
			r.setUnplugged(Ada, true)
			bo.input = game.Input{Move: up, Aim: up.Angle()}
			mark = r.now
		},
		until: func() bool {
			if r.since(mark) > 750 {
				bo.input.Move = physics.Vec{}
			}
			return r.now-mark > timeout+300*time.Millisecond
		},
		caption: func() string {
			return fmt.Sprintf("Ada has been unplugged for %.1f s, and every packet on her link is lost. "+
				"Bo has moved on, so her greyed picture of him is %.1f m wrong. The server keeps her seat, "+
				"and her body stays in the game.",
				(r.now - mark).Seconds(), wrong())
		},
	}, {
		speed: medium,
		begin: func() {
			r.setUnplugged(Ada, false)
			mark = r.now
		},
		until: func() bool { return !away() },
		caption: func() string {
			stale = r.onScreen(Ada, Bo)
			return fmt.Sprintf("%d ms after replugging, a new handshake is done, and the server has given Ada her seat back. "+
				"She does not know that yet, and a connection is not a picture: hers stays stale and %.1f m wrong until the "+
				"snapshot that has just left arrives.",
				r.since(mark), wrong())
		},
	}, {
		speed: slow,
		until: func() bool { return !r.screens[Ada].Last().Status.Stale && wrong() < 1 },
		caption: func() string {
			return fmt.Sprintf("A full snapshot has come, %d ms after replugging, and Ada is live again in the same seat. "+
				"Bo jumps %.1f m on her screen: nothing is blended across a gap, and nothing that she did offline is "+
				"resimulated.",
				r.since(mark), stale.Dist(r.onScreen(Ada, Bo)))
		},
	}}
}
