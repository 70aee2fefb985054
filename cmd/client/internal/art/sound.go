package art

// Sound is a recipe, which package sound synthesises. What rises is good news for the player, and what falls is bad.
type Sound struct {
	Name  string
	Peak  float32 // the highest sample of the notes' sum
	Notes []Note
}

// Wave is the timbre of a note.
type Wave uint8

// The waves.
const (
	Sine Wave = iota
	Reed      // odd harmonics: a soft square
	Bell      // with a partial that is out of tune
	Hiss      // noise around the pitch, which must be under 8 kHz
)

// Note is one layer of a sound. It glides from one pitch to another while it swells and dies away.
type Note struct {
	Wave          Wave
	Start, Length float64 // seconds
	From, To      float64 // hertz
	Level         float64
	Swell         float64 // seconds
}

func chime(start, length, pitch float64) Note { return Note{Bell, start, length, pitch, pitch, 1, 0} }

func horn(start, length, pitch float64) Note { return Note{Reed, start, length, pitch, pitch, 1, 0.01} }

var sounds []*Sound

// newSound is for the variables of this package, so that Sounds is complete once the program has started.
func newSound(name string, peak float32, notes ...Note) *Sound {
	s := &Sound{name, peak, notes}
	sounds = append(sounds, s)
	return s
}

// Sounds returns them all.
func Sounds() []*Sound { return sounds }

// Chat is the sound of a line of chat.
var Chat = newSound("chat", 0.22, chime(0, 0.12, 988), chime(0.06, 0.18, 1319))
