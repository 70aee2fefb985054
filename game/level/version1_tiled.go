package level

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hindsight/hindsight/netcode/textfile"
	"github.com/hindsight/hindsight/physics"
)

// tiledMap is the part of Tiled's format that matters here. Lengths are in pixels, but Width and Height in tiles.
type tiledMap struct {
	Orientation           string
	Width, Height         float64
	TileWidth, TileHeight float64
	Infinite              bool
	Layers                []layer
	Tilesets              []tileset
	Properties            properties
}

type layer struct {
	Type, Name, Class string
	OffsetX, OffsetY  float64
	Layers            []layer // of a group
	Objects           []object
}

type object struct {
	ID                  int
	Name, Type, Class   string // Tiled 1.9 alone writes "class"
	X, Y, Width, Height float64
	Rotation            float64 // degrees clockwise, about X, Y
	GID                 uint32  // a tile
	Point, Ellipse      bool
	Polygon, Polyline   []physics.Vec
	Template            string
	Text                *struct{}
	Properties          properties

	class  string
	offset physics.Vec
	anchor physics.Vec // where X, Y lies in the object, as shares of its size
	tile   physics.Vec // pixels to the metre
}

type properties []struct {
	Name  string
	Value json.RawMessage
}

// text returns a property of any type as text, or "".
func (ps properties) text(name string) string {
	for _, p := range ps {
		if strings.EqualFold(strings.TrimSpace(p.Name), name) {
			s := string(p.Value)
			_ = json.Unmarshal(p.Value, &s) // a number or a truth value stays as written
			return strings.TrimSpace(s)
		}
	}
	return ""
}

func decode(data []byte) (*tiledMap, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("the map is larger than %d KiB", MaxBytes>>10)
	}
	data, err := textfile.Decode(data)
	data = bytes.TrimRight(data, " \t\r\n\x1a")
	switch {
	case err != nil:
		return nil, fmt.Errorf("the map is not text: %w", err)
	case len(data) == 0:
		return nil, errors.New("the map is empty")
	case bytes.HasPrefix(bytes.TrimSpace(data), []byte("<")):
		return nil, errors.New("the map is XML: in Tiled, save it as a JSON map file (.tmj)")
	}
	var m tiledMap
	if err := json.Unmarshal(data, &m); err != nil {
		syntax, ok := errors.AsType[*json.SyntaxError](err)
		if ok {
			return nil, fmt.Errorf("the map is not JSON, at line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
		}
		wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
		if ok {
			return nil, fmt.Errorf("this is not a Tiled map: %s cannot be %s", cmp.Or(wrong.Field, "the whole"), wrong.Value)
		}
		return nil, err
	}
	switch {
	case m.TileWidth < 1 || m.TileHeight < 1:
		return nil, errors.New("this is not a Tiled map: it has no tile size")
	case m.Orientation != "" && !strings.EqualFold(m.Orientation, "orthogonal"):
		return nil, fmt.Errorf("the map is %.20q, and must be orthogonal", m.Orientation)
	case m.Infinite:
		return nil, errors.New("the map is infinite, and an arena needs edges: in Tiled, untick Infinite in Map Properties")
	}
	return &m, nil
}

// classOf returns the first of names that is a class of object, singular or plural, in any case. It is "" if none is.
func classOf(names ...string) string {
	for _, name := range names {
		name = strings.ToLower(strings.TrimSpace(name))
		for _, class := range []string{"wall", "gate", "spawn", "crate", "ball", "health", "ammo", "switch"} {
			if name == class || name == class+"s" || name == class+"es" {
				return class
			}
		}
	}
	return ""
}

// objects returns the objects that have a class: their own, their tile's, or else that of their layer.
func (m *tiledMap) objects() (all []object, err error) {
	var painted *layer
	var walk func(layers []layer, offset physics.Vec, inherited string)
	walk = func(layers []layer, offset physics.Vec, inherited string) {
		for _, l := range layers {
			offset, class := offset.Add(physics.Vec{X: l.OffsetX, Y: l.OffsetY}), classOf(l.Class, l.Name, inherited)
			if l.Type == "tilelayer" && class == "wall" {
				painted = &l
			}
			for _, o := range l.Objects {
				o.offset, o.tile = offset, physics.Vec{X: m.TileWidth, Y: m.TileHeight}
				fault := m.classify(&o, class)
				if fault != nil {
					err = cmp.Or(err, fmt.Errorf("%v: %w", o, fault))
				} else if o.class != "" {
					all = append(all, o)
				}
			}
			walk(l.Layers, offset, class)
		}
	}
	walk(m.Layers, physics.Vec{}, "")
	if err == nil && painted != nil && !slices.ContainsFunc(all, func(o object) bool { return o.class == "wall" }) {
		err = fmt.Errorf("layer %.40q: painted tiles are not solid: draw the walls as shapes on an object layer", painted.Name)
	}
	return all, err
}

