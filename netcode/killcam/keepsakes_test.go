package killcam

import "testing"

func FuzzSplitKeepsakes(f *testing.F) {
	f.Add([]byte{0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 2, 7, 7})
	f.Add([]byte{0, 0, 0, 0, 0, 0, 0, 1, 255, 255, 255, 255, 7})
	f.Add([]byte{0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 3, 7})
	f.Fuzz(func(t *testing.T, data []byte) {
		clips, used := splitKeepsakes(data), 0
		for _, clip := range clips {
			used += keepsakeHeader + len(clip)
		}
		if len(clips) > MaxKeepsakes || used > len(data) {
			t.Errorf("%d bytes give %d clips that take %d, want at most %d clips and no more bytes", len(data), len(clips), used, MaxKeepsakes)
		}
	})
}
