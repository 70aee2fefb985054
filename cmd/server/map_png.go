package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"

	"golang.org/x/image/vector"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/physics"
)

// plan is a picture of a map, drawn without a graphics card.
type plan struct {
	*image.RGBA
	scale  float64 // pixels to the metre
	raster vector.Rasterizer
}

func (p *plan) fill(rgb uint32, corners ...physics.Vec) {
	var box image.Rectangle
	for _, v := range corners {
		x, y := int(math.Floor(v.X*p.scale)), int(math.Floor(v.Y*p.scale))
		box = box.Union(image.Rect(x, y, x+1, y+1))
	}
	box = box.Intersect(p.Rect)
	if box.Empty() {
		return
	}
	p.raster.Reset(box.Dx(), box.Dy())
	for i, v := range corners {
		to := p.raster.LineTo
		if i == 0 {
			to = p.raster.MoveTo
		}
		to(float32(v.X*p.scale)-float32(box.Min.X), float32(v.Y*p.scale)-float32(box.Min.Y))
	}
	p.raster.ClosePath()
	p.raster.DrawOp = draw.Over
	p.raster.Draw(p.RGBA, box, image.NewUniform(color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}), image.Point{})
}

func (p *plan) box(rgb uint32, pose physics.Pose, w, h float64) {
	var corners []physics.Vec
	for _, v := range []physics.Vec{{X: -w, Y: -h}, {X: w, Y: -h}, {X: w, Y: h}, {X: -w, Y: h}} {
		corners = append(corners, v.Scale(0.5).Rotate(pose.Angle).Add(pose.At))
	}
	p.fill(rgb, corners...)
}

func (p *plan) disc(rgb uint32, at physics.Vec, radius float64) {
	var corners [32]physics.Vec
	for i := range corners {
		corners[i] = at.Add(physics.Heading(2 * math.Pi * float64(i) / float64(len(corners))).Scale(radius))
	}
	p.fill(rgb, corners[:]...)
}

func savePlan(path string, l *level.Level) error {
	if err := checkOverwrite(path); err != nil {
		return err
	}
	const (
		floor  = 0xece7dc
		grid   = 0xd9d3c5
		wall   = 0x39445e
		gate   = 0x9068e8
		white  = 0xffffff
		crate  = 0xb9854a
		health = 0x2fa85c
		ammo   = 0x1f9fc9
		weapon = 0xa8284c
	)
	teams := [...]uint32{0xf08a24, 0x2f7fe0}
	p := &plan{scale: min(32, 1920/max(l.Size.X, l.Size.Y))}
	p.RGBA = image.NewRGBA(image.Rect(0, 0, int(l.Size.X*p.scale), int(l.Size.Y*p.scale)))
	p.box(floor, physics.Pose{At: l.Size.Scale(0.5)}, l.Size.X, l.Size.Y)
	for at := 1.0; at < max(l.Size.X, l.Size.Y); at++ {
		p.box(grid, physics.Pose{At: physics.Vec{X: at}}, 1/p.scale, 2*l.Size.Y)
		p.box(grid, physics.Pose{At: physics.Vec{Y: at}}, 2*l.Size.X, 1/p.scale)
	}
	for _, g := range l.Goals {
		p.fill(teams[g.Team], g.Posts[0], g.Posts[1], g.Posts[1].Add(g.Back), g.Posts[0].Add(g.Back))
	}
	for _, s := range l.Switches {
		way := l.Gates[s.Gate].Pose.At.Sub(s.At)
		p.box(gate, physics.Pose{At: s.At.Add(way.Scale(0.5)), Angle: way.Angle()}, way.Len(), 0.04)
		p.disc(gate, s.At, game.SwitchRadius)
	}
	for _, w := range l.Walls {
		p.fill(wall, w.Outline...)
	}
	for _, g := range l.Gates {
		p.box(gate, g.Pose, g.Size.X, g.Size.Y)
		if g.Open {
			p.box(floor, g.Pose, g.Size.X-0.2, g.Size.Y-0.2)
		}
	}
	for _, r := range l.RacksInPlay() {
		p.box(weapon, physics.Pose{At: r.At, Angle: math.Pi / 4}, 0.9, 0.9)
		p.disc(floor, r.At, 0.25)
	}
	for _, x := range l.Pickups {
		at := physics.Pose{At: x.At}
		if x.Health {
			p.box(health, at, 0.9, 0.3)
			p.box(health, at, 0.3, 0.9)
		} else {
			p.box(ammo, at, 0.7, 0.7)
		}
	}
	for _, x := range l.Props {
		if x.Ball {
			p.disc(0x8a93a8, x.Pose.At, level.BallRadius)
		} else {
			p.box(crate, x.Pose, level.CrateSide, level.CrateSide)
		}
	}
	for _, at := range l.Spawns {
		p.disc(wall, at, level.PlayerRadius)
		p.disc(white, at, 0.4)
	}
	for team, spawns := range l.TeamSpawns {
		for _, at := range spawns {
			p.disc(teams[team], at, 0.4)
		}
	}
	for _, f := range l.Flags {
		top := f.At.Add(physics.Vec{Y: -1.8})
		p.disc(teams[f.Team], f.At, game.FlagReach)
		p.disc(white, f.At, game.FlagReach-0.15)
		p.fill(teams[f.Team], top, top.Add(physics.Vec{X: 1.4, Y: 0.5}), top.Add(physics.Vec{Y: 1}))
		p.box(wall, physics.Pose{At: f.At.Lerp(top, 0.5)}, 0.14, f.At.Dist(top))
	}
	var file bytes.Buffer
	if err := png.Encode(&file, p.RGBA); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}

// checkOverwrite refuses a path that holds anything but a picture, such as the map itself.
func checkOverwrite(path string) error {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil //nolint:nilerr // there is nothing to lose, and writing tells of any other trouble
	}
	old, err := os.Open(path)
	if err != nil {
		return err
	}
	defer old.Close()
	if _, err := png.DecodeConfig(old); err != nil {
		return fmt.Errorf("%s exists and is no PNG, so it is left alone: give -png another name", path)
	}
	return nil
}
