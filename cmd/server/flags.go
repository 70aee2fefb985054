package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"github.com/hindsight/hindsight/assets"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
)

// hostFlags are the flags that describe a server, for serving and for simulating alike.
type hostFlags struct {
	server                  netcode.ServerConfig
	match                   match.Options
	modes, maps             string
	password, adminPassword func() (string, error)
	flags                   *cli.Flags
	jsonLog                 bool
	data                    func() (string, error)
}

func addHostFlags(f *cli.Flags, bots int) *hostFlags {
	h := &hostFlags{match: match.Defaults(), flags: f, data: f.Data("the server's key and its recordings")}
	f.IntVar(&h.match.Bots, "bots", bots, "fill each room with bots up to `N` players")
	f.Func("skill", "the bots' `skill`: easy, normal or hard (default normal)", func(text string) (err error) {
		h.match.Skill, err = bot.ParseSkill(text)
		if err != nil {
			return errors.New("want easy, normal or hard")
		}
		return nil
	})
	const modeUsage = "the `modes` to play in turn, with commas between: ffa, teams, football (default ffa)"
	f.Func("mode", modeUsage, func(text string) error {
		h.modes = text
		for name := range strings.SplitSeq(text, ",") {
			if _, err := game.ParseMode(name); err != nil {
				return errors.New("want ffa, teams or football")
			}
		}
		return nil
	})
	f.StringVar(&h.maps, "map", assets.DefaultMap,
		"the `maps` to play in turn, with commas between: built-in names, or Tiled's .tmx and .tmj files;\n"+
			"with -mode alone, the built-in maps that suit it")
	f.DurationVar(&h.match.Round, "round", h.match.Round, "the length of a round; unless it is given, football lasts 2m")
	f.BoolVar(&h.match.Fog, "fog", h.match.Fog, "walls hide players; -fog=false shows everyone")
	h.addRecordingFlags()
	h.addServerFlags()
	return h
}

func (h *hostFlags) addRecordingFlags() {
	f := h.flags
	const recordUsage = "record every round in this `folder`, or off (default: replays in the data folder; off for sim)"
	f.Func("record", recordUsage, func(dir string) error {
		switch dir {
		case "":
			return errors.New("want a folder, or off")
		case "off":
			h.match.Record = ""
		default:
			h.match.Record = dir
		}
		return nil
	})
	const budgetUsage = "`megabytes` of automatic recordings to keep; the oldest are removed (default 500)"
	f.Func("record-budget", budgetUsage, func(text string) error {
		megabytes, err := strconv.ParseUint(text, 10, 32)
		h.match.RecordBudget = int64(megabytes) * 1e6
		if err != nil || megabytes == 0 {
			return errors.New("want a whole number of megabytes, 1 or more")
		}
		return nil
	})
	f.BoolVar(&h.match.ShareReplays, "share-replays", h.match.ShareReplays,
		"let players download a finished round that they played in")
	f.BoolVar(&h.match.Killcams, "killcams", h.match.Killcams, "show victims their last moments from the killer's side")
}

