package level

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hindsight/hindsight/physics"
)

// This file is the form in which a server sends a map, and a recording holds it. docs/map-format.md has the layout.

const (
	compactMagic = "\x00HMAP"
	// A map is written in the first format that holds all of it.
	plainFormat = 1
	flagsFormat = 2
	racksFormat = 3

	// A pixel is a whole number of units at 10, 16, 20, 32, 40 or 50 to the tile.
	unitsPerMetre  = 4000
	unitsPerRadian = 1 << 20
)

func isCompact(data []byte) bool { return bytes.HasPrefix(data, []byte(compactMagic)) }

type packer []byte

func (p *packer) number(n int)          { *p = binary.AppendVarint(*p, int64(n)) }
func (p *packer) angle(radians float64) { p.number(int(math.Round(radians * unitsPerRadian))) }

func (p *packer) text(s string) {
	p.number(len(s))
	*p = append(*p, s...)
}

func (p *packer) flag(on bool) {
	if on {
		p.number(1)
	} else {
		p.number(0)
	}
}

// point writes the way to it from another.
func (p *packer) point(v, from physics.Vec) {
	p.number(int(math.Round(v.X*unitsPerMetre) - math.Round(from.X*unitsPerMetre)))
	p.number(int(math.Round(v.Y*unitsPerMetre) - math.Round(from.Y*unitsPerMetre)))
}

func pack[T Wall | Gate | Prop | Pickup | Switch | Goal | Flag | Rack | physics.Vec](p *packer, list []T, one func(T)) {
	p.number(len(list))
	for _, item := range list {
		one(item)
	}
}

// Compact returns all that the game uses of the map, for [Parse]. Places are rounded to a quarter of a millimetre.
func (l *Level) Compact() []byte {
	var origin, last physics.Vec
	p := packer(compactMagic)
	format := plainFormat
	if len(l.Flags) > 0 {
		format = flagsFormat
	}
	if len(l.Racks) > 0 || l.Unarmed {
		format = racksFormat
	}
	p.number(format)
	p.text(l.Name)
	p.text(l.Theme)
	p.point(l.Size, origin)
	pack(&p, l.Walls, func(w Wall) {
		pack(&p, w.Outline, func(v physics.Vec) { p.point(v, last); last = v })
	})
	pack(&p, l.Gates, func(g Gate) {
		p.point(g.Pose.At, origin)
		p.angle(g.Pose.Angle)
		p.point(g.Size, origin)
		p.flag(g.Open)
	})
	pack(&p, l.Spawns, func(at physics.Vec) {
		p.point(at, origin)
		p.number(slices.IndexFunc(l.TeamSpawns[:], func(list []physics.Vec) bool { return slices.Contains(list, at) }))
	})
	pack(&p, l.Props, func(x Prop) { p.point(x.Pose.At, origin); p.angle(x.Pose.Angle); p.flag(x.Ball) })
	pack(&p, l.Pickups, func(x Pickup) { p.point(x.At, origin); p.flag(x.Health) })
	pack(&p, l.Switches, func(s Switch) { p.point(s.At, origin); p.number(s.Gate) })
	pack(&p, l.Goals, func(g Goal) {
		p.number(g.Team)
		p.point(g.Posts[0], origin)
		p.point(g.Posts[1], origin)
		p.point(g.Back, origin)
	})
	if format >= flagsFormat {
		pack(&p, l.Flags, func(f Flag) { p.point(f.At, origin); p.number(f.Team) })
	}
	if format >= racksFormat {
		pack(&p, l.Racks, func(r Rack) { p.point(r.At, origin); p.text(r.Weapon) })
		p.flag(l.Unarmed)
	}
	return p
}

// unpacker keeps its first error, and reads zeros from then on.
type unpacker struct {
	rest []byte
	err  error
}

var errDamaged = errors.New("it is cut short, or has a value out of range")

func (u *unpacker) number(least, most int) int {
	n, size := binary.Varint(u.rest)
	if u.err != nil || size <= 0 || n < int64(least) || n > int64(most) {
		u.err = cmp.Or(u.err, errDamaged)
		return 0
	}
	u.rest = u.rest[size:]
	return int(n)
}

