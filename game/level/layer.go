package level

import (
	"cmp"
	"fmt"

	"github.com/hindsight/hindsight/game/level/internal/tiled"
)

// This file sorts what is on a layer into walls, other things, and what is left out.

func (b *builder) readLayer(m *tiled.Map, l *tiled.Layer) {
	layerClass := classOfLayer(l)
	used, unused := 0, 0
	solid := b.collides(l.Properties) || holdsObstacles(l)
	take := func(t thing, class string) {
		if class == "" && (solid || b.collides(t.Properties) || len(t.Collisions) > 0) && t.Shape != tiled.Point {
			class = "wall"
		}
		if isMarker(class) && t.Shape != tiled.Point && (solid || b.isSolid(t)) { // a pole or a cannon, which is in the way
			class = "wall"
		}
		if class == "wall" && classNamed(t.Class) == "" && b.saysOfSolid(t.Properties, falseWords) {
			class = ""
		}
		t.class = class
		switch {
		case t.Shape == tiled.Text:
			unused++
			return
		case class == "":
			b.passOver(t)
			unused++
			return
		case class == "wall":
			b.addWall(t)
		default:
			b.things = append(b.things, t)
		}
		used++
	}
	for _, c := range l.Cells {
		if c.Plain() && layerClass == "" && !solid {
			b.unusedShapes++
			unused++
			continue
		}
		b.painted++
		if b.painted <= maxPainted && len(b.things) < 1000 {
			t := thing{Object: m.Paint(l, c), layer: l, painted: true}
			take(t, cmp.Or(classNamed(t.Class), layerClass))
		}
	}
	for _, o := range l.Objects {
		t, class := thing{Object: o, layer: l}, classNamed(o.Class)
		unknown := o.Class != "" && class == ""
		if o.Class == "" || unknown && b.goesByPlace(t, layerClass) {
			class = cmp.Or(layerClass, classNamed(o.Name))
		}
		solidByLayer := solid && b.goesByPlace(t, "wall")
		named := classNamed(o.Name)
		switch {
		case o.Shape == tiled.Text:
		case unknown && (class != "" || solidByLayer):
			b.warnf("layer %.40q: there is no class %.40q, so an object that has it counts as a %s",
				l.Name, o.Class, cmp.Or(class, "wall"))
		case unknown && len(o.Collisions) == 0 && !b.collides(o.Properties):
			b.warn(t, fmt.Sprintf("there is no class %.40q, so it is left out", o.Class))
			b.passOver(t)
			unused++
			continue
		case class == "" && hintIn(o.Name) != "":
			b.warn(t, fmt.Sprintf("if it is a %s, give it that class", hintIn(o.Name)))
		case o.Class == "" && named != "" && class == "wall" && o.Shape == tiled.Point: // which no wall can be
			class = named
		case o.Class == "" && named != "" && isMarker(class): // a layer of flags or weapons may hold other things too
			class = named
		case o.Class == "" && named != "" && named != class:
			b.warn(t, fmt.Sprintf("it counts as a %s, by its layer; if it is a %s, give it that class", class, named))
		}
		take(t, class)
	}
	b.sumUp(l, used, unused)
}

// isMarker reports whether a class is one that maps of earlier releases may use for something else.
func isMarker(class string) bool { return class == "flag" || class == "weapon" }

// isSolid reports whether a thing says that it is, or lies on a layer of walls or in a group of them.
func (b *builder) isSolid(t thing) bool {
	amongWalls := classOfLayer(t.layer) == "wall" || classOfLayer(t.layer.Group) == "wall"
	return amongWalls || len(t.Collisions) > 0 || b.collides(t.Properties)
}

// goesByPlace reports whether an object of an unknown class is read like one that has none, on a layer of a class.
// A point is not, among walls, since it cannot be one. Nor is an object that is solid by itself.
func (b *builder) goesByPlace(t thing, layerClass string) bool {
	solid := len(t.Collisions) > 0 || b.collides(t.Properties)
	return b.manner != literal && !solid && (layerClass != "wall" || t.Shape != tiled.Point)
}

// passOver takes note of a thing that means nothing in the arena.
func (b *builder) passOver(t thing) {
	if t.Shape == tiled.Point {
		return
	}
	b.unusedShapes++
	if len(b.Warnings) < mostLines {
		doubt := b.doubtOfSolid(t.Properties)
		if doubt != "" {
			b.warn(t, doubt)
		}
	}
}

func (b *builder) sumUp(l *tiled.Layer, used, unused int) {
	name, kind := fmt.Sprintf("layer %.40q", l.Name), "objects"
	if len(l.Cells) > 0 {
		kind = "tiles"
	}
	if l.Image {
		note(&b.Ignored, name+": an image")
	} else if unused > 0 {
		note(&b.Ignored, fmt.Sprintf("%s: %d of %d %s", name, unused, used+unused, kind))
	}
	class := hintIn(l.Name)
	if class != "" && used == 0 && unused > 0 {
		b.warnf("%s is left out; if it is for the class %s, give it that", name, class)
	}
	class = classOfLayer(l)
	if l.Class != "" && classNamed(l.Class) == "" && class != "" && used > 0 {
		b.warnf("%s: there is no class %.40q, so it goes by its name, as a layer for the class %s", name, l.Class, class)
	}
	doubt := b.doubtOfSolid(l.Properties)
	if doubt != "" && used == 0 && len(l.Cells) > 0 {
		note(&b.Warnings, name+": "+doubt)
	}
	if l.Parallax && used > 0 {
		note(&b.Warnings, name+": its parallax is ignored, so things stand where they would without it")
	}
}