func (h *hostFlags) addServerFlags() {
	f := h.flags
	s := &h.server
	f.IntVar(&s.MaxPlayers, "max-players", game.MaxPlayers, "people in a room")
	f.Func("max-per-host", "let one address hold at most `N` seats; 0 is no limit\n"+
		"(default: half of the seats, and at least 8, for a public address; no limit for a private one)", func(text string) error {
		seats, err := strconv.Atoi(text)
		if err != nil || seats < 0 {
			return errors.New("want 1 or more seats, or 0 for no limit")
		}
		s.MaxPerHost = cmp.Or(seats, -1) // in a config, zero is the default
		return nil
	})
	f.IntVar(&s.MaxRooms, "rooms", 1, "the most rooms at once")
	h.password = f.Password("that players must give")
	h.adminPassword = f.PasswordFile("admin-password-file",
		"take orders from server admin, with the password in this `file`, of at least 8 characters")
	f.IntVar(&s.MaxSpectators, "spectators", match.UsualSpectators, "spectators in a room, beside the players")
	f.DurationVar(&s.SpectatorDelay, "spectator-delay", match.UsualDelay,
		"by which spectators' picture is held back; unless it is given, they watch live until their room plays a round with fog")
	f.IntVar(&s.SnapshotRate, "snapshot-rate", game.TickRate, "snapshots a second: 10, 12, 15, 20, 30 or 60")
	f.DurationVar(&s.MaxRewind, "max-rewind", 300*time.Millisecond,
		"how far back a shot may be judged; 0 turns lag compensation off")
	f.DurationVar(&s.Timeout, "timeout", 5*time.Second, "silence that ends a connection")
	f.DurationVar(&s.Grace, "grace", 30*time.Second, "silence that ends a seat")
	f.Func("hitch", "stall the rooms once, for a `length@start` such as 500ms@10s", func(text string) error {
		hitch, err := link.ParseOutage(text)
		s.Hitches = append(s.Hitches, hitch)
		return err
	})
	addLogFlag(f, &h.jsonLog)
}

func addListenFlag(f *cli.Flags) *string {
	const usage = "the UDP `address` to listen at; without a host, every interface"
	return f.Address("listen", fmt.Sprintf(":%d", netcode.DefaultPort), usage)
}

func addLogFlag(f *cli.Flags, asJSON *bool) {
	f.Func("log", "log `format`: text or json (default text)", func(format string) error {
		*asJSON = format == "json"
		if format != "json" && format != "text" {
			return errors.New("want text or json")
		}
		return nil
	})
}

// logMaps says in a line what was read of each map.
func (h *hostFlags) logMaps(log *slog.Logger) {
	for _, m := range rotation.Maps(h.match.Rotation) {
		level := slog.LevelInfo
		if len(m.Report.Warnings) > 0 {
			level = slog.LevelWarn
		}
		log.Log(context.Background(), level, "map", "name", m.Level.Name, "read", summary(m.Level),
			"ignored", strings.Join(m.Report.Ignored, "; "), "warnings", strings.Join(m.Report.Warnings, "; "))
	}
}

// config loads the maps and the passwords, and checks the settings.
func (h *hostFlags) config() (config netcode.ServerConfig, err error) {
	if h.flags.Given("mode") && !h.flags.Given("map") {
		h.maps = ""
	} else if strings.Trim(h.maps, ",") == "" {
		return config, cli.UsageError{Err: errors.New("-map needs a name or a file")}
	}
	h.match.Rotation, err = rotation.Parse(cmp.Or(h.modes, "ffa"), h.maps)
	if err != nil {
		return config, err
	}
	h.server.Password, err = h.password()
	if err != nil {
		return config, err
	}
	h.server.AdminPassword, err = h.adminPassword()
	if err != nil {
		return config, err
	}
	if !h.flags.Given("round") {
		h.match.Round = 0
	} else if h.match.Round == 0 {
		return config, cli.UsageError{Err: fmt.Errorf("a round must last from %v to %v, not 0s", game.MinRound, game.MaxRound)}
	}
	h.match.DelayByFog = !h.flags.Given("spectator-delay")
	// In a config zero means the default, which is not what someone who types it wants.
	s := h.server
	if s.MaxPlayers == 0 || s.MaxRooms == 0 || s.SnapshotRate == 0 || s.Timeout == 0 || s.Grace == 0 {
		return config, cli.UsageError{Err: errors.New("-max-players, -rooms, -snapshot-rate, -timeout and -grace cannot be zero")}
	}
	if s.MaxRewind < 0 {
		return config, cli.UsageError{Err: errors.New("-max-rewind cannot be negative")}
	}
	if s.MaxRewind == 0 {
		s.MaxRewind = -1
	}
	config, err = match.Host(s, h.match)
	if err != nil {
		return config, cli.UsageError{Err: err}
	}
	return config, nil
}
