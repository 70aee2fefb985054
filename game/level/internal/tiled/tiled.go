// Package tiled reads the maps that the Tiled editor saves, as XML or JSON, into objects and painted tiles. It knows
// nothing of the arena. All that it returns is measured in tiles, from the top left of the map.
package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/physics"
)

// MaxBytes is the limit of a map, with its tilesets and templates.
const MaxBytes = 32 << 20

const (
	maxCells    = 2 << 20 // in all layers
	maxWork     = 4 << 20
	maxFiles    = 1000
	maxElements = 300_000 // in a file; each may take hundreds of bytes once read
	maxDepth    = 32      // of groups, and of templates
)

// Errors that no editor's file has.
var (
	ErrTooLarge = errors.New("the map is too large")
	ErrLoop     = errors.New("the map never ends")
)

// Map is a map, with its groups flattened. An infinite one is cropped to its content.
type Map struct {
	Size       physics.Vec
	Infinite   bool
	Origin     physics.Vec // where the editor has the top left, which is zero unless the map is infinite
	Properties Properties
	Layers     []*Layer // all but groups
	Warnings   []string
	Faults     []error // of layers whose tiles cannot be read

	grid physics.Vec // pixels to the tile
}

// Layer is a layer of objects or tiles, or an image.
type Layer struct {
	Name, Class string
	Group       *Layer     // that it is in, or nil
	Properties  Properties // with those of its groups
	Parallax    bool       // the editor draws it elsewhere as the view moves
	Image       bool
	Objects     []Object
	Cells       []Cell

	offset physics.Vec // pixels
}

// Cell is a painted tile.
type Cell struct {
	at   physics.Vec
	gid  uint32
	set  *tileset
	tile *tile
}

// Plain reports whether its tileset gives the tile no class, property or collision shape.
func (c Cell) Plain() bool {
	t := c.tile
	return t == nil || t.Type == "" && t.Class == "" && len(t.Properties) == 0 && len(t.ObjectGroup.Objects) == 0
}

// Object is a shape, or a tile that has been placed or painted.
type Object struct {
	ID          int
	Name, Class string     // its own, or else its template's; the class may be its tile's
	Properties  Properties // likewise, and under those its layer's
	Figure
	Collisions []Figure // of its tile
	// Unknown says that its template is missing, so that nothing is sure but its place.
	Unknown bool
}

type reader struct {
	Map
	file          *mapFile
	dir           string
	tilesets      []*tileset // by first id, after an empty one
	tilesetFiles  map[string]*tileset
	templateFiles map[string]*templateFile
	bytes, work   int
	cells         float64
	err           error
}

func (r *reader) fail(err error) { r.err = cmp.Or(r.err, err) }

// Read reads a map. dir is the folder of its file, for its tilesets and templates; if that is empty, no file is opened.
func Read(text []byte, dir string) (*Map, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("%w: the file is over %d MiB", ErrTooLarge, MaxBytes>>20)
	}
	f, err := decode[mapFile](text)
	switch {
	case err != nil:
		return nil, fmt.Errorf("the map cannot be read: %w", err)
	case !(f.TileWidth >= 1 && f.TileHeight >= 1):
		return nil, errors.New("this is not a Tiled map: it has no tile size")
	case f.Width == 0 && f.Orientation == "" && len(f.Tilesets) == 0 && !f.Infinite:
		return nil, errors.New("this is not a Tiled map: it has no size, as a tileset has none")
	case f.Orientation != "" && !strings.EqualFold(f.Orientation, "orthogonal"):
		return nil, fmt.Errorf("the map is %.20q, and must be orthogonal", f.Orientation)
	}
	r := &reader{
		file: f, dir: dir, bytes: len(text), tilesets: []*tileset{{}},
		tilesetFiles: map[string]*tileset{}, templateFiles: map[string]*templateFile{},
	}
	r.Map = Map{
		Size:       physics.Vec{X: f.Width, Y: f.Height},
		Infinite:   f.Infinite,
		Properties: f.Properties,
		grid:       physics.Vec{X: f.TileWidth, Y: f.TileHeight},
	}
	for _, set := range f.Tilesets {
		r.tilesets = append(r.tilesets, r.openTileset(set, ""))
	}
	slices.SortStableFunc(r.tilesets, func(a, b *tileset) int { return cmp.Compare(a.FirstGID, b.FirstGID) })
	r.walk(f.Layers, nil, 0)
	if r.err != nil {
		return nil, r.err
	}
	if f.Infinite {
		r.crop()
	}
	return &r.Map, nil
}