// classify sets an object's class and anchor. It fails if they are kept in another file, which no client would have.
func (m *tiledMap) classify(o *object, layerClass string) error {
	own, set := cmp.Or(o.Type, o.Class), m.tilesetOf(o.GID)
	if o.GID != 0 {
		own = cmp.Or(own, set.classOf(o.GID))
		o.anchor = set.anchor()
	}
	if o.Text == nil {
		o.class = classOf(cmp.Or(own, layerClass))
	}
	switch {
	case o.Template != "" && (own == "" || o.class != ""):
		return fmt.Errorf("it is made from the template file %.40q: detach it in Tiled, or export with Detach templates", o.Template)
	case set.Source != "" && own == "" && o.class == "":
		return fmt.Errorf("its class is in the tileset file %.40q: give it one of its own, or embed the tileset", set.Source)
	case o.class == "" && layerClass != "" && o.Text == nil: // more likely a slip than a note
		return fmt.Errorf("there is no class %.40q: correct that, or move it off the %s layer", own, layerClass)
	}
	return nil
}

func (o object) String() string {
	class := cmp.Or(o.class, "object")
	if o.Name == "" {
		return fmt.Sprintf("the %s with id %d", class, o.ID)
	}
	return fmt.Sprintf("%s %.40q (id %d)", class, o.Name, o.ID)
}

func (o object) angle() float64 { return math.Mod(o.Rotation, 360) * math.Pi / 180 }

func (o object) size() physics.Vec { return physics.Vec{X: o.Width / o.tile.X, Y: o.Height / o.tile.Y} }

// place returns where a point of the object, in its own pixels, lies in the world.
func (o object) place(x, y float64) physics.Vec {
	x, y = x-o.anchor.X*o.Width, y-o.anchor.Y*o.Height
	p := physics.Vec{X: x, Y: y}.Rotate(o.angle()).Add(physics.Vec{X: o.X, Y: o.Y}).Add(o.offset)
	return physics.Vec{X: p.X / o.tile.X, Y: p.Y / o.tile.Y}
}

func (o object) centre() physics.Vec { return o.place(o.Width/2, o.Height/2) }

func (o object) outline() (points []physics.Vec, err error) {
	const ellipseCorners = 16
	switch {
	case o.Polygon != nil:
		for _, p := range o.Polygon {
			points = append(points, o.place(p.X, p.Y))
		}
	case o.Polyline != nil || o.Point:
		return nil, errors.New("a wall must be a rectangle, an ellipse or a closed polygon")
	case o.Ellipse:
		for i := range ellipseCorners {
			h := physics.Heading(2 * math.Pi * float64(i) / ellipseCorners)
			points = append(points, o.place((1+h.X)*o.Width/2, (1+h.Y)*o.Height/2))
		}
	default:
		points = []physics.Vec{o.place(0, 0), o.place(o.Width, 0), o.place(o.Width, o.Height), o.place(0, o.Height)}
	}
	return points, nil
}

// gateAmong returns the index of the gate that a switch names, by id or by name.
func (o object) gateAmong(gates []object) (int, error) {
	want := o.Properties.text("gate")
	if want == "" || want == "0" {
		return 0, errors.New(`it works no gate: give it a property "gate" that points at one`)
	}
	i := slices.IndexFunc(gates, func(g object) bool { return strconv.Itoa(g.ID) == want })
	if i >= 0 {
		return i, nil
	}
	named := func(g object) bool { return strings.EqualFold(strings.TrimSpace(g.Name), want) }
	i = slices.IndexFunc(gates, named)
	switch {
	case i < 0:
		return 0, fmt.Errorf("there is no gate %.40q", want)
	case slices.ContainsFunc(gates[i+1:], named):
		return 0, fmt.Errorf("more than one gate is named %.40q", want)
	}
	return i, nil
}
