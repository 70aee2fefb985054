package tiled

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"github.com/hindsight/hindsight/netcode/textfile"
)

// This file follows a map to its tilesets and templates.

// ReadFile returns the text of a map, a tileset or a template.
func ReadFile(path string) ([]byte, error) {
	text, err := textfile.ReadRegular(path, MaxBytes)
	if errors.Is(err, textfile.ErrTooLarge) {
		return nil, fmt.Errorf("%w: %s is over %d MiB", ErrTooLarge, path, MaxBytes>>20)
	}
	return text, err
}

func (r *reader) warnf(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

// beside returns the path of a file that another names, relative to the map's folder.
func beside(file, name string) string {
	name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(file), name)
}

// load reads a tileset or a template once. It returns nil for one that cannot be had, after saying why.
func load[T tileset | templateFile](r *reader, cache map[string]*T, what, path string) *T {
	loaded, tried := cache[path]
	if tried || r.err != nil {
		return loaded
	}
	text, err := []byte(nil), errors.New("only a map that is read from a file can have others beside it")
	switch {
	case strings.HasPrefix(path, `\\`): // Windows would contact that host
		err = errors.New("it is on another computer")
	case r.dir != "" && filepath.IsAbs(path):
		text, err = ReadFile(path)
	case r.dir != "":
		text, err = ReadFile(filepath.Join(r.dir, path))
	}
	r.spend(8 * (bytes.Count(text, []byte("{")) + bytes.Count(text, []byte("<"))))
	r.bytes += len(text)
	if r.bytes > MaxBytes || errors.Is(err, ErrTooLarge) || len(cache) == maxFiles {
		const over = "%w: with its tilesets and templates it is over %d MiB, or over %d files"
		r.fail(fmt.Errorf(over, ErrTooLarge, MaxBytes>>20, maxFiles))
		return nil
	}
	cache[path] = nil
	if err == nil {
		cache[path], err = decode[T](text)
	}
	if errors.Is(err, os.ErrNotExist) {
		err = errors.New("there is no such file")
	}
	if err != nil {
		r.warnf("the %s %.80q cannot be read, so whatever it says is left out: %v", what, filepath.ToSlash(path), err)
	}
	return cache[path]
}

// openTileset returns a tileset that a file has or names, ready for use.
func (r *reader) openTileset(set tileset, file string) *tileset {
	shared := &set
	if set.Source != "" {
		shared = cmp.Or(load(r, r.tilesetFiles, "tileset", beside(file, set.Source)), shared)
	}
	if shared.byID == nil {
		shared.byID = map[uint32]*tile{}
		for i := range shared.Tiles {
			t := &shared.Tiles[i]
			shared.byID[t.ID] = t
			hasTemplate := slices.ContainsFunc(t.ObjectGroup.Objects, func(o object) bool { return o.Template != "" })
			if hasTemplate && len(r.Warnings) < maxFiles {
				r.warnf("a collision shape of tile %d comes from a template, and is left out: detach it", t.ID)
			}
		}
		for id, properties := range shared.TileProperties {
			shared.byID[id] = cmp.Or(shared.byID[id], &tile{})
			shared.byID[id].Properties = properties
		}
	}
	opened := *shared
	opened.FirstGID = set.FirstGID
	return &opened
}

// gidMask leaves out the bits of a tile's id that say how it is flipped.
const gidMask = 1<<28 - 1

// tilesetOf returns the one of the map's that holds a tile, or an empty one.
func (r *reader) tilesetOf(gid uint32) *tileset {
	i := sort.Search(len(r.tilesets), func(i int) bool { return r.tilesets[i].FirstGID > gid&gidMask })
	return r.tilesets[i-1]
}

// tile returns what the tileset says of one, or nil.
func (s *tileset) tile(gid uint32) *tile { return s.byID[gid&gidMask-s.FirstGID] }

// resolve fills in what an object leaves to its template, and returns the tileset of its tile. It reports false if the
// template cannot be had. within lists the templates that have led here.
func (r *reader) resolve(o *object, set *tileset, within []string) (_ *tileset, ok bool) {
	if o.Template == "" {
		return set, true
	}
	path := beside(strings.Join(within[max(len(within)-1, 0):], ""), o.Template)
	if slices.Contains(within, path) || len(within) == maxDepth {
		r.fail(fmt.Errorf("%w: the template %.80q is made from itself, or from too many others", ErrLoop, o.Template))
		return set, false
	}
	file := load(r, r.templateFiles, "template", path)
	if file == nil || file.Object == nil {
		return set, false
	}
	base, baseSet := *file.Object, &tileset{}
	if file.Tileset != nil {
		baseSet = r.openTileset(*file.Tileset, path)
	}
	baseSet, ok = r.resolve(&base, baseSet, append(within, path))
	o.Name = cmp.Or(o.Name, base.Name)
	o.Type = cmp.Or(o.Type, o.Class, base.Type, base.Class)
	o.Properties = o.Properties.over(base.Properties)
	o.Width = cmp.Or(o.Width, base.Width)
	o.Height = cmp.Or(o.Height, base.Height)
	o.Rotation = cmp.Or(o.Rotation, base.Rotation)
	if o.shape() == Rectangle {
		o.GID, set = base.GID, baseSet
		o.Point = base.Point
		o.Ellipse = base.Ellipse
		o.Capsule = base.Capsule
		o.Text = base.Text
		o.Polygon = base.Polygon
		o.Polyline = base.Polyline
	}
	return set, ok
}
