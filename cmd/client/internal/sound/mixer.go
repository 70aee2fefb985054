package sound

import (
	"encoding/binary"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/hindsight/hindsight/cmd/client/internal/music"
)

const (
	sampleRate = 48000
	frameBytes = 8 // left and right, as 32-bit floats

	maxVoices = 24
)

// mixer sums the music and the clips that are playing into one endless stereo stream. It is safe for concurrent use.
type mixer struct {
	mu      sync.Mutex
	voices  []voice
	gain    float32
	music   sequencer
	limiter limiter
	closed  bool
}

// voice is what is left to play of a clip.
type voice struct {
	rest        clip
	left, right float32
}

// weight is how much would be lost by cutting the voice short.
func (v voice) weight() float32 { return float32(len(v.rest)) * (v.left + v.right) }

// gainOf turns a volume from 0 to 1 into a factor.
func gainOf(volume float64) float32 {
	if volume > 0 { // which NaN is not
		return float32(math.Pow(min(volume, 1), 2)) // nearer than a straight line to how loud it seems
	}
	return 0
}

func (m *mixer) setVolume(volume float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.gain = gainOf(volume)
}

func (m *mixer) setMusicVolume(volume float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.music.gain = gainOf(volume)
}

// cueMusic keeps the music going for a moment, in a mood.
func (m *mixer) cueMusic(mood music.Mood) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.music.cue(mood)
}

// play starts a clip. If every voice is taken, the one that matters least gives way, which may be the new one.
func (m *mixer) play(c clip, left, right float32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.voices = append(m.voices, voice{c, left, right})
	if len(m.voices) > maxVoices {
		least := 0
		for i, v := range m.voices {
			if v.weight() < m.voices[least].weight() {
				least = i
			}
		}
		m.voices = slices.Delete(m.voices, least, least+1)
	}
}

func (m *mixer) close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.closed = true
}

// Read implements io.Reader.
func (m *mixer) Read(buf []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed {
		return 0, io.EOF
	}
	n := len(buf) / frameBytes
	for i := range n {
		left := m.music.next()
		right := left
		for _, v := range m.voices {
			if i < len(v.rest) {
				left, right = left+v.rest[i]*v.left, right+v.rest[i]*v.right
			}
		}
		left, right = m.limiter.pass(left, right)
		binary.LittleEndian.PutUint32(buf[i*frameBytes:], math.Float32bits(left*m.gain))
		binary.LittleEndian.PutUint32(buf[i*frameBytes+4:], math.Float32bits(right*m.gain))
	}
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return len(v.rest) <= n })
	for i := range m.voices {
		m.voices[i].rest = m.voices[i].rest[n:]
	}
	return n * frameBytes, nil
}
