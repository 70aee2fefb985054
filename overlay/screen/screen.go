// Package screen is what the screens of a game's window have in common: what each is given on a frame, and how it names
// the next. A game needs it only for screens of its own.
package screen

import (
	"time"

	"github.com/hindsight/hindsight/internal/tab"
)

// Screen is one thing that the window can show.
type Screen interface {
	// Update handles a frame's input and fills the canvas. It returns the screen for the next frame, or nil to quit.
	Update(env *Env) Screen
	// Close is called once, when another screen takes this one's place or the window closes.
	Close()
}

// Navigator makes the screens that other packages hold. Update must return the one that it asked for, or nothing
// would close it.
type Navigator interface {
	Menu() Screen
	// Failed returns the menu, with the reason why something did not work.
	Failed(f Failure) Screen
	// Replays returns the list of recordings.
	Replays() Screen
	// Join returns the screen that connects to a venue, and goes on to the match.
	Join(v Venue) Screen
	// Play returns the match of a live session, which it will close.
	Play(s *Session) Screen
	// Watch opens recordings of one round, and returns their viewer. An error names the file and the cause.
	Watch(r Recordings) (Screen, error)
	Lab() Screen
}

// Recordings are those of one round, to be watched together.
type Recordings struct {
	Paths []string
	Files []File // in a page, in the place of Paths
	// The viewer begins at a time, or at the shot with an id, unless they are zero.
	At   time.Duration
	Shot uint64
	// Round is the id under which the page's server gave the recording, if it did.
	Round string
}

// File is a file that a page has been given. It has a Name, and its Data, which is nil if it is too large.
type File = tab.File

// Failure is something that did not work.
type Failure struct {
	What  string // the headline, such as "Disconnected"
	Err   error
	Retry *Venue // if joining again may work
}

// Match is a Screen that holds a seat, and so must not be replaced by accident.
type Match interface {
	Screen
	HoldsSeat()
}