func (r *reader) walk(layers []layer, group *Layer, depth int) {
	if depth > maxDepth {
		r.fail(fmt.Errorf("%w: its groups are more than %d deep", ErrTooLarge, maxDepth))
	}
	parent := cmp.Or(group, &Layer{})
	for i := 0; i < len(layers) && r.err == nil; i++ {
		from := &layers[i]
		l := &Layer{
			Name: from.Name, Class: from.Class, Group: group, Properties: r.inherit(from.Properties, parent.Properties),
			Parallax: parent.Parallax || valueOr(from.ParallaxX, 1) != 1 || valueOr(from.ParallaxY, 1) != 1,
			offset:   parent.offset.Add(physics.Vec{X: from.OffsetX, Y: from.OffsetY}),
		}
		switch cmp.Or(from.Type, from.XMLName.Local) {
		case "editorsettings":
			continue
		case "tilelayer", "layer":
			var err error
			l.Cells, err = r.readCells(from)
			if errors.Is(err, ErrTooLarge) {
				r.fail(fmt.Errorf("layer %.40q: %w", l.Name, err))
			} else if err != nil {
				r.Faults = append(r.Faults, fmt.Errorf("layer %.40q: %w", l.Name, err))
			}
		case "imagelayer":
			l.Image = true
		default:
			r.walk(from.Layers, l, depth+1)
			if len(from.Objects) == 0 {
				continue
			}
		}
		for j := 0; j < len(from.Objects) && r.err == nil; j++ {
			l.Objects = append(l.Objects, r.place(from.Objects[j], l))
		}
		r.Layers = append(r.Layers, l)
	}
}

// spend counts work that a small file can multiply, by using a large tile or template many times.
func (r *reader) spend(n int) {
	r.work += n
	if r.work > maxWork {
		r.fail(fmt.Errorf("%w: it has too many objects, corners or properties", ErrTooLarge))
	}
}

func (r *reader) inherit(own, under Properties) Properties {
	r.spend(len(own) + len(under))
	return own.over(under)
}

func valueOr[T float64 | string](p *T, otherwise T) T {
	if p == nil {
		return otherwise
	}
	return *p
}

// crop moves the content to the top left, and fits the map to it, with room around each point.
func (m *Map) crop() {
	lo, hi := physics.Vec{X: math.Inf(1), Y: math.Inf(1)}, physics.Vec{X: math.Inf(-1), Y: math.Inf(-1)}
	include := func(p physics.Vec, margin float64) {
		lo = physics.Vec{X: min(lo.X, p.X-margin), Y: min(lo.Y, p.Y-margin)}
		hi = physics.Vec{X: max(hi.X, p.X+margin), Y: max(hi.Y, p.Y+margin)}
	}
	for _, l := range m.Layers {
		for _, c := range l.Cells {
			include(c.at.Add(m.inTiles(l.offset)).Add(physics.Vec{X: 0.5, Y: 0.5}), 0.5)
		}
		for _, o := range l.Objects {
			for i := 0; i < len(o.Outline) && o.Shape != Text; i++ {
				include(o.Outline[i], 0)
			}
			if o.Shape == Point {
				include(o.Centre, 1)
			}
		}
	}
	m.Size = physics.Vec{}
	if lo.X > hi.X {
		return
	}
	const hair = 1e-6
	lo = physics.Vec{X: math.Floor(lo.X + hair), Y: math.Floor(lo.Y + hair)}
	m.Size = physics.Vec{X: math.Ceil(hi.X - hair), Y: math.Ceil(hi.Y - hair)}.Sub(lo)
	m.Origin = lo
	for _, l := range m.Layers {
		l.offset = l.offset.Sub(physics.Vec{X: lo.X * m.grid.X, Y: lo.Y * m.grid.Y})
		for i := range l.Objects {
			o := &l.Objects[i]
			o.move(lo.Scale(-1))
			for j := range o.Collisions {
				o.Collisions[j].move(lo.Scale(-1))
			}
		}
	}
}

func (m *Map) inTiles(p physics.Vec) physics.Vec {
	return physics.Vec{X: p.X / m.grid.X, Y: p.Y / m.grid.Y}
}
