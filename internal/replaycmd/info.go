package replaycmd

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode/replay"
)

type infoReport struct {
	FormatVersion int          `json:"format_version"`
	RecordedBy    string       `json:"recorded_by"`
	Seat          int          `json:"seat,omitempty"`
	Game          string       `json:"game"`
	Map           string       `json:"map"`
	Mode          string       `json:"mode,omitempty"`
	Teams         []Team       `json:"teams"`
	Date          time.Time    `json:"date"`
	Room          string       `json:"room"`
	Round         int          `json:"round,omitempty"`
	RoundID       string       `json:"round_id,omitempty"`
	Link          string       `json:"link,omitempty"`
	Seconds       float64      `json:"seconds"`
	Ticks         int64        `json:"ticks"`
	TickRate      int          `json:"tick_rate"`
	MaxRewind     float64      `json:"max_rewind_ms"`
	Players       int          `json:"players"`
	Roster        []rosterLine `json:"roster"`
	Shots         int          `json:"shots"`
	Gaps          []gapLine    `json:"gaps"`
	Truncated     bool         `json:"truncated"`
	Notice        string       `json:"notice,omitempty"`
}

type rosterLine struct {
	Seat int    `json:"seat"`
	Name string `json:"name"`
	Bot  bool   `json:"bot"`
}

// gapLine is a time for which the server had stalled or was down, in seconds.
type gapLine struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
}

func printInfo(game Game, r *replay.Recording, out io.Writer, asJSON bool) error {
	shots := len(r.Shots()) // first, since reading through may add to the notice
	info := r.Info()
	report := infoReport{
		FormatVersion: info.Version, RecordedBy: "server", Seat: int(info.Seat), Game: info.Game.Name, Map: info.Title,
		Date: info.Date, Room: info.Room, Round: info.Round, RoundID: info.RoundID,
		Seconds: rounded(info.Duration.Seconds()), Ticks: info.Ticks, TickRate: info.Game.Rate(),
		MaxRewind: 1000 * info.MaxRewind.Seconds(),
		Players:   len(info.Players), Roster: []rosterLine{}, Gaps: []gapLine{}, Teams: []Team{}, Shots: shots,
		Truncated: info.Truncated, Notice: info.Notice,
	}
	if game.Mode != nil {
		mode, teams := game.Mode(r)
		report.Mode = mode
		report.Teams = append(report.Teams, teams...)
	}
	by := fmt.Sprintf("the server: room %s, round %d, round_id %s", info.Room, info.Round, info.RoundID)
	if info.Client {
		report.RecordedBy, by = "client", fmt.Sprintf("the client in seat %d of room %s", info.Seat, info.Room)
	}
	var names []string
	for _, p := range info.Players {
		report.Roster = append(report.Roster, rosterLine{int(p.Seat), p.Name, p.Bot})
		names = append(names, p.Name)
		if p.Bot {
			names[len(names)-1] += " (bot)"
		}
	}
	more := ""
	if info.Page != "" {
		report.Link = weblink.Link{Round: info.RoundID}.On(info.Page)
		more = "Link         " + report.Link + "\n"
	}
	for _, m := range r.Marks() {
		if m.Kind == replay.MarkGap {
			report.Gaps = append(report.Gaps, gapLine{rounded(m.At.Seconds()), rounded(m.Until.Seconds())})
			more += fmt.Sprintf("Gap          from %.1f s to %.1f s, when the server had stalled or was down\n",
				m.At.Seconds(), m.Until.Seconds())
		}
	}
	if asJSON {
		return json.NewEncoder(out).Encode(report)
	}
	played := info.Game.Name
	if info.Title != "" {
		played += " on " + info.Title
	}
	_, err := fmt.Fprintf(out,
		"Recorded by  %s\nDate         %s\nGame         %s\n%sLength       %.1f s, %d ticks\n"+
			"Players      %d: %s\nShots        %d\nFormat       version %d\nTruncated    %t\n%s",
		by, info.Date.Format("2006-01-02 15:04:05 MST"), played, report.modeLine(), report.Seconds, info.Ticks,
		len(names), strings.Join(names, ", "), shots, info.Version, info.Truncated, more)
	return err
}

// modeLine returns the line on the mode and the teams, which is empty for a game that has neither.
func (r *infoReport) modeLine() string {
	var parts []string
	if r.Mode != "" {
		parts = append(parts, r.Mode)
	}
	for _, team := range r.Teams {
		parts = append(parts, fmt.Sprintf("%s %d", team.Name, team.Score))
	}
	if len(parts) == 0 {
		return ""
	}
	return "Mode         " + strings.Join(parts, ", ") + "\n"
}
