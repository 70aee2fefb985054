package sound

import (
	"math"
	"testing"

	"github.com/hindsight/hindsight/cmd/client/internal/music"
)

func mixerWithMusic(volume, musicVolume float64) *mixer {
	m := &mixer{}
	m.music.composer = music.NewComposer(1)
	m.setVolume(volume)
	m.setMusicVolume(musicVolume)
	return m
}

// listenToMusic cues the music four times a second, as the frames of a very slow match would.
func listenToMusic(t *testing.T, m *mixer, mood music.Mood, seconds int) (heard clip) {
	t.Helper()
	for range 4 * seconds {
		m.cueMusic(mood)
		left, _ := listen(t, m, sampleRate/4)
		heard = append(heard, left...)
	}
	return heard
}

func loudness(c clip) float64 {
	var sum float64
	for _, s := range c {
		sum += float64(s * s)
	}
	return math.Sqrt(sum / float64(len(c)))
}

func TestMusicGrowsWithTheMoodAndStaysUnderTheLimiter(t *testing.T) {
	quieter := 0.02
	for _, mood := range []music.Mood{music.Calm, music.Driving, music.Tense} {
		heard := listenToMusic(t, mixerWithMusic(1, 1), mood, 4)
		if loudness(heard) <= quieter || peak(heard) > 0.9*ceiling {
			t.Errorf("mood %d has a loudness of %.3f and peaks at %.2f, want over %.3f and well under %g", mood, loudness(heard), peak(heard), quieter, ceiling)
		}
		quieter = loudness(heard)
	}
}

func TestTheMusicsVolumeLeavesTheEffectsAloneAndTheVolumeSilencesBoth(t *testing.T) {
	coin := named(t, "coin")
	m := mixerWithMusic(1, 0)
	if got := peak(listenToMusic(t, m, music.Tense, 1)); got != 0 {
		t.Errorf("without music, the peak is %g", got)
	}
	m.play(coin, 1, 1)
	if got := peak(listenToMusic(t, m, music.Tense, 1)); got != peak(coin) {
		t.Errorf("without music, a coin peaks at %g, want %g", got, peak(coin))
	}
	if got := peak(listenToMusic(t, mixerWithMusic(0, 1), music.Tense, 1)); got != 0 {
		t.Errorf("at volume 0, the music peaks at %g", got)
	}
}

func TestMusicFadesOutWhenTheMatchIsLeft(t *testing.T) {
	m := mixerWithMusic(1, 1)
	listenToMusic(t, m, music.Driving, 2)
	left, _ := listen(t, m, 2*sampleRate)
	soon, later := peak(left[sampleRate/2:sampleRate]), peak(left[3*sampleRate/2:])
	if soon == 0 || later != 0 {
		t.Errorf("it peaks at %g after half a second and at %g after one and a half, want a fade into silence", soon, later)
	}
}

// BenchmarkASecondOfMusic measures the busiest mood.
func BenchmarkASecondOfMusic(b *testing.B) {
	m := mixerWithMusic(1, 1)
	buf := make([]byte, sampleRate/4*frameBytes)
	for b.Loop() {
		for range 4 {
			m.cueMusic(music.Tense)
			if _, err := m.Read(buf); err != nil {
				b.Fatal(err)
			}
		}
	}
}
