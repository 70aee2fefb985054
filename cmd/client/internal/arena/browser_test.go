package arena_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/netip"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/internal/tab"
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/internal/web/webtest"
)

// browser stands in for the page's script, before a real server.
type browser struct {
	t      *testing.T
	server *webtest.Server // nil for a static site

	offline, stalled atomic.Bool // requests fail, or wait
	refusal          string      // unless it is empty, why no carrier opens

	mu      sync.Mutex
	values  map[string]string
	files   []tab.File
	tell    func(bool)
	history []tab.Entry
	at      int
	moved   bool
	unsaved int
	picks   int

	question *tab.Question
	given    *tab.Answer
	loaded   string
}

func (b *browser) with(do func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	do()
}

// refused is a socket whose carrier never opens.
type refused struct {
	tab.Socket
	why string
}

func (refused) Connect()          {}
func (refused) Carrier() string   { return "" }
func (refused) Refused() bool     { return true }
func (r refused) Problem() string { return r.why }
func (refused) Close() error      { return nil }

// deaf is a socket whose packets go nowhere.
type deaf struct{ tab.Socket }

func (deaf) WriteToUDPAddrPort(b []byte, _ netip.AddrPort) (int, error) { return len(b), nil }

func (b *browser) Dial(string) tab.Socket {
	if b.refusal != "" {
		return refused{why: b.refusal}
	}
	socket, err := b.server.Dial(context.Background(), "", nil)
	if err != nil {
		b.t.Error(err)
	}
	if b.stalled.Load() {
		return deaf{socket}
	}
	return socket
}

func (b *browser) Get(ctx context.Context, path, authorization string) (tab.Response, error) {
	if b.stalled.Load() {
		<-ctx.Done()
	}
	if b.offline.Load() {
		return tab.Response{}, errors.New("the server does not answer")
	}
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, b.server.URL+path, nil)
	request.Header.Set("Authorization", authorization)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return tab.Response{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return tab.Response{Status: response.StatusCode, Challenge: response.Header.Get("WWW-Authenticate"), Body: body}, err
}

func (b *browser) Keep(name, value string) { b.with(func() { b.values[name] = value }) }

func (b *browser) Kept(name string) (value string) {
	b.with(func() { value = b.values[name] })
	return value
}

func (b *browser) Files() (files []tab.File) {
	b.with(func() { files, b.files = b.files, nil })
	return files
}

func (b *browser) drop(name string, data string) {
	b.with(func() { b.files = []tab.File{{Name: name, Data: []byte(data)}} })
}

func (b *browser) Entry() (e tab.Entry) {
	b.with(func() { e = b.history[b.at] })
	return e
}

func (b *browser) SetEntry(e tab.Entry, isNew bool) {
	b.with(func() {
		if isNew {
			b.at++
			b.history = append(b.history[:b.at], e)
		}
		b.history[b.at] = e
	})
}

func (b *browser) TakeMove() (moved bool) {
	b.with(func() { moved, b.moved = b.moved, false })
	return moved
}

// move goes back or forward.
func (b *browser) move(by int) {
	b.with(func() {
		b.at += by
		b.moved = true
	})
}

func (b *browser) TakeAnswer() (tab.Answer, bool) {
	given := b.given
	if given == nil {
		return tab.Answer{}, false
	}
	b.given = nil
	b.Dismiss()
	return *given, true
}

// answer waits for the form, fills it in, and returns what it has asked.
func (b *browser) answer(w *windowtest.Window, a tab.Answer) tab.Question {
	w.Until("the form", func() bool { return b.question != nil })
	asked := *b.question
	b.given = &a
	w.Until("the answer to be taken", func() bool { return b.given == nil })
	return asked
}

func (b *browser) Ask(q tab.Question)                { b.question = &q }
func (b *browser) Dismiss()                          { b.question = nil }
func (b *browser) Forward()                          { b.move(1) }
func (b *browser) Load(link string)                  { b.loaded = link }
func (b *browser) HoldUnsaved(change int)            { b.with(func() { b.unsaved += change }) }
func (b *browser) ReadSettings() string              { return b.Kept("settings") }
func (b *browser) WriteSettings(text string) error   { b.Keep("settings", text); return nil }
func (b *browser) Address() string                   { return "http://cellar.example/" }
func (b *browser) Follow(tell func(bool)) func()     { b.tell = tell; return func() {} }
func (b *browser) PickFiles()                        { b.picks++ }
func (b *browser) Download(name string, data []byte) { b.Keep(filepath.Ext(name), string(data)) }

// page returns a new tab's page. password is what the server said of itself when that was loaded.
func (b *browser) page(password bool) *tab.Page { return b.pageAt("", password) }

func (b *browser) pageAt(link string, password bool) *tab.Page {
	b.values = map[string]string{}
	b.history = []tab.Entry{{Link: link}}
	var server *weblink.Server
	if b.server != nil {
		server = &weblink.Server{Name: "Cellar", Password: password, Rounds: true}
	}
	page, err := tab.NewPage(b, server)
	if err != nil {
		b.t.Fatal(err)
	}
	return page
}
