package physics

// Flight is how a projectile moves. It is a point that is swept along its path, so it passes through nothing at any speed.
type Flight struct {
	Damping float64 // per second
	Bounce  float64 // how much of its speed into a wall it keeps, from 0 to 1; at zero it stops there
	Falls   bool    // the world's gravity acts on it
}

// Impact is the last thing that a projectile met in a step, if anything.
type Impact struct {
	Wall   bool  // a wall or an immovable body, which it has bounced off or stopped at
	Body   *Body // or else a moving body, which it has stopped at; nil if none
	From   Vec   // where the last straight stretch of its path began
	At     Vec
	Normal Vec
}

// Fly moves a projectile by one step among the walls and some bodies, which it leaves as they are.
func (w *World) Fly(m Motion, f Flight, bodies []Body) (Motion, Impact) {
	const mostBounces, clearance = 4, 4 * PositionUnit // so that rounding never puts it inside a wall
	pose := m.Pose()
	velocity := m.Velocity()
	if f.Falls {
		velocity = velocity.Add(w.gravity.Scale(w.dt))
	}
	velocity = velocity.Scale(1 / (1 + w.dt*f.Damping))
	impact := Impact{From: pose.At}
	left := w.dt // seconds
	for range mostBounces {
		to := pose.At.Add(velocity.Scale(left))
		// The ray goes a little farther, or the projectile could end a step nearer to a wall than rounding allows.
		beyond := to.Add(velocity.Unit().Scale(clearance))
		first, hit := w.Ray(pose.At, beyond)
		var body *Body
		for i := range bodies {
			h, ok := bodies[i].Def.Shape.Ray(bodies[i].Motion.Pose(), pose.At, beyond)
			if ok && (!hit || h.Fraction < first.Fraction) && w.Stops(bodies[i].Def, h) {
				first, hit, body = h, true, &bodies[i]
			}
		}
		if !hit {
			pose.At = to
			break
		}
		at := pose.At.Lerp(beyond, first.Fraction)
		impact = Impact{Wall: body == nil || body.Def.Mass == 0, From: pose.At, At: at, Normal: first.Normal}
		if !impact.Wall {
			impact.Body = body
			pose.At = at
			break
		}
		left -= min(pose.At.Dist(at)/velocity.Len(), left)
		pose.At = at.Add(first.Normal.Scale(clearance))
		if f.Bounce == 0 || first.Fraction == 0 {
			velocity = Vec{}
			break
		}
		velocity = velocity.Sub(first.Normal.Scale((1 + f.Bounce) * velocity.Dot(first.Normal)))
	}
	return m.WithPose(pose).WithVelocity(velocity), impact
}
