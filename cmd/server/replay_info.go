package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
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
	Teams         []teamLine   `json:"teams"`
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

type teamLine struct {
	Name  string `json:"name"`
	Score int    `json:"score"`
}

// modeOf returns that of a recording of the arena, and the teams as it ends.
func modeOf(r *replay.Recording) (mode string, teams []teamLine) {
	teams = []teamLine{}
	world, err := match.WorldOf(r.Info())
	frames := r.Frames(r.Info().Duration, 0, 0)
	if err != nil || len(frames) == 0 {
		return "", teams
	}
	var scene game.Scene
	scene.Read(world, 0, frames[len(frames)-1].Items)
	for team := game.Orange; team <= game.Blue && scene.Round.Mode.HasTeams(); team++ {
		teams = append(teams, teamLine{team.String(), scene.Round.Score(team)})
	}
	return scene.Round.Mode.String(), teams
}

func printInfo(r *replay.Recording, out io.Writer, asJSON bool) error {
	shots := len(r.Shots()) // first, since reading through may add to the notice
	info := r.Info()
	report := infoReport{
		FormatVersion: info.Version, RecordedBy: "server", Seat: int(info.Seat), Game: info.Game.Name, Map: info.Title,
		Date: info.Date, Room: info.Room, Round: info.Round, RoundID: info.RoundID,
		Seconds: rounded(info.Duration.Seconds()), Ticks: info.Ticks, TickRate: info.Game.Rate(),
		MaxRewind: 1000 * info.MaxRewind.Seconds(),
		Players:   len(info.Players), Roster: []rosterLine{}, Gaps: []gapLine{}, Shots: shots,
		Truncated: info.Truncated, Notice: info.Notice,
	}
	report.Mode, report.Teams = modeOf(r)
	mode := report.Mode
	for _, team := range report.Teams {
		mode += fmt.Sprintf(", %s %d", team.Name, team.Score)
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
	_, err := fmt.Fprintf(out,
		"Recorded by  %s\nDate         %s\nGame         %s on %s\nMode         %s\nLength       %.1f s, %d ticks\n"+
			"Players      %d: %s\nShots        %d\nFormat       version %d\nTruncated    %t\n%s",
		by, info.Date.Format("2006-01-02 15:04:05 MST"), info.Game.Name, info.Title, mode, report.Seconds, info.Ticks,
		len(names), strings.Join(names, ", "), shots, info.Version, info.Truncated, more)
	return err
}
