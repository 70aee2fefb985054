package main

import (
	"errors"
	"io"
	"log/slog"
	"time"

	"github.com/hindsight/hindsight/assets"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
)

// hostFlags are the flags that describe a server, for serving and for simulating alike.
type hostFlags struct {
	server  netcode.ServerConfig
	match   match.Options
	mapName string
	jsonLog bool
	data    func() (string, error)
}

func addHostFlags(f *cli.Flags, bots int) *hostFlags {
	h := &hostFlags{match: match.Defaults(), data: f.Data("the server's key")}
	f.IntVar(&h.match.Bots, "bots", bots, "fill each room with bots up to `N` players")
	f.StringVar(&h.mapName, "map", assets.DefaultMap, "a built-in map's `name`, or a Tiled .tmj file")
	f.DurationVar(&h.match.Round, "round", h.match.Round, "the length of a round")
	f.BoolVar(&h.match.Fog, "fog", h.match.Fog, "walls hide players; -fog=false shows everyone")

	s := &h.server
	f.IntVar(&s.MaxPlayers, "max-players", game.MaxPlayers, "people in a room")
	f.IntVar(&s.MaxRooms, "rooms", 1, "the most rooms at once")
	f.StringVar(&s.Password, "password", "", "the `word` that players must give")
	f.IntVar(&s.SnapshotRate, "snapshot-rate", game.TickRate, "snapshots a second: 10, 12, 15, 20, 30 or 60")
	f.DurationVar(&s.MaxRewind, "max-rewind", 300*time.Millisecond, "how far back a shot may be judged; 0 turns lag compensation off")
	f.DurationVar(&s.Timeout, "timeout", 5*time.Second, "silence that ends a connection")
	f.DurationVar(&s.Grace, "grace", 30*time.Second, "silence that ends a seat")
	f.Func("hitch", "stall the rooms once, for a `length@start` such as 500ms@10s", func(text string) error {
		hitch, err := link.ParseOutage(text)
		s.Hitches = append(s.Hitches, hitch)
		return err
	})
	f.Func("log", "log `format`: text or json (default text)", func(format string) error {
		if h.jsonLog = format == "json"; format != "json" && format != "text" {
			return errors.New("want text or json")
		}
		return nil
	})
	return h
}

func (h *hostFlags) logger(w io.Writer) *slog.Logger {
	if h.jsonLog {
		return slog.New(slog.NewJSONHandler(w, nil))
	}
	return slog.New(slog.NewTextHandler(w, nil))
}

// config loads the map, and checks the settings.
func (h *hostFlags) config() (config netcode.ServerConfig, err error) {
	if h.match.Map, err = match.LoadMap(h.mapName); err != nil {
		return config, err
	}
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
	if config, err = match.Host(s, h.match); err != nil {
		return config, cli.UsageError{Err: err}
	}
	return config, nil
}
