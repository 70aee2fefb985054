package web

import (
	"iter"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
)

const (
	maxListed = 50
	listLasts = 2 * time.Second
)

// roundList keeps guests from causing more than one reading of the folder at a time, or often.
type roundList struct {
	server netcode.ServerConfig // whose key and password say which rounds open

	mu     sync.Mutex
	read   time.Time
	rounds []weblink.Round
}

// shared is Archive.Finished, without what was played in private. Other servers, and solo games, record into the same folder.
func (s *Site) shared(id string) iter.Seq2[string, replay.Info] {
	return func(yield func(string, replay.Info) bool) {
		for path, info := range s.archive.Finished(id) {
			if info.Page != "" && (!info.Locked || s.guard != nil) && !yield(path, info) {
				return
			}
		}
	}
}

func (s *Site) serveRounds(w http.ResponseWriter, _ *http.Request) { writeJSON(w, s.rounds()) }

func (s *Site) rounds() []weblink.Round {
	l := &s.list
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.read) < listLasts {
		return l.rounds
	}
	l.rounds = []weblink.Round{}
	for _, info := range s.shared("") {
		round := weblink.Round{ID: info.RoundID, Date: info.Date, Room: info.Room, Map: info.Title, Seconds: info.Duration.Seconds(), People: []string{}}
		for _, p := range info.Players {
			if !p.Bot {
				round.People = append(round.People, p.Name)
			}
		}
		if l.rounds = append(l.rounds, round); len(l.rounds) == maxListed {
			break
		}
	}
	l.read = time.Now()
	return l.rounds
}

func (s *Site) serveRound(w http.ResponseWriter, r *http.Request) {
	if !s.allow(w, r, download) {
		return
	}
	for path, info := range s.shared(r.PathValue("id")) {
		file, err := os.Open(path)
		if err != nil {
			break // it has just been removed, to make room
		}
		defer file.Close()
		allowTime(w)
		w.Header().Set("Content-Type", "application/octet-stream")
		w.Header().Set("Content-Disposition", `attachment; filename="round-`+info.RoundID+`.replay"`)
		http.ServeContent(w, r, "", time.Time{}, file)
		return
	}
	http.Error(w, "this server has no such finished round: it may still be running, or have been removed to make room", http.StatusNotFound)
}
