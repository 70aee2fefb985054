// Package expect has the checks that tests of the window share. Each prints what it got and what it wanted.
package expect

import (
	"cmp"
	"testing"
)

// Equal checks that two values are the same.
func Equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// Differs checks that two values are not the same.
func Differs[T comparable](t *testing.T, what string, got, from T) {
	t.Helper()
	if got == from {
		t.Errorf("%s: got %+v, want anything else", what, got)
	}
}

// Below checks that a value is less than a limit. Like Above and Near, it fails for NaN.
func Below[T cmp.Ordered](t *testing.T, what string, got, limit T) {
	t.Helper()
	if ok := got < limit; !ok {
		t.Errorf("%s: got %v, want less than %v", what, got, limit)
	}
}

// Above checks that a value is more than a limit.
func Above[T cmp.Ordered](t *testing.T, what string, got, limit T) {
	t.Helper()
	if ok := got > limit; !ok {
		t.Errorf("%s: got %v, want more than %v", what, got, limit)
	}
}

// Near checks that a value is less than a margin from another.
func Near[T ~int64 | ~float64](t *testing.T, what string, got, want, margin T) {
	t.Helper()
	if ok := max(got-want, want-got) < margin; !ok {
		t.Errorf("%s: got %v, want within %v of %v", what, got, margin, want)
	}
}
