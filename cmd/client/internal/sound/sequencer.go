package sound

import (
	"slices"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/cmd/client/internal/music"
)

const (
	// cueSamples is how long the music goes on after a cue. It outlasts a slow frame.
	cueSamples = sampleRate / 2
	// fadeStep is how far the music fades in or out with each sample.
	fadeStep = 1.0 / sampleRate
)

// sequencer plays a composer's notes in time, in one channel. It counts samples, so slow frames do not disturb the beat.
type sequencer struct {
	composer *music.Composer
	gain     float32
	mood     music.Mood
	cued     int     // samples until it starts to fade out
	fade     float32 // from 0 to 1
	toStep   int     // samples until the next step
	ringing  []clip  // what is left of each note
	clips    map[art.Note]clip
}

func (s *sequencer) cue(mood music.Mood) {
	s.mood = mood
	s.cued = cueSamples
}

// next returns the next sample. While the music cannot be heard, it stands still and costs nothing.
func (s *sequencer) next() (sum float32) {
	if s.cued > 0 {
		s.cued--
		s.fade = min(s.fade+fadeStep, 1)
	} else {
		s.fade = max(s.fade-fadeStep, 0)
	}
	if s.fade == 0 || s.gain == 0 {
		return 0
	}
	if s.toStep == 0 {
		s.step()
	}
	s.toStep--
	for i, rest := range s.ringing {
		if len(rest) > 0 {
			sum += rest[0]
			s.ringing[i] = rest[1:]
		}
	}
	return sum * s.fade * s.gain
}

func (s *sequencer) step() {
	s.toStep = samples(music.StepSeconds)
	s.ringing = slices.DeleteFunc(s.ringing, func(rest clip) bool { return len(rest) == 0 })
	for _, n := range s.composer.Step(s.mood) {
		s.ringing = append(s.ringing, s.clipOf(n))
	}
}

// clipOf synthesises a note when it is first played.
func (s *sequencer) clipOf(n art.Note) clip {
	if s.clips == nil {
		s.clips = map[art.Note]clip{}
	}
	if s.clips[n] == nil {
		s.clips[n] = make(clip, samples(n.Length))
		addNote(s.clips[n], n)
	}
	return s.clips[n]
}
