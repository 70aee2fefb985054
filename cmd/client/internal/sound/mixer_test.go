package sound

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"testing"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
)

// listen reads a number of samples from each channel, after the limiter's delay, in pieces of an awkward size.
func listen(t *testing.T, m *mixer, n int) (left, right clip) {
	t.Helper()
	buf := make([]byte, 1001)
	for len(left) < lookahead+n {
		got, err := m.Read(buf)
		if err != nil {
			t.Fatal(err)
		}
		for frame := range slices.Chunk(buf[:got], frameBytes) {
			left = append(left, math.Float32frombits(binary.LittleEndian.Uint32(frame)))
			right = append(right, math.Float32frombits(binary.LittleEndian.Uint32(frame[4:])))
		}
	}
	return left[lookahead:][:n], right[lookahead:][:n]
}

func named(t *testing.T, name string) clip {
	t.Helper()
	for sound, c := range clips() {
		if sound.Name == name {
			return c
		}
	}
	t.Fatalf("there is no sound %q", name)
	return nil
}

func peak(c clip) float32 { return max(slices.Max(c), -slices.Min(c)) }

func TestEveryEffectIsAudibleAndStartsAndEndsWithoutAClick(t *testing.T) {
	for sound, c := range clips() {
		p := peak(c)
		if !(p > 0.2 && p < ceiling) || peak(clip{c[0], c[len(c)-1]}) > 1e-3 {
			t.Errorf("%s peaks at %g, and runs from %g to %g", sound.Name, p, c[0], c[len(c)-1])
		}
	}
}

func TestOneVoiceComesOutAsItIsAndThenSilence(t *testing.T) {
	m, c := &mixer{gain: 1}, named(t, "coin")
	m.play(c, 1, 0)
	left, right := listen(t, m, len(c)+500)
	if !slices.Equal(left[:len(c)], c) || peak(left[len(c):]) != 0 || peak(right) != 0 || len(m.voices) != 0 {
		t.Error("want the clip on the left alone, and its voice freed")
	}
}

func TestACrowdOfSoundsIsTurnedDownAndNotClipped(t *testing.T) {
	m := &mixer{gain: 1}
	for i := range 200 {
		m.play(clips()[art.Sounds()[i%len(art.Sounds())]], 1.4, 0.3)
	}
	if len(m.voices) != maxVoices {
		t.Errorf("%d voices, want %d", len(m.voices), maxVoices)
	}
	left, _ := listen(t, m, 2*sampleRate)
	top := peak(left)
	if top > 1.05*ceiling || top < 0.9*ceiling {
		t.Errorf("the peak is %g", top)
	}
	for i := range len(left) - 10 {
		run := left[i : i+10]
		if peak(run) > ceiling/2 && slices.Max(run)-slices.Min(run) < 1e-5 {
			t.Fatalf("the wave is cut flat at sample %d", i)
		}
	}
	m.play(named(t, "coin"), 1, 1)
	left, _ = listen(t, m, sampleRate/2)
	if peak(left) < 0.99*peak(named(t, "coin")) {
		t.Errorf("a sound after the crowd peaks at only %g", peak(left))
	}
}

func TestDistantSoundsGiveWayToANearOne(t *testing.T) {
	m := &mixer{gain: 1}
	for i := range 2 * maxVoices {
		m.play(named(t, "other shot"), 0, 0.1)
		if i == maxVoices {
			m.play(named(t, "hurt"), 1, 0)
		}
	}
	left, _ := listen(t, m, sampleRate/4)
	if peak(left) < 0.3 {
		t.Errorf("the near sound peaks at %g", peak(left))
	}
}

func TestVolumeIsKeptInRange(t *testing.T) {
	for volume, want := range map[float64]float32{-1: 0, 0: 0, math.NaN(): 0, 0.5: 0.125, 1: 0.5, 7: 0.5} {
		var m mixer
		m.setVolume(volume)
		m.play(clip{0.5}, 1, 1)
		left, _ := listen(t, &m, 1)
		if left[0] != want {
			t.Errorf("at volume %g, 0.5 became %g, want %g", volume, left[0], want)
		}
	}
}

func TestCloseEndsTheStream(t *testing.T) {
	var p Player
	p.Close()
	n, err := p.mixer.Read(make([]byte, 64))
	if n != 0 || !errors.Is(err, io.EOF) {
		t.Errorf("read %d bytes, %v", n, err)
	}
}
