package web

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"iter"
	"math"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/hindsight/hindsight/internal/recorder"
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/server"
)

const (
	maxListed = 50
	listLasts = 2 * time.Second
	// judgingTime bounds what one reading of the folder spends on outcomes. The next goes on where it has stopped.
	judgingTime = time.Second
)

// roundList keeps guests from causing more than one reading of the folder at a time, or often.
type roundList struct {
	server server.Config // whose key and password say which rounds open
	copies copyCache

	mu       sync.Mutex
	read     time.Time
	rounds   []weblink.Round
	outcomes map[string]outcome // of those rounds, by id
}

type outcome struct{ mode, result string }

// outcomeOf reads how the round in a file has ended.
func (s *Server) outcomeOf(path string) (o outcome) {
	r, err := replay.Open(path)
	if err != nil {
		return o
	}
	defer r.Close()
	if r.Info().IsOf(s.list.server.Game) {
		o.mode, o.result = s.config.Outcome(r)
	}
	return o
}

// shared is Archive.Finished, without the rounds that are not this page's to give. Other servers, and solo games, record
// into the same folder.
func (s *Server) shared(id string) iter.Seq2[string, replay.Info] {
	return func(yield func(string, replay.Info) bool) {
		for path, info := range s.archive.Finished(id) {
			if info.Page != "" && opens(s.list.server, info) && !yield(path, info) {
				return
			}
		}
	}
}

// opens reports whether a server's guests may have a round: whether each part of it was played under the server's key, and
// under its present password or none.
func opens(config server.Config, info replay.Info) bool {
	if info.Label == nil {
		// An earlier release noted only whether the round began under a password, and a restart may have added one.
		unbroken := math.Round(info.Game.Ticks(info.Duration)) < float64(info.Ticks)
		return !info.Locked && unbroken
	}
	present := config.PasswordTag(info.RoundID)
	none := server.Config{Key: config.Key}.PasswordTag(info.RoundID)
	tags := info.Label.PasswordTags
	return len(tags) > 0 && !slices.ContainsFunc(tags, func(tag string) bool { return tag != present && tag != none })
}

func (s *Server) serveRounds(w http.ResponseWriter, _ *http.Request) { writeJSON(w, s.rounds()) }

func (s *Server) rounds() []weblink.Round {
	l := &s.list
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.read) < listLasts {
		return l.rounds
	}
	l.rounds = []weblink.Round{}
	began, earlier := time.Now(), l.outcomes
	l.outcomes = map[string]outcome{}
	for path, info := range s.shared("") {
		ended, known := earlier[info.RoundID]
		if !known && s.config.Outcome != nil && time.Since(began) < judgingTime {
			ended, known = s.outcomeOf(path), true
		}
		if known {
			l.outcomes[info.RoundID] = ended
		}
		round := weblink.Round{
			ID: info.RoundID, Date: info.Date, Room: info.Room, Map: info.Title,
			Mode: ended.mode, Result: ended.result, Seconds: info.Duration.Seconds(), People: []string{},
		}
		for _, p := range info.Players {
			if !p.Bot {
				round.People = append(round.People, p.Name)
			}
		}
		l.rounds = append(l.rounds, round)
		if len(l.rounds) == maxListed {
			break
		}
	}
	l.read = time.Now()
	return l.rounds
}

func (s *Server) serveRound(w http.ResponseWriter, r *http.Request) {
	if !s.allow(w, r, download) {
		return
	}
	for path, info := range s.shared(r.PathValue("id")) {
		allowTime(w)
		page := hosts.LinkFor(s.config.Proxies.AddrOf(r), info.Page)
		if s.isOnInternet(r) && page != s.config.URL { // the guest's own address may be hidden by a router
			page = ""
		}
		data, release, err := s.list.copies.get(r.Context(), path, page)
		if errors.Is(err, fs.ErrNotExist) {
			break // it has just been removed, to make room
		}
		if err != nil {
			s.refuseRound(w, info.RoundID, err)
			return
		}
		defer release()
		w.Header().Set("Content-Type", "application/octet-stream")
		w.Header().Set("Content-Disposition", `attachment; filename="round-`+info.RoundID+`.replay"`)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
		return
	}
	http.Error(w, "this server has no such finished round: it may still be running, have been played under another password, "+
		"or have been removed to make room", http.StatusNotFound)
}

func (s *Server) refuseRound(w http.ResponseWriter, id string, err error) {
	switch {
	case errors.Is(err, errBusy) || errors.Is(err, context.Canceled):
		http.Error(w, errBusy.Error(), http.StatusServiceUnavailable)
	case errors.Is(err, recorder.ErrTooLarge):
		http.Error(w, err.Error(), http.StatusForbidden)
	default: // the details hold paths, and are for the host alone
		s.log.Warn("recording was not shared", "round_id", id, "error", err.Error())
		http.Error(w, "the server cannot read that round", http.StatusInternalServerError)
	}
}
