package tab

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/netip"
	"sync"
	"syscall/js"

	"github.com/hindsight/hindsight/internal/web/weblink"
)

// script is the Browser of internal/web/bundle/page/browser.js.
type script struct {
	js.Value
	files chan []File

	mu       sync.Mutex
	follower *func(hidden bool)
}

// Open returns the page that the program runs in. It works even with an error, which is about its link.
func Open() (*Page, error) {
	s := &script{Value: js.Global().Get("hindsight"), files: make(chan []File, 1)}
	s.Call("onFiles", callback(s.takeFiles))
	s.Call("onVisibility", callback(func([]js.Value) { go s.tell() }))
	var site weblink.Site
	_ = json.Unmarshal([]byte(s.Value.Get("site").String()), &site) // the script has read it already
	page, err := NewPage(s, site.Server)
	page.Phone = s.Call("phone").Bool()
	return page, err
}

// Started takes away what the page shows while it loads.
func Started() { js.Global().Get("hindsight").Call("started") }

// Stopped has the page show why the program ends.
func Stopped(err error) {
	js.Global().Get("hindsight").Call("stopped", "The game has stopped: "+err.Error()+".")
}

// callback makes a function for the script to call. It must not block.
func callback(f func(args []js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		f(args)
		return nil
	})
}

func bytesOf(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func arrayOf(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

func (s *script) Keep(name, value string)           { s.Call("keep", name, value) }
func (s *script) Kept(name string) string           { return s.Call("kept", name).String() }
func (s *script) ReadSettings() string              { return s.Call("readSettings").String() }
func (s *script) Address() string                   { return s.Call("address").String() }
func (s *script) Dismiss()                          { s.Call("dismiss") }
func (s *script) TakeMove() bool                    { return s.Call("takeMove").Bool() }
func (s *script) Forward()                          { s.Call("forward") }
func (s *script) Load(link string)                  { s.Call("load", link) }
func (s *script) HoldUnsaved(change int)            { s.Call("holdUnsaved", change) }
func (s *script) PickFiles()                        { s.Call("pickFiles") }
func (s *script) Download(name string, data []byte) { s.Call("download", name, arrayOf(data)) }

func (s *script) Entry() Entry {
	e := s.Call("entry")
	return Entry{Screen(e.Get("screen").String()), e.Get("link").String()}
}

func (s *script) SetEntry(e Entry, isNew bool) { s.Call("setEntry", string(e.Screen), e.Link, isNew) }

func (s *script) Ask(q Question) {
	text, _ := json.Marshal(q) // it has only strings and booleans
	s.Call("ask", string(text))
}

func (s *script) TakeAnswer() (Answer, bool) {
	a := s.Call("takeAnswer")
	if a.IsNull() {
		return Answer{}, false
	}
	return Answer{
		Name:     a.Get("name").String(),
		Password: a.Get("password").String(),
		Invite:   a.Get("invite").String(),
		Watch:    a.Get("watch").Bool(),
		Menu:     a.Get("menu").Bool(),
	}, true
}

func (s *script) WriteSettings(text string) error {
	if why := s.Call("writeSettings", text).String(); why != "" {
		return errors.New(why)
	}
	return nil
}

func (s *script) tell() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.follower != nil {
		(*s.follower)(s.Call("hidden").Bool())
	}
}

func (s *script) Follow(tell func(hidden bool)) (stop func()) {
	s.mu.Lock()
	s.follower = &tell
	s.mu.Unlock()
	s.tell()
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.follower == &tell {
			s.follower = nil
		}
	}
}

func (s *script) takeFiles(args []js.Value) {
	files := make([]File, args[0].Length())
	for i := range files {
		given := args[0].Index(i)
		files[i].Name = given.Get("name").String()
		if given.Get("data").Truthy() {
			files[i].Data = bytesOf(given.Get("data"))
		}
	}
	select {
	case s.files <- files:
	default:
	}
}

func (s *script) Files() []File {
	select {
	case files := <-s.files:
		return files
	default:
		return nil
	}
}

func (s *script) Get(ctx context.Context, path, authorization string) (Response, error) {
	answer := make(chan Response, 1)
	var done js.Func
	done = callback(func(args []js.Value) {
		answer <- Response{Status: args[0].Int(), Challenge: args[1].String(), Body: bytesOf(args[2])}
		done.Release()
	})
	stop := s.Call("get", path, authorization, done)
	select {
	case r := <-answer:
		if r.Status == 0 {
			return r, errors.New("the server does not answer, or the download has broken off")
		}
		return r, nil
	case <-ctx.Done():
		stop.Invoke()
		return Response{}, ctx.Err()
	}
}

type socket struct {
	link    js.Value
	receive js.Func
	in      chan []byte
	closed  chan struct{}
}

func (s *script) Dial(call string) Socket {
	k := &socket{in: make(chan []byte, 256), closed: make(chan struct{})}
	k.receive = callback(func(args []js.Value) {
		select {
		case k.in <- bytesOf(args[0]):
		default:
		}
	})
	k.link = s.Call("dial", k.receive, call)
	return k
}

func (k *socket) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	select {
	case packet := <-k.in:
		return copy(b, packet), netip.AddrPort{}, nil
	case <-k.closed:
		return 0, netip.AddrPort{}, net.ErrClosed
	}
}

func (k *socket) WriteToUDPAddrPort(b []byte, _ netip.AddrPort) (int, error) {
	k.link.Call("send", arrayOf(b))
	return len(b), nil
}

func (k *socket) Connect()        { k.link.Call("connect") }
func (k *socket) Carrier() string { return k.link.Call("carrier").String() }
func (k *socket) Problem() string { return k.link.Call("problem").String() }
func (k *socket) Refused() bool   { return k.link.Call("refused").Bool() }

func (k *socket) Close() error {
	k.link.Call("close")
	k.receive.Release()
	close(k.closed)
	return nil
}
