package physics

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Config describes a world.
type Config struct {
	// Gravity is in metres a second, each second. It also says which way is down, so Y may point either way.
	Gravity Vec
	Walls   []Wall
	Solver  Solver
}

// Solver is a way to step a world.
type Solver uint8

// The solvers.
const (
	// Fine takes 240 sub-steps a second. It holds stacks and joints, and lets bodies slide over the seams between walls.
	Fine Solver = iota
	// Quick solves each tick once, at a fraction of the cost. It has no gravity, one-way walls or joints.
	Quick
)

// Wall is a part of a world that never moves. Walls may overlap.
type Wall struct {
	Name  string // optional: for errors, and to tell sensors apart
	Shape *Shape
	Pose  Pose

	Friction float64 // zero stands for 0.6, so give ice a small number
	Bounce   float64

	// These are as for a [Def].
	Sensor, OneWay  bool
	Groups, Ignores Groups
}

const (
	defaultFriction = 0.6
	// slidingFriction is that of the walls of NewWorld. It is low, so that a body slides along a wall.
	slidingFriction = 0.1
	// steepest is the cosine of the steepest slope that counts as ground, which is 50 degrees.
	steepest = 0.64
)

// New returns a world that takes tickRate steps a second. An error names the first thing that is wrong with the config.
func New(tickRate int, config Config) (*World, error) {
	const strongestGravity, highestRate = 1000, 1000
	switch {
	case tickRate < 1 || tickRate > highestRate:
		return nil, fmt.Errorf("the tick rate must be from 1 to %d, not %d", highestRate, tickRate)
	case !within(config.Gravity.Len(), 0, strongestGravity):
		return nil, fmt.Errorf("the gravity must be at most %d m/s², not %v", strongestGravity, config.Gravity)
	case config.Solver > Quick:
		return nil, fmt.Errorf("there is no solver %d", config.Solver)
	case config.Solver == Quick && config.Gravity != Vec{}:
		return nil, errors.New("gravity needs the Fine solver")
	}
	w := newWorld(&terrain{
		tickRate: tickRate, dt: 1 / float64(tickRate), solver: config.Solver,
		gravity: config.Gravity, up: config.Gravity.Unit().Scale(-1),
	})
	walls := slices.Clone(config.Walls)
	for i := range walls {
		def, err := w.wallDef(&walls[i])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", walls[i].describe(i), err)
		}
		w.addWall(&walls[i], def)
	}
	boxes := make([]bounds, len(w.walls))
	for i := range w.walls {
		boxes[i] = w.walls[i].box
	}
	w.index.fill(boxes)
	if w.fine != nil {
		w.findSeams()
	}
	return w, nil
}

// NewWorld returns the world of a game that is seen from above: that of [TopDown]. It panics where [New] gives an error.
func NewWorld(tickRate int, walls []*Shape) *World {
	w, err := New(tickRate, TopDown(walls))
	if err != nil {
		panic("physics: " + err.Error())
	}
	return w
}

// TopDown returns the config of a Quick world among slippery walls, which are given in world coordinates.
func TopDown(walls []*Shape) Config {
	config := Config{Solver: Quick, Walls: make([]Wall, len(walls))}
	for i, shape := range walls {
		config.Walls[i] = Wall{Shape: shape, Friction: slidingFriction}
	}
	return config
}

func (wall *Wall) describe(index int) string {
	if wall.Name == "" {
		return fmt.Sprintf("wall %d", index)
	}
	return fmt.Sprintf("wall %d, %q", index, wall.Name)
}

// wallDef returns a wall as a body at the origin.
func (w *World) wallDef(wall *Wall) (*Def, error) {
	def := &Def{
		Shape: wall.Shape, Friction: cmp.Or(wall.Friction, defaultFriction), Bounce: wall.Bounce,
		Sensor: wall.Sensor, OneWay: wall.OneWay, Groups: wall.Groups, Ignores: wall.Ignores,
	}
	err := w.Check(def)
	if err != nil {
		return nil, err
	}
	def.Shape, err = wall.Shape.placed(wall.Pose)
	return def, err
}

// Check reports the first thing that is wrong with a def, or that keeps it out of this world.
func (w *World) Check(def *Def) error {
	if err := def.Validate(); err != nil {
		return err
	}
	if def.OneWay && w.up == (Vec{}) {
		return errors.New("it is OneWay, which needs gravity to say which way is up")
	}
	if w.fine != nil {
		return def.Shape.validateThickness()
	}
	return nil
}

// facesUp reports whether a surface with this normal is level enough to stand on.
func (w *World) facesUp(normal Vec) bool { return normal.Dot(w.up) >= steepest }
