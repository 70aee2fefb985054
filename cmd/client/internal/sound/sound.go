// Package sound plays what the frames of a match call for. The sounds of package art are synthesised when it starts.
//
// It drives oto directly, because Ebitengine's audio package ends the game on a machine without a sound device.
package sound

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/cmd/client/internal/music"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
)

// bufferTime is how much the device holds, and how much is mixed ahead of it. Less would crackle on a busy machine.
const bufferTime = 25 * time.Millisecond

// deviceBuffer is zero, which is oto's own choice, where its drivers need more: four buffers of 32 ms on macOS.
func deviceBuffer() time.Duration {
	if runtime.GOOS == "darwin" || runtime.GOOS == "js" {
		return 0
	}
	return bufferTime
}

// Player is the sound device, or silence if there is none. A process can make only one. Its methods belong to the
// frame loop, and none of them waits for the device.
type Player struct {
	mixer  mixer
	ear    art.Ear
	output atomic.Pointer[output] // nil while the device is being opened
}

// output is an open device, or the reason why there is none.
type output struct {
	err     error
	context *oto.Context
	stream  *oto.Player // it plays for as long as it is reachable
}

// New returns a player at full volume and without music, and opens the device in the background.
func New() *Player {
	p := &Player{}
	p.mixer.music.composer = music.NewComposer(rand.Uint64())
	p.SetVolume(1)
	go func() { p.output.Store(open(&p.mixer)) }()
	return p
}

func open(m *mixer) *output {
	hushDriver()
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate:      sampleRate,
		ChannelCount:    2,
		Format:          oto.FormatFloat32LE,
		BufferSize:      deviceBuffer(),
		ApplicationName: "Hindsight",
	})
	if err == nil {
		<-ready
		err = context.Err()
	}
	if err != nil {
		return &output{err: fmt.Errorf("no sound device: %w", err)}
	}
	clips() // here, so that no frame pays for them
	stream := context.NewPlayer(m)
	stream.SetBufferSize(samples(cmp.Or(deviceBuffer(), 4*bufferTime).Seconds()) * frameBytes)
	stream.Play()
	return &output{context: context, stream: stream}
}

// Err says why there is no sound. It is nil while the device works, and while it is still being opened.
func (p *Player) Err() error {
	o := p.output.Load()
	switch {
	case o == nil:
		return nil
	case o.err != nil:
		return o.err
	default:
		return errors.Join(o.context.Err(), o.stream.Err())
	}
}

func (p *Player) isOpen() bool {
	o := p.output.Load()
	return o != nil && o.err == nil
}

// SetVolume sets the loudness of everything, from 0 to 1.
func (p *Player) SetVolume(volume float64) { p.mixer.setVolume(volume) }

// SetMusicVolume sets the loudness of the music within that, from 0 to 1.
func (p *Player) SetMusicVolume(volume float64) { p.mixer.setMusicVolume(volume) }

// Frame plays what is new in a frame, which scene must show. Call it for each frame of live play, in order. The music
// fades out when the calls stop.
func (p *Player) Frame(f *netcode.Frame, scene *game.Scene) {
	cues := p.ear.Hear(f, scene)
	if !p.isOpen() {
		return
	}
	p.mixer.cueMusic(music.MoodOf(scene.Round))
	for _, c := range cues {
		p.mixer.play(clips()[c.Sound], c.Left, c.Right)
	}
}

// Chat plays the sound of a line that is shown.
func (p *Player) Chat() {
	if p.isOpen() {
		p.mixer.play(clips()[art.Chat], 1, 1)
	}
}

// Close ends all sound for good.
func (p *Player) Close() { p.mixer.close() }
