package wire

import (
	"bytes"
	"math"
	"testing"
)

type sample struct {
	Small  int32
	Count  uint64
	Signed int32
	On     bool
	Real   float64
	Text   string
}

func (s *sample) code(c *Coder) {
	Ranged(c, &s.Small, -3, 9)
	Uint(c, &s.Count, 2)
	Int(c, &s.Signed, 0)
	Bool(c, &s.On)
	Float(c, &s.Real)
	String(c, &s.Text, 8)
}

func (s sample) bytes() []byte {
	c := Writer(nil)
	s.code(c)
	return c.Bytes()
}

func read(message []byte) (s sample, err error) {
	c := Reader(message)
	s.code(c)
	return s, c.Finish()
}

var samples = []sample{{}, {-3, 1<<55 - 1, math.MinInt32, true, -0.25, "héllo"}, {9, 3, math.MaxInt32, false, math.MaxFloat32, "12345678"}}

func TestValuesAtTheirLimitsSurviveTheWire(t *testing.T) {
	for _, want := range samples {
		if got, err := read(want.bytes()); err != nil || got != want {
			t.Errorf("%+v came back as %+v, %v", want, got, err)
		}
	}
}

func TestMalformedMessageIsRefused(t *testing.T) {
	whole := samples[1].bytes()
	cases := map[string][]byte{
		"a byte too many": append(bytes.Clone(whole), 0),
		"out of range":    sample{Small: 10}.bytes(),
		"not a number":    sample{Real: math.NaN()}.bytes(),
		"infinite":        sample{Real: math.Inf(1)}.bytes(),
		"text too long":   sample{Text: "123456789"}.bytes(),
		"endless number":  make([]byte, 100),
	}
	for name, message := range cases {
		if s, err := read(message); err == nil {
			t.Errorf("%s: read %+v", name, s)
		}
	}
	for n := range whole {
		if _, err := read(whole[:n]); err == nil {
			t.Errorf("read when cut to %d bytes", n)
		}
	}
}

func TestShortMessageCannotClaimALongList(t *testing.T) {
	w := Writer(nil)
	w.Number(1<<20, 0)
	var list []int64
	c := Reader(w.Bytes())
	Len(c, &list, 1<<20)
	if len(list) != 0 || c.Finish() == nil {
		t.Errorf("made a list of %d", len(list))
	}
}

func TestWidenFindsTheNearestNumber(t *testing.T) {
	for _, near := range []int64{0, 1<<16 - 1, 1 << 16, 1<<32 + 5} {
		for _, by := range []int64{-32768, -1, 0, 1, 32767} {
			if got := Widen(uint16(near+by), near); got != near+by {
				t.Errorf("%d near %d became %d", near+by, near, got)
			}
		}
	}
}

func FuzzWhatIsReadCanBeWrittenAndReadAgain(f *testing.F) {
	for _, s := range samples {
		f.Add(s.bytes())
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		if first, err := read(message); err == nil {
			if second, err := read(first.bytes()); err != nil || first != second {
				t.Errorf("%+v came back as %+v, %v", first, second, err)
			}
		}
	})
}

func TestChoiceIsReadBackAndWastesNoCode(t *testing.T) {
	for n := 1; n <= 40; n++ {
		share := 0.0 // of all strings of bits, that start with one of the codes
		for v := range n {
			w := Writer(nil)
			w.Choice(v, n)
			share += 1 / float64(int(1)<<w.Pos())
			w.Flag(true)
			if c := Reader(w.Bytes()); c.Choice(0, n) != v || !c.Flag(false) || c.Finish() != nil {
				t.Errorf("%d of %d was misread from %x", v, n, w.Bytes())
			}
		}
		if share != 1 {
			t.Errorf("the codes for %d values cover %v of all strings of bits, want all", n, share)
		}
	}
}

func TestNonzeroIsReadBackAndRefusesZero(t *testing.T) {
	for v := int64(-70); v <= 70; v++ {
		w := Writer(nil)
		w.Nonzero(v, 3)
		if refused := w.Finish() != nil; refused != (v == 0) {
			t.Errorf("writing %d: refused is %v", v, refused)
		}
		if got := Reader(w.Bytes()).Nonzero(0, 3); v != 0 && got != v {
			t.Errorf("%d was read as %d", v, got)
		}
	}
}

func TestArrayOfAnyLengthIsReadBackFromAnyBitOfAUsedWriter(t *testing.T) {
	var w Coder
	for size := range 30 {
		want := make([]byte, size)
		for i := range want {
			want[i] = byte(255 - 7*i)
		}
		for offset := range 8 {
			w.Reset()
			w.Bits(0, offset)
			Array(&w, want)
			c, got := Reader(w.Bytes()), make([]byte, size)
			before := c.Bits(0, offset)
			Array(c, got)
			if c.Finish() != nil || before != 0 || string(got) != string(want) {
				t.Errorf("%x after %d bits was read as %x", want, offset, got)
			}
		}
	}
}
