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
	// Dial returns a socket to the server that served the page.
	Dial() Socket
	// Get asks that server for a path, with an Authorization header unless that is empty.
	Get(ctx context.Context, path, authorization string) (Response, error)

	// Keep holds a value for this tab alone, through a reload. Kept returns it, or nothing. The browser may write it to
	// disk, so it is never for a password. The script knows each name, and drops any other.
	Keep(name, value string)
	Kept(name string) string
	// The settings last, and all tabs share them.
	ReadSettings() string
	WriteSettings(text string) error

	// Address returns the page's address without its query. SetQuery changes the query in the address bar.
	Address() string
	SetQuery(query string)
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
	// Carrier returns "WebRTC", "WebSocket", or nothing while neither is open.
	Carrier() string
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
	Server *weblink.Server // that served it; nil on a static site
	Link   weblink.Link    // that opened it
	Phone  bool            // fingers are its only pointer, so it has no controls for playing

	password atomic.Value // a string
}

// Host returns the server's address, for the player to read.
func (p *Page) Host() string {
	if u, err := url.Parse(p.Address()); err == nil && u.Host != "" {
		return u.Host
	}
	return "the server"
}

// Show puts a link in the address bar, so that a reload or a bookmark comes back to it.
func (p *Page) Show(l weblink.Link) {
	l.Overlay = p.Link.Overlay
	l.Network = p.Link.Network
	p.SetQuery(l.On(""))
}

// Tokens is a client.TokenStore for one tab.
type Tokens struct {
	Browser
	Watching bool // a spectator's place has a token of its own, so that a tab can go from one link to the other
	name     string
}

// Token implements client.TokenStore. A tab is one player, whatever name another tab has saved since.
func (t *Tokens) Token(serverKey [32]byte, _ string) (token core.Token, _ error) {
	t.name = fmt.Sprintf("token %x %t", serverKey[:8], t.Watching)
	kept, err := hex.DecodeString(t.Kept(t.name))
	if err == nil && len(kept) >= len(token) {
		copy(token[:], kept)
	} else {
		token = core.NewToken()
	}
	t.Keep(t.name, hex.EncodeToString(token[:]))
	return token, nil
}

// Forget drops the token that was last returned.
func (t *Tokens) Forget() error {
	t.Keep(t.name, "")
	return nil
}

// Close has nothing to let go of.
func (*Tokens) Close() error { return nil }
