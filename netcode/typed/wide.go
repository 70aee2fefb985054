package typed

import (
	"encoding/binary"
	"math"
	"math/big"
	"reflect"

	"github.com/hindsight/hindsight/netcode/schema"
)

// A field or a control has 32 bits, so a 64-bit number takes two: NAME_low and NAME_high.

func isWide(of reflect.Type) bool { return of.Kind() == reflect.Int64 || of.Kind() == reflect.Uint64 }

// wideSpan returns the range of an int64 or a uint64. Without a min or a max, it is all that the type holds.
func (t *tag) wideSpan(of reflect.Type) schema.Wide {
	w := schema.Wide{Signed: of.Kind() == reflect.Int64}
	lowest := new(big.Int)
	highest := new(big.Int).SetUint64(math.MaxUint64)
	if w.Signed {
		lowest.SetInt64(math.MinInt64)
		highest.SetInt64(math.MaxInt64)
	}
	least := lowest
	if t.has("max") {
		least = new(big.Int)
	}
	least = t.wholeNumber("min", least)
	most := t.wholeNumber("max", highest)
	switch {
	case least.Sign() > 0 || most.Sign() < 0 || least.Cmp(most) == 0:
		t.fail("its range, %v to %v, must hold zero and something else", least, most)
	case least.Cmp(lowest) < 0 || most.Cmp(highest) > 0:
		t.fail("its range does not fit a %v", of)
	}
	w.Min, w.Max = least.Int64(), most.Uint64()
	return w
}

// wholeNumber is number for a value that a float64 would round.
func (t *tag) wholeNumber(key string, otherwise *big.Int) *big.Int {
	text, ok := t.take(key)
	if !ok {
		return otherwise
	}
	v, ok := new(big.Rat).SetString(text)
	if !ok || !v.IsInt() {
		t.fail("%s=%s is not a whole number", key, text)
	}
	return v.Num()
}

// fits32 reports whether every number in a range is an int32.
func fits32(w schema.Wide) bool { return w.Min >= math.MinInt32 && w.Max <= math.MaxInt32 }

// halves returns the two fields that hold any number in a range, each as narrow as it can be.
func halves(name string, w schema.Wide) (low, high schema.Field) {
	low = schema.Field{Name: name + "_low", Min: math.MinInt32, Max: math.MaxInt32}
	high = schema.Field{Name: name + "_high", Min: math.MinInt32, Max: math.MaxInt32}
	if fits32(w) {
		low.Min, low.Max = int32(w.Min), int32(w.Max)
	}
	if w.Max <= math.MaxInt64 {
		high.Min, high.Max = int32(w.Min>>32), int32(w.Max>>32)
	}
	return low, high
}

// addWide appends the fields of an int64 or a uint64.
func (k *kind) addWide(of reflect.Type, t *tag) {
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		t.fail("a %v can be in the state only on a little-endian machine", of)
	}
	w := t.wideSpan(of)
	w.Low = len(k.Fields)
	low, high := halves(t.name, w)
	k.Fields = append(k.Fields, low, high)
	k.Wides = append(k.Wides, w)
}
