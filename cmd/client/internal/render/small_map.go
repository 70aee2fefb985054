package render

import (
	"math"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

// This file helps a player to find their way on a map that is larger than the picture.

// showsPart reports whether the camera leaves some of the map out.
func showsPart(v *view) bool {
	size, area := v.Scene.World.Level.Size, v.Camera.Area
	return v.Metres(size.X) > area.W+1 || v.Metres(size.Y) > area.H+1
}

// smallMapBox returns where the small map goes in the part of the world that the HUD leaves clear: the bottom right, or on a
// compact screen, where a thumb is there, the top right. It is empty if no small map is needed.
func smallMapBox(v *view, free paint.Rect, compact bool) paint.Rect {
	const margin, aboveScaleBar = 8, 30
	l := v.Scene.World.Level
	if !overlay.IsLarge(Bounds(l)) || !showsPart(v) || v.Scene.Round.Over {
		return paint.Rect{}
	}
	most := paint.Pt(min(216, 0.3*free.W), min(140, 0.26*free.H))
	scale := min(most.X/l.Size.X, most.Y/l.Size.Y)
	box := paint.Rect{W: scale * l.Size.X, H: scale * l.Size.Y}
	box.X = free.X + free.W - box.W - margin
	box.Y = free.Y + free.H - box.H - aboveScaleBar
	if compact {
		box.Y = free.Y + margin
	}
	return box
}

// drawSmallMap draws the walls, the part that is in the picture, the player's side and the mode's landmarks.
func drawSmallMap(v *view, box paint.Rect) {
	scene, l := v.Scene, v.Scene.World.Level
	opacity := v.opacityOver(box)
	camera := paint.Camera{Area: box, Centre: paint.Point(l.Size.Scale(0.5)), Zoom: box.W / l.Size.X}
	small := &art.Pen{Canvas: v.Canvas, Camera: camera, Scene: scene, Frame: v.Frame}
	v.drawBacking(box.Inset(-3, -3), 5, 0.85*opacity)
	v.Canvas.Frame(box.Inset(-3, -3), 5, 1, paint.Muted.Fade(0.6*opacity))
	v.Clip(box, func() {
		left, top := v.Camera.ToWorld(v.Camera.Area.At(0, 0))
		corner, shrink := camera.ToCanvas(left, top), camera.Zoom/v.Camera.Zoom
		shown := paint.Rect{X: corner.X, Y: corner.Y, W: shrink * v.Camera.Area.W, H: shrink * v.Camera.Area.H}
		v.Fill(shown, 2, paint.Bright.Fade(0.1*opacity))
		drawSmallWalls(small, opacity)
	})
	size := min(max(box.W/55, 2.4), 3.6)
	for _, p := range onSmallMap(scene) {
		if p.Seat == scene.Seat {
			v.Disc(small.At(p.At), size+2.2, paint.Bright)
			v.Disc(small.At(p.At), size+0.8, paint.Night)
		}
		art.TeamMark(v.Canvas, p.Team, small.At(p.At), size, v.Colour(p.Seat))
	}
	for _, mark := range art.Landmarks(scene) {
		at := small.At(mark.At)
		if mark.Urgent {
			pulse := math.Mod(v.Seconds(), 1)
			v.Ring(at, size*(1.5+2.5*pulse), 1.5, mark.Colour.Fade(1-pulse))
		}
		mark.Icon(v.Canvas, at, 2.2*size)
	}
}

func drawSmallWalls(small *art.Pen, opacity float64) {
	l := small.Scene.World.Level
	var points []paint.Point
	for _, wall := range l.Walls {
		for _, piece := range wall.Pieces {
			points = points[:0]
			for _, corner := range piece.Corners() {
				points = append(points, small.At(corner))
			}
			small.Polygon(points, themeOf(l).top.Fade(0.85*opacity))
		}
	}
	for i, gate := range l.Gates {
		if small.Scene.Gates.Shut(i) {
			width, height := max(small.Metres(gate.Size.X), 2), max(small.Metres(gate.Size.Y), 2)
			small.Box(small.At(gate.Pose.At), width, height, gate.Pose.Angle, 0, 0, paint.Bright.Fade(0.8*opacity))
		}
	}
}

// onSmallMap returns the players whom the small map shows: the scene's own and their team-mates, and never a foe. A scene
// that is nobody's hides nothing, and so has everyone.
func onSmallMap(scene *game.Scene) (shown []*game.Player) {
	for i := range scene.Players {
		p := &scene.Players[i]
		if scene.Seat == 0 || p.Seat == scene.Seat || isTeamMate(scene, p) {
			shown = append(shown, p)
		}
	}
	return shown
}

// pointToLandmarks shows, at the edge of an area, the way to each of the mode's landmarks that is out of the picture.
func pointToLandmarks(v *view, area, smallMap paint.Rect) {
	const radius, tip = 14, 9
	if v.Scene.Seat == 0 || v.Scene.Round.Over {
		return
	}
	area = area.Inset(radius+tip+2, radius+tip+2)
	for _, mark := range art.Landmarks(v.Scene) {
		if !mark.PointedTo || v.Camera.Area.Holds(v.At(mark.At)) {
			continue
		}
		at := edgeToward(v, area, mark.At)
		if keepOut := smallMap.Inset(-radius-tip, -radius-tip); smallMap.W > 0 && keepOut.Holds(at) {
			at.X = keepOut.X
		}
		angle, _ := v.At(v.Scene.Eye).Toward(v.At(mark.At))
		v.Polygon([]paint.Point{at.Polar(angle, radius+tip), at.Polar(angle+0.6, radius), at.Polar(angle-0.6, radius)}, mark.Colour)
		v.Disc(at, radius, paint.Night.Mix(mark.Colour, 0.15))
		v.Ring(at, radius, 2, mark.Colour)
		mark.Icon(v.Canvas, at, 0.65*radius)
	}
}

// edgeToward returns where the line from the scene's eye to a place leaves an area.
func edgeToward(v *view, area paint.Rect, place physics.Vec) paint.Point {
	from, to := area.Nearest(v.At(v.Scene.Eye)), v.At(place)
	share := func(start, end, least, most float64) float64 {
		if end == start {
			return 1
		}
		return (min(max(end, least), most) - start) / (end - start)
	}
	t := min(share(from.X, to.X, area.X, area.X+area.W), share(from.Y, to.Y, area.Y, area.Y+area.H))
	return from.Add(t*(to.X-from.X), t*(to.Y-from.Y))
}
