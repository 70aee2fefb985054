package replay

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/words"
	"github.com/hindsight/hindsight/netcode/schema"
)

var errMalformed = errors.New("its contents make no sense")

const (
	// maxWeight is how many entities, events and other elements one chunk may hold. It bounds the memory that a few
	// hostile bytes can claim.
	maxWeight = 1 << 18
	maxText   = 1024 // bytes
	// fineUnits is how many steps a metre, a radian or a tick has, where it is not a field of the schema.
	fineUnits = 4096
)

// coder reads or writes a run of integers. One function describes a thing for both directions: writing, it stores
// the values that it points at and changes none; reading, it fills them in. After a failure, reads give zeros.
type coder struct {
	reading bool
	behind  int // by how many versions of the format what it reads is older than Version
	failed  bool
	weight  int

	buf []byte // zigzag varints
	pos int    // of the next to read
	// Within a row of a table, the integers go to and come from cells instead.
	inRow bool
	cells []int64
	cell  int // the next to read
}

// since2 reports whether the file has what version 2 of the format added.
func (c *coder) since2() bool { return Version-c.behind >= 2 }

// since3 reports whether the file has what version 3 of the format added.
func (c *coder) since3() bool { return Version-c.behind >= 3 }

// since4 reports whether the file has what version 4 of the format added.
func (c *coder) since4() bool { return Version-c.behind >= 4 }

// maxFields returns how many fields a kind may have in the file's version of the format.
func (c *coder) maxFields() int {
	if c.since3() {
		return schema.MaxFields
	}
	return 16
}

// maxControls returns how many controls an input may have in the file's version of the format.
func (c *coder) maxControls() int {
	if c.since3() {
		return schema.MaxControls
	}
	return 8
}

func (c *coder) require(ok bool) bool {
	c.failed = c.failed || !ok
	return !c.failed
}

// claim accounts for n elements, before memory is taken for them.
func (c *coder) claim(n int) bool {
	c.weight += n
	return c.require(c.weight <= maxWeight)
}

func (c *coder) finish() error {
	if !c.require(!c.reading || c.pos == len(c.buf)) {
		return errMalformed
	}
	return nil
}

// number writes v, or reads a number. It returns it.
func (c *coder) number(v int64) int64 {
	switch {
	case !c.reading && c.inRow:
		c.cells = append(c.cells, v)
	case !c.reading:
		c.buf = binary.AppendVarint(c.buf, v)
	case !c.inRow:
		return c.varint()
	case c.require(c.cell < len(c.cells)):
		v = c.cells[c.cell]
		c.cell++
	default:
		return 0
	}
	return v
}

func (c *coder) varint() int64 {
	v, n := binary.Varint(c.buf[c.pos:])
	if !c.require(n > 0) {
		return 0
	}
	c.pos += n
	return v
}

// addCells writes integers of a row at once.
func (c *coder) addCells(values []int32) {
	cells := c.cells
	for _, v := range values {
		cells = append(cells, int64(v))
	}
	c.cells = cells
}

// nextCells reads n integers of a row at once, or none if it lacks them.
func (c *coder) nextCells(n int) []int64 {
	if !c.require(c.cell+n <= len(c.cells)) {
		return nil
	}
	c.cell += n
	return c.cells[c.cell-n : c.cell]
}

// count codes a number from zero to limit.
func (c *coder) count(n, limit int) int {
	v := c.number(int64(n))
	if c.require(v >= 0 && v <= int64(limit)) {
		return int(v)
	}
	return 0
}

type integer interface {
	~int | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint64
}

func set[T any](c *coder, v *T, x T) {
	if c.reading {
		*v = x
	}
}

func whole[T integer](c *coder, v *T) { relative(c, v, 0) }

// relative codes an integer by its distance from base.
func relative[T integer](c *coder, v *T, base T) {
	x := c.number(int64(*v)-int64(base)) + int64(base)
	c.require(int64(T(x)) == x)
	set(c, v, T(x))
}

func ranged[T integer](c *coder, v *T, lo, hi T) {
	whole(c, v)
	if c.reading && !c.require(*v >= lo && *v <= hi) {
		*v = lo
	}
}