func (u *unpacker) text() string {
	n := u.number(0, min(len(u.rest)-1, 160))
	n = min(n, len(u.rest))
	s := string(u.rest[:n])
	u.rest = u.rest[n:]
	return title(s)
}

func (u *unpacker) flag() bool { return u.number(0, 1) == 1 }
func (u *unpacker) angle() float64 {
	return float64(u.number(-7*unitsPerRadian, 7*unitsPerRadian)) / unitsPerRadian
}

func (u *unpacker) point(from physics.Vec) physics.Vec {
	const most = 3 * MaxSide * unitsPerMetre
	x, y := float64(u.number(-most, most)), float64(u.number(-most, most))
	return physics.Vec{
		X: (math.Round(from.X*unitsPerMetre) + x) / unitsPerMetre,
		Y: (math.Round(from.Y*unitsPerMetre) + y) / unitsPerMetre,
	}
}

func (u *unpacker) list(what string, most int, one func() error) {
	for i, n := 0, u.number(0, most); i < n && u.err == nil; i++ {
		err := one()
		if err != nil && u.err == nil {
			u.err = fmt.Errorf("%s %d: %w", what, i+1, err)
		}
	}
}

// expand reads the compact form, and checks it as thoroughly as a file.
func expand(data []byte) (*Level, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("the map is larger than %d KiB", MaxBytes>>10)
	}
	u := &unpacker{rest: data[len(compactMagic):]}
	format := u.number(1, math.MaxInt32)
	if format > racksFormat {
		return nil, fmt.Errorf("the map is in format %d, from a later version of the game", format)
	}
	var origin physics.Vec
	l := &Level{Name: u.text(), Theme: u.text(), Size: u.point(origin)}
	u.err = cmp.Or(u.err, checkSize(l.Size))
	l.expandWalls(u)
	gateName := func(i int) string { return fmt.Sprint("gate ", i+1) }
	u.list("gate", MaxGates, func() error {
		return l.placeGate(physics.Pose{At: u.point(origin), Angle: u.angle()}, u.point(origin), u.flag())
	})
	u.list("spawn", MaxSpawns, func() error { return l.addSpawn(u.point(origin), u.number(-1, 1), gateName) })
	u.list("prop", MaxProps, func() error {
		return l.placeProp(Prop{physics.Pose{At: u.point(origin), Angle: u.angle()}, u.flag()}, gateName)
	})
	u.list("pickup", MaxPickups, func() error { return l.addPickup(Pickup{u.point(origin), u.flag()}) })
	u.list("switch", MaxSwitches, func() error { return l.addSwitch(Switch{u.point(origin), u.number(0, len(l.Gates)-1)}) })
	u.list("goal", maxGoals, func() error {
		return l.placeGoal(Goal{u.number(0, 1), [2]physics.Vec{u.point(origin), u.point(origin)}, u.point(origin)})
	})
	if format >= flagsFormat {
		u.list("flag", maxFlags, func() error { return l.placeFlag(Flag{u.point(origin), u.number(0, 1)}, gateName) })
	}
	if format >= racksFormat {
		u.list("weapon", MaxRacks, func() error { return l.placeRack(Rack{u.point(origin), u.text()}) })
		l.Unarmed = u.flag()
	}
	if u.err == nil && (len(l.Spawns) == 0 || len(u.rest) > 0) {
		u.err = errDamaged
	}
	if u.err != nil {
		return nil, fmt.Errorf("the map is damaged: %w", u.err)
	}
	return l, nil
}

func (l *Level) expandWalls(u *unpacker) {
	var last physics.Vec
	pieces := 0
	u.list("wall", maxPieces, func() error {
		var corners []physics.Vec
		u.list("corner", maxOutline, func() error {
			last = u.point(last)
			corners = append(corners, last)
			if !l.holds(last, MaxSide) {
				return errors.New("it is nowhere near the map")
			}
			return nil
		})
		outline, err := soundOutline(corners)
		if err != nil || u.err != nil {
			return err
		}
		wall, err := split(outline)
		l.Walls = append(l.Walls, wall)
		pieces += len(wall.Pieces)
		if pieces > maxPieces {
			return fmt.Errorf("the walls split into more than %d convex pieces", maxPieces)
		}
		return err
	})
}
