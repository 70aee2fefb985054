// Package tab is what the client does differently when it runs in a browser.
package tab

import (
	"context"
	"encoding/hex"
	"fmt"
	"net/url"
	"sync/atomic"

	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
)

// Browser is what the page's script offers. Any goroutine may use it.
type Browser interface {
	// Dial returns a socket to the host that a relay introduces at an address or, if that is empty, to the server that served
	// the page.
	Dial(call string) Socket
	// Get asks whatever served the page for a path, with an Authorization header unless that is empty.
	Get(ctx context.Context, path, authorization string) (Response, error)

	// Keep holds a value for this tab alone, through a reload. Kept returns it, or nothing. The browser may write it to
	// disk, so it is never for a password. The script knows each name, and drops any other. The tabs of a phone share
	// their tokens.
	Keep(name, value string)
	Kept(name string) string
	// The settings last, and all tabs share them.
	ReadSettings() string
	WriteSettings(text string) error

	// Ask shows the form, or changes the one on show. It goes when its answer is taken, or with Dismiss.
	Ask(Question)
	TakeAnswer() (answer Answer, given bool)
	Dismiss()

	// Address returns the page's address, without its query and its fragment.
	Address() string
	// Entry returns the present entry of the history. SetEntry changes that, or adds a new one after it.
	Entry() Entry
	SetEntry(e Entry, isNew bool)
	// TakeMove reports whether the history has gone back or forward since the last call. Forward makes it go forward.
	TakeMove() bool
	Forward()
	// Load loads the page anew, with another query and fragment.
	Load(link string)
	// HoldUnsaved counts the recordings that are only in memory. While there are any, the browser asks before the page goes.
	HoldUnsaved(change int)
	// Follow has one function told whether the tab is hidden, now and at each change, until stop is called.
	Follow(tell func(hidden bool)) (stop func())

	// Files returns the files that have been dropped on the page, or chosen after PickFiles, since the last call.
	Files() []File
	PickFiles()
	Download(name string, data []byte)
}

// Socket is a link.Socket to one server, whatever address it is given.
type Socket interface {
	link.Socket
	// Connect starts to open a carrier, unless one is open or opening. A write does the same.
	Connect()
	// Carrier returns "WebRTC" or "WebSocket" or, to a host that a relay has introduced, the name of a [core.Path]. It returns
	// nothing while none is open.
	Carrier() string
	// Problem returns why no carrier opens, if that is known. Refused reports whether it is of no use to try again at once.
	Problem() string
	Refused() bool
}

// Response is an answer to Get.
type Response struct {
	Status    int
	Challenge string // its WWW-Authenticate header
	Body      []byte
}

// File is a file that the player has given.
type File struct {
	Name string
	Data []byte // nil if it is too large
}

// Page is the client's home in a browser.
type Page struct {
	Browser
	Server *weblink.Server // that served it or, with little known of it, that its invite names; else nil
	Link   weblink.Link    // that opened it
	Phone  bool            // its main pointer is a finger

	// Watched is the files that the viewer has open. It belongs to the frame loop.
	Watched []File

	password atomic.Value           // a string
	socket   atomic.Pointer[Socket] // the last that was dialled
}

// NewPage returns the page that a browser has loaded from a server, or from a site that has none. It works even with an error,
// which is about its link.
func NewPage(b Browser, server *weblink.Server) (*Page, error) {
	link, err := weblink.Parse(b.Entry().Link)
	switch {
	case server != nil:
		link.Invite = ""
	case link.Invite != "":
		server = &weblink.Server{}
	}
	return &Page{Browser: b, Server: server, Link: link}, err
}

// KeptName names what a tab keeps of its player: the name, since all tabs share the one in the settings.
const KeptName = "name"

// Host returns the server's address, for the player to read.
func (p *Page) Host() string {
	if p.Invited() {
		return "the host"
	}
	if u, err := url.Parse(p.Address()); err == nil && u.Host != "" {
		return u.Host
	}
	return "the server"
}

// Tokens is a client.TokenStore for one tab.
type Tokens struct {
	Browser
	Watching bool // a spectator's place has a token of its own, so that a tab can go from one link to the other
	name     string
}

// Token implements client.TokenStore. A tab is one player, whatever name another tab has saved since.
func (t *Tokens) Token(serverKey [32]byte, _ string) (token core.Token, _ error) {
	t.name = t.nameFor(serverKey)
	kept, err := hex.DecodeString(t.Kept(t.name))
	if err == nil && len(kept) >= len(token) {
		copy(token[:], kept)
	} else {
		token = core.NewToken()
	}
	t.Keep(t.name, hex.EncodeToString(token[:]))
	return token, nil
}

// Has reports whether the tab has a token for a server.
func (t *Tokens) Has(serverKey [32]byte) bool { return t.Kept(t.nameFor(serverKey)) != "" }

func (t *Tokens) nameFor(serverKey [32]byte) string {
	return fmt.Sprintf("token %x %t", serverKey[:8], t.Watching)
}

// Forget drops the token that was last returned.
func (t *Tokens) Forget() error {
	t.Keep(t.name, "")
	return nil
}

// Close has nothing to let go of.
func (*Tokens) Close() error { return nil }
