package weblink

import (
	"encoding/base64"
	"strings"
	"time"
)

// Site is site.json, which the page reads first.
type Site struct {
	Building bool   `json:"building,omitempty"` // the game is not there yet: ask again
	Error    string `json:"error,omitempty"`    // why it never will be

	Wasm   string `json:"wasm,omitempty"`   // the game's address, from the page's
	Packed bool   `json:"packed,omitempty"` // the page must gunzip that itself
	Brotli string `json:"brotli,omitempty"` // the address of a smaller file, for a page that can unpack Brotli itself
	Size   int    `json:"size,omitempty"`   // in bytes, unpacked

	Server *Server `json:"server,omitempty"` // nil on a static site
}

// Server describes the one that serves the page.
type Server struct {
	Name     string `json:"name"`
	Password bool   `json:"password"`
	Rounds   bool   `json:"rounds"` // it shares its finished ones
}

// Round is an entry in the list of finished rounds.
type Round struct {
	ID      string    `json:"id"`
	Date    time.Time `json:"date"`
	Room    string    `json:"room"`
	Map     string    `json:"map"`
	Mode    string    `json:"mode,omitempty"`
	Result  string    `json:"result,omitempty"` // in the game's words, such as "Blue won 3–1"
	Seconds float64   `json:"seconds"`
	People  []string  `json:"people"`
}

// Scheme is that of the exchange in which a guest proves the password for one request: see package passwords.
const Scheme = "Hindsight-SRP"

// Binding ties a proof to the path that it asks for, from the page's own: "rounds", for example.
func Binding(path string) []byte { return []byte("GET " + path) }

// Step is a message of that exchange, in an Authorization or a WWW-Authenticate header.
type Step struct{ Session, Message string }

func (s Step) String() string {
	return Scheme + " sid=" + s.Session + ", data=" + base64.StdEncoding.EncodeToString([]byte(s.Message))
}

// ParseStep reads such a header, and reports whether it is one.
func ParseStep(header string) (Step, bool) {
	rest, ours := strings.CutPrefix(header, Scheme+" sid=")
	session, data, whole := strings.Cut(rest, ", data=")
	message, err := base64.StdEncoding.DecodeString(data)
	return Step{session, string(message)}, ours && whole && err == nil
}
