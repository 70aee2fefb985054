package proof

import "testing"

func FuzzNormalizingTwiceChangesNothing(f *testing.F) {
	for _, seed := range []string{" Se\u0301same\u00a0", "\u200e ｗｏｒｄ\ufeff", "¨a", "\xff "} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		once := Normalize(typed)
		if twice := Normalize(once); twice != once {
			t.Errorf("%+q becomes %+q, and then %+q, want no further change", typed, once, twice)
		}
	})
}
