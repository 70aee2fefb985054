package monitor

import (
	"encoding/json"
	"math"
	"net/http"

	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// about is the part of /status that never changes.
type about struct {
	Name       string `json:"name"`
	Map        string `json:"map"`
	Version    string `json:"version"`
	Password   bool   `json:"password"`
	MaxRooms   int    `json:"max_rooms"`
	MaxPlayers int    `json:"max_players"` // in a room
}

type statusPage struct {
	about
	UptimeSeconds int64       `json:"uptime_seconds"`
	Draining      bool        `json:"draining"`
	People        int         `json:"people"`
	Rooms         []roomEntry `json:"rooms"`
}

type roomEntry struct {
	Name       string        `json:"name"`
	Tick       schema.Tick   `json:"tick"`
	Players    []playerEntry `json:"players"`
	Map        string        `json:"map"`
	Spectators int           `json:"spectators"`
}

type playerEntry struct {
	Seat       schema.Seat `json:"seat"`
	Name       string      `json:"name"`
	Bot        bool        `json:"bot"`
	Away       bool        `json:"away"`
	Idle       bool        `json:"idle,omitempty"` // the seat would go to a newcomer who finds no other
	RTTMillis  float64     `json:"rtt_ms"`
	LossInPct  float64     `json:"loss_in_pct"`
	LossOutPct float64     `json:"loss_out_pct"`
}

func writeStatus(w http.ResponseWriter, about about, status server.Status) {
	tenths := func(v float64) float64 { return math.Round(10*v) / 10 }
	page := statusPage{about: about, Draining: status.Draining, UptimeSeconds: int64(status.Uptime.Seconds()), Rooms: []roomEntry{}}
	for _, room := range status.Rooms {
		players := []playerEntry{}
		for _, p := range room.Players {
			if !p.Bot {
				page.People++
			}
			players = append(players, playerEntry{
				p.Seat, p.Name, p.Bot, p.Away, p.Idle, tenths(1000 * p.Ping.Seconds()), tenths(100 * p.LossIn), tenths(100 * p.LossOut),
			})
		}
		page.Rooms = append(page.Rooms, roomEntry{room.Name, room.Tick, players, room.Title, room.Spectators})
	}
	w.Header().Set("Content-Type", "application/json")
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(page) // the reader has gone
}
