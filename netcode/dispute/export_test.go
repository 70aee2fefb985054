package dispute

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// For tests that act as a modified client, or read what a modified server might send.
const (
	UploadScreen = uploadScreen
	UploadFetch  = uploadFetch
	MomentKind   = transferMoment
)

var OpenMoment = openMoment

// ReadNotice returns the list in a notice.
func ReadNotice(data []byte) ([]Entry, error) {
	var n notice
	err := decode(data, n.code)
	return n.entries, err
}

// WriteNotice returns a notice with a list.
func WriteNotice(entries ...Entry) []byte { return encode((&notice{entries: entries}).code) }

// WriteMoment returns a dispute as it travels, with one screen.
func WriteMoment(truth, screen []byte) []byte {
	return encode((&bundle{truth: truth, seats: [2]schema.Seat{1}, screens: [2][]byte{screen}}).code)
}

// CheckScreen is the server's check of what seat 1 has sent for the first 1,000 ticks.
func CheckScreen(upload []byte, game *core.Game) ([]byte, error) {
	return checkScreen(upload, ask{seat: 1, to: 1000}, &truth{}, &Config{Game: game})
}
