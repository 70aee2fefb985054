package host

import (
	"cmp"
	"fmt"
	"net/netip"
	"path/filepath"
	"time"

	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/moderation"
	"github.com/hindsight/hindsight/internal/recorder"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// Venue is whom a server is for.
type Venue uint8

// The venues.
const (
	// Dedicated is a server that nobody plays at. It listens at Options.Listen, or fails.
	Dedicated Venue = iota
	// LAN is a game that a player hosts. Unless the options name a port, it takes the first free one at which others look for
	// games, and so does its page. No ban keeps out this computer's loopback address, so that hosts cannot lock themselves out.
	LAN
	// Solo is a private match, at any free port of the loopback address. It has no file of bans.
	Solo
)

// UsualDelay is how far the spectators' picture is held back, unless the host chooses otherwise.
const UsualDelay = 8 * time.Second

// Options are a host's choices. The zero value is a dedicated server without bots, which keeps nothing on the disk.
type Options struct {
	// Server has the name, the passwords, the limits, the folder for checkpoints, the clock and the log. Its Game, Setup, Title,
	// NewRules, Obey and Orders are ignored, since those come from the [Game].
	Server server.Config

	Venue Venue
	// Listen is the UDP address for [Start]. The default is port 7420 of every interface.
	Listen string
	// Page, if set, has [Start] serve the game as a page.
	Page *Page
	// Relay, if set, has [Start] register with a relay, and keep trying for as long as that fails.
	Relay *Relay
	// MapPort has [Start] ask the router to forward the game's port, by NAT-PMP or UPnP, until the server is closed.
	// [Server.Reach] says how that goes. Without it, nothing is sent to the router.
	MapPort bool
	// Forwarded, unless zero, is a public address that the host has forwarded to the game's port by hand. [Server.Invite] then has it.
	// Port 0 stands for the number of the game's own.
	Forwarded netip.AddrPort
	// InviteFile, unless empty, is where [Server.Invite] is written once there is one, and again whenever it changes.
	InviteFile string

	Bots int    // bots fill each room up to this many players, and make way for people
	Seed uint64 // of the bots

	// Data is the folder for whichever of the key, the bans and the recordings has no other place in these options.
	Data    string
	BanFile string // without it and Data, bans last until the server stops

	Record       string // the folder in which rounds are recorded; the default is [ReplayDir] of Data
	NoRecording  bool
	RecordBudget int64 // bytes of this server's recordings to keep there; the default is replay.DefaultBudget
	NoSharing    bool  // nobody may download a round, or dispute a moment
	// Publish, if set, is given the archive of a server that records and shares its rounds, if the game's Sharing has
	// Reveal. It returns the address of the page that will serve them. Start sets it for a Page.
	Publish func(*replay.Archive) (page string)

	// Trouble, if set, hears of each failure that the match survives, such as a round that cannot be recorded. It runs on any
	// goroutine, and must not block.
	Trouble func(error)
}

// Page says where to serve the game as a page.
type Page struct {
	// Host and Port are its TCP address. An empty host is every interface. On a LAN, a page that has neither is
	// served on the game's host, at the first free port from 7420 on.
	Host string
	Port uint16
	// URL, unless empty, is the page's address as guests know it, with a slash at the end.
	URL string
	// Proxies are believed about whose request they pass on. A request that any other proxy has forwarded is refused.
	Proxies []netip.Prefix
}

// UsageError is a mistake in the options, or on the command line. Its one field is Err. [Main] exits with status 2 on it.
type UsageError = cli.UsageError

// ReplayDir returns the folder for recordings within a data folder.
func ReplayDir(data string) string { return filepath.Join(data, "replays") }

// Config returns the config of a game's server, for package nettest or for a socket of the caller's own. Unless the options
// name files, it touches none. The rules that it makes are the game's within the server's own: see [RulesOf].
func Config(game Game, o Options) (server.Config, error) {
	config, _, err := configure(game, o)
	return config, err
}

// shared is what all the rooms of a server have in common.
type shared struct {
	game      Game
	bots      int
	seed      uint64
	moderator *moderation.Moderator
	recording recorder.Config
	// noDisputes is the answer to every mark, or empty if the server takes them.
	noDisputes string
}

func configure(game Game, o Options) (server.Config, *shared, error) {
	config := o.Server
	game, err := game.WithDefaults()
	if err != nil {
		return config, nil, err
	}
	s := &shared{game: game, seed: o.Seed}
	config.Game = game.Game
	config.Setup = game.Setup
	config.Title = game.Map
	config.MaxPlayers = cmp.Or(config.MaxPlayers, game.MaxPlayers)
	config.NewRules = s.openRoom
	config.Obey = s.obey
	config.Orders = game.OrderMemory
	if err := config.Validate(); err != nil {
		return config, nil, UsageError{Err: err}
	}
	if o.Bots < 0 || o.Bots > maxBots {
		return config, nil, UsageError{Err: fmt.Errorf("bots can fill a room with 0 to %d players, not %d", maxBots, o.Bots)}
	}
	if !game.OwnBots {
		s.bots = min(o.Bots, config.MaxPlayers)
	}
	s.moderator, err = moderation.New(o.banFile(), config.Log)
	if err != nil {
		return config, nil, err
	}
	config.Bar = o.bar(s.moderator)
	config.Key, err = o.key()
	if err != nil {
		return config, nil, err
	}
	s.recording = o.recording(&game)
	s.noDisputes = o.whyNoDisputes(&game)
	return config, s, nil
}

func (o *Options) trouble(err error) {
	if o.Trouble != nil {
		o.Trouble(err)
	}
}

func (o *Options) banFile() string {
	if o.BanFile != "" || o.Data == "" || o.Venue == Solo {
		return o.BanFile
	}
	return filepath.Join(o.Data, "bans.txt")
}

// bar returns the server's Bar: the options' own, and then the bans.
func (o *Options) bar(moderator *moderation.Moderator) func(server.Applicant) string {
	own := o.Server.Bar
	hostPlays := o.Venue != Dedicated
	return func(who server.Applicant) (why string) {
		if own != nil {
			why = own(who)
		}
		isHost := hostPlays && who.Addr.Addr().IsLoopback() && !hosts.Introduced(who.Addr)
		if why != "" || isHost {
			return why
		}
		return moderator.Bar(who)
	}
}

// key returns the server's key, or zero for a new one. With a key that lasts, the budget knows its own rounds, and players
// are told of a restart rather than of a stranger.
func (o *Options) key() (server.Key, error) {
	if o.Server.Key != (server.Key{}) || o.Data == "" {
		return o.Server.Key, nil
	}
	key, err := server.LoadKey(filepath.Join(o.Data, "server.key"))
	if err == nil || o.Venue == Dedicated {
		return key, err
	}
	if o.Venue == LAN { // in a solo match, the recording reports a folder that cannot be written
		o.trouble(err)
	}
	return server.Key{}, nil
}

// recordDir returns the folder in which rounds are recorded, or "".
func (o *Options) recordDir() string {
	switch {
	case o.NoRecording:
		return ""
	case o.Record == "" && o.Data != "":
		return ReplayDir(o.Data)
	}
	return o.Record
}

// recording returns how a server records its rounds. It publishes the archive, if the options ask for that.
func (o *Options) recording(game *Game) recorder.Config {
	config := recorder.Config{
		Locked:   o.Server.Password != "",
		Failed:   func(err error) { o.trouble(fmt.Errorf("this round is not being recorded: %w", err)) },
		Result:   game.ResultEvent,
		Share:    !o.NoSharing,
		Copy:     game.copyFor,
		Personal: !game.Sharing.Reveal,
		Embargo:  game.Sharing.Delay,
	}
	dir := o.recordDir()
	if dir == "" {
		return config
	}
	config.Archive = &replay.Archive{Dir: dir, Budget: o.RecordBudget}
	if o.Venue == Dedicated {
		config.Owner = o.Listen
	} else {
		config.Archive.Series = "local" // a dedicated server may keep its own in the same folder
	}
	if config.Share && game.Sharing.Reveal && o.Publish != nil {
		config.Page = o.Publish(config.Archive)
	}
	return config
}

// maxBots is the most that a room seats.
const maxBots = int(schema.MaxSeat) - 32