func (c *coder) flag(v *bool) {
	n := 0
	if *v {
		n = 1
	}
	set(c, v, c.count(n, 1) == 1)
}

// steps returns the nearest whole number, and zero for what is not a number.
func steps(v float64) int64 {
	const limit = 1 << 60
	if math.IsNaN(v) {
		return 0
	}
	return int64(math.Round(min(max(v, -limit), limit)))
}

// fine codes a real number in steps of 1/fineUnits, by its distance from base.
func (c *coder) fine(v *float64, base float64) {
	from := steps(base * fineUnits)
	set(c, v, float64(from+c.number(steps(*v*fineUnits)-from))/fineUnits)
}

func (c *coder) point(p *core.Point, base core.Point) {
	c.fine(&p.X, base.X)
	c.fine(&p.Y, base.Y)
}

// exact codes every bit of a number that is small enough for products of it to stay finite.
func (c *coder) exact(v *float64) {
	const largest = 1e12
	x := math.Float64frombits(uint64(c.number(int64(math.Float64bits(*v)))))
	if c.require(math.Abs(x) <= largest) {
		set(c, v, x)
	}
}

func (c *coder) bytes(v *[]byte, limit int) {
	n := c.count(len(*v), limit)
	switch {
	case !c.reading:
		c.buf = append(c.buf, (*v)[:n]...)
	case c.require(c.pos+n <= len(c.buf)) && n > 0:
		*v = c.buf[c.pos : c.pos+n : c.pos+n]
		c.pos += n
	}
}

// text codes what will be shown, so that even a hostile file gives only printable characters.
func (c *coder) text(s *string) {
	b := []byte((*s)[:min(len(*s), maxText)])
	c.bytes(&b, maxText)
	if c.reading {
		*s = strings.Map(func(r rune) rune {
			if !words.Harmless(r) {
				return -1
			}
			return r
		}, string(b))
	}
}

// list codes at most limit elements.
func list[T any](c *coder, elements *[]T, limit int, code func(*T)) {
	n := c.count(len(*elements), limit)
	if !c.claim(n) {
		return
	}
	if c.reading && n > 0 {
		*elements = make([]T, n)
	}
	for i := 0; i < n && !c.failed; i++ {
		code(&(*elements)[i])
	}
}

// sparse codes something that few of a chunk's rows have: how many rows lie before each that has, then the thing.
func (c *coder) sparse(rows int, has func(row int) bool, code func(row int)) {
	for row := 0; !c.failed; row++ {
		skip := 0
		for !c.reading && row+skip < rows && !has(row+skip) {
			skip++
		}
		row += c.count(skip, rows-row)
		if row == rows || c.failed {
			return
		}
		code(row)
	}
}

// changing codes a list that each row has and few change. A change keeps a run of the old list, and adds to it.
// Rows that are read share the list for as long as it stays the same.
func changing[T any](c *coder, rows, limit int, of func(row int) *[]T, equal func(a, b *T) bool, code func(*T)) {
	var old []T
	filled := 0
	fill := func(to int) {
		for ; c.reading && filled < to; filled++ {
			*of(filled) = old
		}
	}
	c.sparse(rows, func(row int) bool {
		now := *of(row)
		return len(now) != len(old) || len(now) > 0 && &now[0] != &old[0] && commonRun(old, now, equal) != len(now)
	}, func(row int) {
		fill(row)
		now, drop := *of(row), 0
		for len(now) > 0 && drop < len(old) && !equal(&old[drop], &now[0]) {
			drop++
		}
		drop = c.count(drop, len(old))
		keep := c.count(commonRun(old[drop:], now, equal), len(old)-drop)
		added := now[min(keep, len(now)):]
		list(c, &added, limit-keep, code)
		if c.claim(keep) && c.reading {
			now = slices.Concat(old[drop:drop+keep], added)
		}
		old = now
	})
	fill(rows)
}

func commonRun[T any](a, b []T, equal func(a, b *T) bool) (n int) {
	for n < len(a) && n < len(b) && equal(&a[n], &b[n]) {
		n++
	}
	return n
}

func same[T comparable](a, b *T) bool { return *a == *b }
