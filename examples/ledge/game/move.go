package game

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

const gravity = 30.0 // metres a second, each second

// model is the step that the server and its clients share.
type model struct{ *rigid.World }

func newModel(_ []byte) (netcode.Model, error) {
	world, err := Def.World(physics.Config{Gravity: physics.Vec{Y: -gravity}, Walls: walls()})
	return model{world}, err
}

func (m model) Move(step *netcode.Step) {
	for _, round := range Rounds.All(step.State) {
		countDown(&round.Left)
	}
	for _, heart := range Hearts.All(step.State) {
		countDown(&heart.Wait)
	}
	for lift := range Lifts.All(step.State) {
		m.MoveTo(lift, physics.Pose{At: liftAt(step.State.Tick)})
	}
	m.Step(step, m.drive)
}

// drive steers a fighter, and returns the force on a body besides gravity.
func (m model) drive(step *netcode.Step, e *schema.Entity) physics.Vec {
	f := Fighters.Of(e)
	if f == nil {
		return physics.Vec{}
	}
	waiting := f.Entering() && f.Away.On() // a new life does not start without its player
	if !waiting {
		countDown(&f.Grace, &f.JumpWish, &f.Regrab, &f.Recover, &f.Stun, &f.Shield, &f.Blame)
	}
	if f.Entering() {
		step.Refuse(e.Owner, entering)                    // a swing that is not refused lands
		return physics.Vec{Y: gravity * fighterBody.Mass} // it floats
	}

	// A client knows only its own input. It predicts that the others keep to their GoX, and keep hold of their ropes.
	in, known := Def.Input(step, e.Owner)
	pressed := in != Input{LetGo: in.LetGo} // LetGo is set while its key is up
	if f.HasMoved() || pressed {
		countDown(&f.Novice)
	}
	if known {
		f.turn(in.GoX)
		swing(step, e, in)
		m.useRope(step, e, in)
	}
	if in.Drop && f.Stun == 0 && m.DropThrough(step, e) {
		f.Grace = 0
	}
	ground, grounded := m.Ground(step, e)
	if grounded {
		f.Grace = graceTicks
		f.HasAirJump = typed.FlagOf(true)
	}
	if known {
		jump(step, e, in)
	}
	hanging := step.Find(Grips.ID(e.Owner)) != nil
	if hanging && !grounded {
		return physics.Vec{X: pumpForce * float64(f.GoX)}
	}
	f.run(grounded, ground.Velocity.X)
	return physics.Vec{}
}

func countDown(timers ...*int32) {
	for _, ticks := range timers {
		*ticks = max(*ticks-1, 0)
	}
}
