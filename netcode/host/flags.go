//go:build !js

package host

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/netcode/link"
)

// hostFlags are the flags that describe a server, for serving and for simulating alike.
type hostFlags struct {
	program                 *Program
	flags                   *cli.Flags
	options                 Options
	password, adminPassword func() (string, error)
	shares, jsonLog         bool
	data                    func() (string, error)
}

// addHostFlags adds them, and then the game's own.
func (p *Program) addHostFlags(f *cli.Flags, bots int) *hostFlags {
	h := &hostFlags{program: p, flags: f, data: f.Data(p.Game.Folder, "the server's key and its recordings")}
	f.IntVar(&h.options.Bots, "bots", bots, "fill each room with bots up to `N` players")
	h.addRecordingFlags()
	h.addServerFlags()
	if p.Flags != nil {
		p.Flags(f.FlagSet)
	}
	return h
}

func (h *hostFlags) addRecordingFlags() {
	f := h.flags
	const recordUsage = "record every round in this `folder`, or off (default: replays in the data folder; off for sim)"
	f.Func("record", recordUsage, func(dir string) error {
		if dir == "" {
			return errors.New("want a folder, or off")
		}
		h.options.Record = dir
		h.options.NoRecording = dir == "off"
		return nil
	})
	const budgetUsage = "`megabytes` of automatic recordings to keep; the oldest are removed (default 500)"
	f.Func("record-budget", budgetUsage, func(text string) error {
		megabytes, err := strconv.ParseUint(text, 10, 32)
		h.options.RecordBudget = int64(megabytes) * 1e6
		if err != nil || megabytes == 0 {
			return errors.New("want a whole number of megabytes, 1 or more")
		}
		return nil
	})
	f.BoolVar(&h.shares, "share-replays", true, "let players download a finished round that they played in, and dispute a moment")
}

func (h *hostFlags) addServerFlags() {
	f := h.flags
	s := &h.options.Server
	game := &h.program.Game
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
	f.IntVar(&s.MaxSpectators, "spectators", game.Spectators, "spectators in a room, beside the players")
	f.DurationVar(&s.SpectatorDelay, "spectator-delay", UsualDelay, "by which spectators' picture is held back")
	f.IntVar(&s.SnapshotRate, "snapshot-rate", game.Game.Rate(), "snapshots a second: "+snapshotRates(game.Game.Rate()))
	f.DurationVar(&s.MaxRewind, "max-rewind", 300*time.Millisecond,
		"how far back a shot may be judged; 0 turns lag compensation off")
	f.DurationVar(&s.Timeout, "timeout", 5*time.Second, "silence that ends a connection")
	f.DurationVar(&s.Grace, "grace", 30*time.Second, "silence that ends a seat")
	f.DurationVar(&s.SleepGrace, "sleep-grace", 3*time.Minute,
		"silence that ends a phone's seat, unless a newcomer needs it; -grace alone sets both")
	f.Func("hitch", "stall the rooms once, for a `length@start` such as 500ms@10s", func(text string) error {
		hitch, err := link.ParseOutage(text)
		s.Hitches = append(s.Hitches, hitch)
		return err
	})
	addLogFlag(f, &h.jsonLog)
}

// snapshotRates lists those that suit a tick rate, in words.
func snapshotRates(tickRate int) string {
	var rates []string
	for rate := 10; rate < tickRate; rate++ {
		if tickRate%rate == 0 {
			rates = append(rates, strconv.Itoa(rate))
		}
	}
	if len(rates) == 0 {
		return strconv.Itoa(tickRate)
	}
	return fmt.Sprintf("%s or %d", strings.Join(rates, ", "), tickRate)
}

func addListenFlag(f *cli.Flags) *string {
	const usage = "the UDP `address` to listen at; without a host, every interface"
	return f.Address("listen", defaultAddress, usage)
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

// read completes the options from the flags, checks them, and returns the game as they describe it.
func (h *hostFlags) read() (game Game, err error) {
	game = h.program.Game
	h.options.NoSharing = !h.shares
	s := &h.options.Server
	s.Password, err = h.password()
	if err != nil {
		return game, err
	}
	s.AdminPassword, err = h.adminPassword()
	if err != nil {
		return game, err
	}
	// In a config zero means the default, which is not what someone who types it wants.
	if s.MaxPlayers == 0 || s.MaxRooms == 0 || s.SnapshotRate == 0 || s.Timeout == 0 || s.Grace == 0 {
		return game, UsageError{Err: errors.New("-max-players, -rooms, -snapshot-rate, -timeout and -grace cannot be zero")}
	}
	if h.flags.Given("grace") && !h.flags.Given("sleep-grace") {
		s.SleepGrace = s.Grace
	}
	if s.MaxRewind < 0 {
		return game, UsageError{Err: errors.New("-max-rewind cannot be negative")}
	}
	if s.MaxRewind == 0 {
		s.MaxRewind = -1
	}
	if h.program.Configure != nil {
		err = h.program.Configure(&game, &h.options)
	}
	s.Title = game.Map // for the monitor
	return game, err
}
