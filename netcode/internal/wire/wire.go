// Package wire packs values into bits. One function describes a message for both directions: given a writing Coder
// it stores the values that it points at, given a reading one it fills them in.
//
// Bits fill each byte from the lowest. A number is Exp-Golomb coded: with order k, x + 2^k is n + k + 1 bits long,
// and is written as n zeros, a one, and its low n + k bits.
package wire

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"slices"
)

// ErrMalformed says that a message is cut short, too long, or holds a value out of range.
var ErrMalformed = errors.New("malformed message")

// Coder reads or writes one message. After an error, reads give zeros.
type Coder struct {
	buf     []byte // a writer's has room beyond what has been written
	pos     int    // bits
	last    uint64 // what a writer has put in the byte that is not full yet
	reading bool
	failed  bool
}

// Writer returns a Coder that overwrites buf up to its capacity, growing it as needed.
func Writer(buf []byte) *Coder { return &Coder{buf: buf[:cap(buf)]} }

// Reset has a writer start a new message in the memory of the last. The zero Coder is a writer too.
func (c *Coder) Reset() {
	c.pos = 0
	c.last = 0
	c.failed = false
}

// Reader returns a Coder that reads buf.
func Reader(buf []byte) *Coder { return &Coder{buf: buf, reading: true} }

// Reading reports whether the Coder reads.
func (c *Coder) Reading() bool { return c.reading }

// Pos returns how many bits have been read or written.
func (c *Coder) Pos() int { return c.pos }

// Bytes returns what has been written.
func (c *Coder) Bytes() []byte { return c.buf[:(c.pos+7)/8] }

// Require marks the message as malformed unless ok, and reports whether it is still sound.
func (c *Coder) Require(ok bool) bool {
	c.failed = c.failed || !ok
	return !c.failed
}

// Finish returns ErrMalformed if anything went wrong, or if whole bytes are left unread.
func (c *Coder) Finish() error {
	if !c.Require(!c.reading || len(c.buf) == (c.pos+7)/8) {
		return ErrMalformed
	}
	return nil
}

// Bits writes the low n bits of v, or reads n bits. It returns them.
func (c *Coder) Bits(v uint64, n int) uint64 {
	if c.reading {
		return c.read(n)
	}
	if n < 64 {
		v &= 1<<n - 1
	}
	if n > wordBits {
		c.write(v&math.MaxUint32, 32)
		c.write(v>>32, n-32)
	} else {
		c.write(v, n)
	}
	return v
}

// wordBits is how many bits, starting anywhere in a byte, fit in eight bytes.
const wordBits = 56

// write appends v, which must fit in n bits, at most wordBits.
func (c *Coder) write(v uint64, n int) {
	at, used := c.pos>>3, c.pos&7
	if len(c.buf) < at+8 {
		c.grow()
	}
	word := c.last | v<<used
	binary.LittleEndian.PutUint64(c.buf[at:], word)
	c.last = word >> (uint(used+n) / 8 * 8 % 64)
	c.pos += n
}

func (c *Coder) grow() {
	c.buf = slices.Grow(c.buf, 64)
	c.buf = c.buf[:cap(c.buf)]
}

// peek returns n bits, at most wordBits, from a position. Beyond the end they are zeros.
func (c *Coder) peek(pos, n int) uint64 {
	var word uint64
	if rest := c.buf[pos>>3:]; len(rest) >= 8 {
		word = binary.LittleEndian.Uint64(rest)
	} else {
		for i, b := range rest {
			word |= uint64(b) << (8 * i)
		}
	}
	return word >> (pos & 7) & (1<<n - 1)
}

func (c *Coder) read(n int) uint64 {
	if !c.Require(c.pos+n <= 8*len(c.buf)) {
		return 0
	}
	if n > wordBits {
		low := c.read(32)
		return low | c.read(n-32)<<32
	}
	c.pos += n
	return c.peek(c.pos-n, n)
}

// Copy writes the bits that another Coder holds from one position up to another.
func (c *Coder) Copy(from *Coder, start, end int) {
	for ; start < end; start += wordBits {
		n := min(end-start, wordBits)
		c.write(from.peek(start, n), n)
	}
}

// Flag writes v, or reads a bit. It returns it.
func (c *Coder) Flag(v bool) bool {
	if c.reading {
		if !c.Require(c.pos < 8*len(c.buf)) {
			return false
		}
		bit := c.buf[c.pos>>3] >> (c.pos & 7) & 1
		c.pos++
		return bit == 1
	}
	var bit uint64
	if v {
		bit = 1
	}
	c.write(bit, 1)
	return v
}

// maxNumberBits keeps every number, and sums of a few, inside an int64.
const maxNumberBits = 56

