package lessons

import (
	"cmp"
	"testing"
)

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func differs[T comparable](t *testing.T, what string, got, from T) {
	t.Helper()
	if got == from {
		t.Errorf("%s: got %+v, want anything else", what, got)
	}
}

// below, like above, excludes its limit and fails for NaN.
func below[T cmp.Ordered](t *testing.T, what string, got, limit T) {
	t.Helper()
	if ok := got < limit; !ok {
		t.Errorf("%s: got %v, want less than %v", what, got, limit)
	}
}

func above[T cmp.Ordered](t *testing.T, what string, got, limit T) {
	t.Helper()
	if ok := got > limit; !ok {
		t.Errorf("%s: got %v, want more than %v", what, got, limit)
	}
}
