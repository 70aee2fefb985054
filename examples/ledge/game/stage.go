package game

import (
	"math"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// Sizes, in metres.
const (
	FighterWidth   = 0.9
	FighterHeight  = 1.4
	TileWidth      = 2.0
	TileHeight     = 0.8
	TowerHeight    = 12.0 // a client predicts a fall well past where the server ends it
	PlankThickness = 0.3  // of the platforms, the lift and the see-saw
	LiftWidth      = 3.0
	SeesawWidth    = 5.8
	CrateSize      = 1.0
	RopeLength     = 6.0

	LiftX   = 13.4
	LiftTop = 8.8 // the highest that its deck goes, from level with the floor
)

// Ledge is a level surface to stand on.
type Ledge struct{ Left, Right, Top float64 }

// The stage: two towers with a see-saw between them, a rope on the left and another in the middle, and a lift on the
// right, which leads up to the nest.
var (
	Towers    = [...]Ledge{{-11, -3, 0}, {3, 11, 0}}
	Platforms = [...]Ledge{{-8.5, -4.5, 2.8}, {4.5, 8.5, 2.8}, {-10.5, -7, 5.6}, nest}
	Hooks     = [...]physics.Vec{{X: -14.5, Y: 8.5}, {X: 0, Y: 10.8}}
	// Pivot is a little above the see-saw's middle, so that it comes level by its own weight.
	Pivot = physics.Vec{Y: 0.3}

	nest       = Ledge{7.5, 11.5, 8.8}
	heartHome  = physics.Vec{X: 9, Y: nest.Top + 0.9}
	crateHomes = [...]physics.Vec{{X: -9.8, Y: 0.5}, {X: -9.8, Y: 1.5}, {X: 5.9, Y: 0.5}, {X: 7.1, Y: 0.5}, {X: 6.5, Y: 1.5}}
	// Any two entrances are at least twice elbowRoom apart along one axis, so a fighter is in the way of one at most.
	entrances = [maxPlayers]physics.Vec{
		{X: -5.2, Y: 7}, {X: 5.2, Y: 7}, {X: -9, Y: 9}, {X: 9.5, Y: 6},
		{X: -3.6, Y: 4}, {X: 3.6, Y: 4}, {X: -9.8, Y: 4}, {X: 9.8, Y: 3},
	}
)

// Collision groups.
const (
	fighterGroup physics.Groups = 1 << iota
	machineGroup                // the lift and the see-saw, which swords pass through
)

var (
	// Fighters pass through each other. They have no friction, since Move sets their speed.
	fighterBody = physics.Def{
		Shape: physics.Box(FighterWidth, FighterHeight), Mass: 1, Upright: true, Groups: fighterGroup, Ignores: fighterGroup,
	}
	liftBody   = physics.Def{Shape: physics.Box(LiftWidth, PlankThickness), Kinematic: true, OneWay: true, Groups: machineGroup}
	seesawBody = physics.Def{
		Shape: physics.Box(SeesawWidth, PlankThickness), Mass: 8, SpinDamping: 2, Friction: 0.8,
		OneWay: true, Groups: machineGroup,
	}
	crateBody = physics.Def{Shape: physics.Box(CrateSize, CrateSize), Mass: 0.8, Friction: 0.6}
	// A handle is the end of a rope. Whoever is inside its circle can grab it.
	handleBody = physics.Def{Shape: physics.Circle(1), Mass: 0.4, Damping: 0.5, Upright: true, Sensor: true}
)

func walls() (all []physics.Wall) {
	for _, tower := range Towers {
		for x := tower.Left; x < tower.Right; x += TileWidth {
			all = append(all, slab(Ledge{x, x + TileWidth, tower.Top}, TileHeight))
		}
		all = append(all, slab(Ledge{tower.Left, tower.Right, tower.Top - TileHeight}, TowerHeight))
	}
	for _, platform := range Platforms {
		wall := slab(platform, PlankThickness)
		wall.OneWay = true
		all = append(all, wall)
	}
	return all
}

// slab returns the wall under a ledge.
func slab(l Ledge, thickness float64) physics.Wall {
	middle := physics.Vec{X: (l.Left + l.Right) / 2, Y: l.Top - thickness/2}
	return physics.Wall{Shape: physics.Box(l.Right-l.Left, thickness), Pose: physics.Pose{At: middle}}
}

// liftAt returns where the lift's middle is after a tick. It slows smoothly toward each end, so that riders stay on it.
func liftAt(tick schema.Tick) physics.Vec {
	const period = 9 * TickRate
	phase := 2 * math.Pi * float64(tick%period) / period
	share := (1 - physics.Heading(phase).X) / 2
	return physics.Vec{X: LiftX, Y: share*LiftTop - PlankThickness/2}
}

// isLost reports whether a place is so far off the stage that there is no way back.
func isLost(at physics.Vec) bool { return at.Y < -7 || math.Abs(at.X) > 22 }

// furnish puts everything but the fighters into an empty room.
func furnish(room *netcode.Room) error {
	Lifts.Spawn(room, 0, thingAt(liftAt(room.CurrentTick())))
	Hearts.Spawn(room, 0, Heart{Point: typed.PointAt(heartHome), Wait: heartTicks})
	for _, home := range crateHomes {
		Crates.Spawn(room, 0, thingAt(home))
	}
	for _, hook := range Hooks {
		handle, _ := Handles.Spawn(room, 0, thingAt(hook.Sub(physics.Vec{Y: RopeLength})))
		_, err := Ropes.Join(room, 0, typed.Rope{Body: handle, Hook: hook})
		if err != nil {
			return err
		}
	}
	const tilt = 0.3 // radians
	seesaw, _ := Seesaws.Spawn(room, 0, thingAt(physics.Vec{Y: -PlankThickness / 2}))
	_, err := Hinges.Join(room, 0, typed.Hinge{Body: seesaw, At: Pivot, Min: -tilt, Max: tilt})
	return err
}

func thingAt(at physics.Vec) Thing { return Thing{typed.BodyAt(at, 0)} }