// Number codes v, which is under 2^55, in order k: cheap up to about 2^k.
func (c *Coder) Number(v uint64, k int) uint64 {
	if !c.reading {
		x := v + 1<<k
		n := bits.Len64(x) - 1
		c.Require(x >= v && n <= maxNumberBits)
		if size := 2*n - k + 1; n >= k && size <= wordBits {
			c.write((x^1<<n)<<(n-k+1)|1<<(n-k), size)
			return v
		}
		c.Bits(1<<(n-k), n-k+1)
		c.Bits(x, n)
		return v
	}
	zeros := bits.TrailingZeros64(c.peek(c.pos, wordBits))
	n := k + zeros
	if !c.Require(n <= maxNumberBits && c.pos+zeros+1+n <= 8*len(c.buf)) {
		return 0
	}
	c.pos += zeros + 1
	return (1<<n | c.read(n)) - 1<<k
}

// Signed codes v in order k: cheap near zero.
func (c *Coder) Signed(v int64, k int) int64 {
	z := c.Number(uint64(v<<1^v>>63), k)
	return int64(z>>1) ^ -int64(z&1)
}

// Nonzero is Signed for a value that is not zero.
func (c *Coder) Nonzero(v int64, k int) int64 {
	c.Require(c.reading || v != 0)
	if v > 0 {
		v--
	}
	v = c.Signed(v, k)
	if v >= 0 {
		v++
	}
	return v
}

// Choice codes v, which is less than n, in as few bits as n allows. Where n is no power of two, the lowest values take
// one bit less than the others.
func (c *Coder) Choice(v, n int) int {
	c.Require(c.reading || v >= 0 && v < n)
	width := bits.Len(uint(n)) - 1
	short := 2<<width - n // how many values take no more than width
	code := v
	if v >= short {
		code = (v + short) / 2
	}
	code = int(c.Bits(uint64(code), width))
	if code < short {
		return code
	}
	return 2*code + int(c.Bits(uint64(v+short), 1)) - short
}

// SignedLen returns how many bits Signed takes for v in order k.
func SignedLen(v int64, k int) int { return 2*bits.Len64(uint64(v<<1^v>>63)+1<<k) - k - 1 }

// Integer is any integer type.
type Integer interface {
	~int | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Width returns how many bits Ranged uses for a range.
func Width[T Integer](lo, hi T) int { return bits.Len64(uint64(int64(hi) - int64(lo))) }

// Ranged codes a value from lo to hi in a fixed number of bits.
func Ranged[T Integer](c *Coder, v *T, lo, hi T) {
	c.Require(c.reading || *v >= lo && *v <= hi)
	x := int64(c.Bits(uint64(int64(*v)-int64(lo)), Width(lo, hi))) + int64(lo)
	if !c.Require(x <= int64(hi)) {
		x = int64(lo)
	}
	set(c, v, T(x))
}

// Uint codes a value that is not negative, in order k.
func Uint[T Integer](c *Coder, v *T, k int) {
	x := c.Number(uint64(*v), k)
	c.Require(T(x) >= 0 && uint64(T(x)) == x)
	set(c, v, T(x))
}

// Int codes a signed value in order k.
func Int[T Integer](c *Coder, v *T, k int) {
	x := c.Signed(int64(*v), k)
	c.Require(int64(T(x)) == x)
	set(c, v, T(x))
}

// Bool codes one bit.
func Bool(c *Coder, v *bool) { set(c, v, c.Flag(*v)) }

// Uint64 codes all 64 bits.
func Uint64(c *Coder, v *uint64) { set(c, v, c.Bits(*v, 64)) }

// Float codes a finite number at single precision.
func Float(c *Coder, v *float64) {
	x := float64(math.Float32frombits(uint32(c.Bits(uint64(math.Float32bits(float32(*v))), 32))))
	if !c.Require(x-x == 0) {
		x = 0
	}
	set(c, v, x)
}

// Array codes bytes whose number both sides know.
func Array(c *Coder, v []byte) {
	const step = wordBits / 8
	for ; len(v) > step; v = v[step:] {
		word := binary.LittleEndian.Uint64(v)
		coded := c.Bits(word, wordBits)
		if c.reading {
			binary.LittleEndian.PutUint64(v, coded) // the next step fills in the eighth byte
		}
	}
	for i := range v {
		set(c, &v[i], byte(c.Bits(uint64(v[i]), 8)))
	}
}

// Len codes the length of a list of at most limit elements. When reading, it makes the list that long, and zeroed.
func Len[T any](c *Coder, list *[]T, limit int) {
	n := c.Number(uint64(len(*list)), 0)
	// Each element takes a bit at least, so a short message cannot claim much memory.
	if !c.Require(n <= uint64(limit) && (!c.reading || int(n) <= 8*len(c.buf)-c.pos)) {
		n = 0
	}
	if c.reading {
		*list = append((*list)[:0], make([]T, n)...)
	}
}

// Blob codes at most limit bytes.
func Blob(c *Coder, v *[]byte, limit int) {
	Len(c, v, limit)
	Array(c, *v)
}

// String codes at most limit bytes of text.
func String(c *Coder, v *string, limit int) {
	b := []byte(*v)
	Blob(c, &b, limit)
	set(c, v, string(b))
}

// set leaves a message that is being written untouched, so that goroutines may share it.
func set[T any](c *Coder, v *T, x T) {
	if c.reading {
		*v = x
	}
}

// Widen returns the number nearest to near whose low 16 bits are low.
func Widen(low uint16, near int64) int64 { return near + int64(int16(low-uint16(near))) }
