// Package fleet follows the servers behind a front, and chooses among them. All that it knows comes from a file and from
// the members themselves, so a front can be replaced at any time.
package fleet

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/server"
)

const (
	pollInterval = 500 * time.Millisecond
	pollTimeout  = time.Second
	maxFaults    = 10 // that are logged, of one reading of the file
	maxStatus    = 8 << 20
)

// Fleet is the members, as last heard from.
type Fleet struct {
	log             *slog.Logger
	client          *http.Client
	computer        hosts.Computer
	privateWarnings rate.Sometimes // any stranger can cause one

	mu      sync.Mutex
	members map[listing]*member
}

type member struct {
	addr   netip.AddrPort
	status *status // nil unless it has answered the last time that it was asked
	sent   []booking
	claims []booking // of those who were sent for a waiting seat alone
	stop   context.CancelFunc
}

// status is what a front needs of /status.
type status struct {
	MaxRooms   int    `json:"max_rooms"`
	MaxPlayers int    `json:"max_players"`
	Draining   bool   `json:"draining"`
	Rooms      []room `json:"rooms"`
}

type room struct {
	Name    string   `json:"name"`
	Players []player `json:"players"`
}

type player struct {
	Name string `json:"name"`
	Bot  bool   `json:"bot"`
	Away bool   `json:"away"`
	Idle bool   `json:"idle"`
}

// Watch follows the members that a file lists, until the context ends. It returns once each has been asked.
func Watch(ctx context.Context, path string, log *slog.Logger) (*Fleet, error) {
	f := &Fleet{log: log, members: map[listing]*member{}, client: &http.Client{
		Transport: &http.Transport{IdleConnTimeout: time.Minute}, Timeout: pollTimeout, // no proxy
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	f.computer = hosts.ThisComputer()
	f.privateWarnings.Interval = time.Minute
	text, err := read(path)
	if err != nil {
		return nil, err
	}
	f.list(ctx, text).Wait()
	go func() {
		for failing := false; pause(ctx); {
			now, err := read(path)
			if err != nil && !failing {
				log.Error("the members stay as they were", "error", err.Error())
			} else if err == nil && now != text {
				text = now
				f.list(ctx, text)
			}
			failing = err != nil
		}
	}()
	return f, nil
}

func pause(ctx context.Context) (again bool) {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pollInterval):
		return true
	}
}

// list starts and stops following members. The group is done once each new one has been asked.
func (f *Fleet) list(ctx context.Context, text string) *sync.WaitGroup {
	listed, faults := parse(text)
	for _, fault := range faults[:min(len(faults), maxFaults)] {
		f.log.Warn("a line of the fleet is left out", "why", fault)
	}
	if len(listed) == 0 {
		f.log.Warn("the fleet's file lists no members, so every player is refused")
	}
	if len(faults) > maxFaults {
		f.log.Warn("more lines of the fleet are left out", "lines", len(faults)-maxFaults)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	for l, m := range f.members {
		if !listed[l] {
			m.stop()
			delete(f.members, l)
			f.log.Info("member unlisted", "addr", l.game)
		}
	}
	var asked sync.WaitGroup
	for l := range listed {
		if f.members[l] == nil {
			ctx, stop := context.WithCancel(ctx)
			f.members[l] = &member{stop: stop}
			asked.Add(1)
			go f.follow(ctx, l, f.members[l], sync.OnceFunc(asked.Done))
		}
	}
	return &asked
}

func (f *Fleet) follow(ctx context.Context, l listing, m *member, asked func()) {
	for was, again := "", true; again; again = pause(ctx) {
		addr, s, err := f.ask(ctx, l)
		f.mu.Lock()
		m.addr, m.status = addr, s
		m.settle(time.Now())
		f.mu.Unlock()
		state := "up"
		if err != nil {
			state = "down"
		} else if s.Draining {
			state = "draining"
		}
		asked()
		if state != was && ctx.Err() == nil {
			log := f.log
			if err != nil {
				log = log.With("error", err.Error())
			}
			log.Info("member "+state, "addr", l.game)
		}
		was = state
	}
}

func (f *Fleet) ask(ctx context.Context, l listing) (addr netip.AddrPort, s *status, err error) {
	addrs, err := server.Resolve(ctx, l.game)
	if err != nil {
		return addr, nil, err
	}
	link := url.URL{Scheme: "http", Host: l.http, Path: "/status"}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, link.String(), nil)
	if err != nil {
		return addr, nil, err
	}
	request.Host = "localhost" // a member answers only to names that it knows, and may not know the one in the file
	response, err := f.client.Do(request)
	if err != nil {
		return addr, nil, err
	}
	defer response.Body.Close()
	s = &status{}
	err = json.NewDecoder(io.LimitReader(response.Body, maxStatus)).Decode(s)
	if err != nil || s.MaxRooms < 1 {
		return addr, nil, fmt.Errorf("its answer, %s, is not the status of a server", response.Status)
	}
	return addrs[0], s, nil
}
