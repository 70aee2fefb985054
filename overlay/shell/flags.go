//go:build !js

package shell

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/httpd"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/overlay/settings"
)

const usage = `Usage:
  PROGRAM                  FIRST
  PROGRAM -play            a private match with bots, on a server in this process
  PROGRAM -listen ADDR     host a match at a UDP address, and play in it
  PROGRAM -web ADDR        host a match, and serve it as a page at a TCP address such as :8080
  PROGRAM -connect ADDR    join a server: a host name, IPv4 or IPv6, with a port unless that is 7420
  PROGRAM -connect INVITE  join with an invite from the host
  PROGRAM -replay FILE     watch a recording of any game; with several of one round, watch them side by side
  PROGRAM -lab             two players' screens and the server's truth, side by side
  PROGRAM -sim LENGTH      no window: have bots play for a time such as 10s, and report on the netcode
  PROGRAM -verify FILE     no window: run this program's step over a server's recording, and name what differs

In the game, F1 lists the keys. A flag that names a setting, such as -name or -delay, overrides it for one run.
`

// commandLine is what the flags ask for.
type commandLine struct {
	Options
	flags   *cli.Flags
	replays []string
	web     string
	sim     time.Duration
	verify  string
	asJSON  bool
	// override applies the flags that stand for settings.
	override func(*settings.Settings) error
}

// readFlags reads and checks the command line. After printing the help or the version, it returns flag.ErrHelp.
func readFlags(g *Game, args []string, stdout io.Writer) (c *commandLine, err error) {
	first := "the menu; Enter starts a game against bots"
	if g.Listen != "" {
		first = "host a match at " + g.Listen + ", and play in it"
	}
	f := cli.NewFlags(g.Command, strings.NewReplacer("PROGRAM", g.Command, "FIRST", first).Replace(usage))
	f.Product = cli.OneWord(g.Server.Title)
	c = &commandLine{flags: f}
	f.BoolVar(&c.Play, "play", false, "skip the menu and play against bots")
	listen := f.Address("listen", g.Listen, "host a match at this UDP `address`; without a host, on every interface")
	web := f.NonEmpty("web", "", "host a match, and serve it as a page at this TCP `address`")
	connect := f.Destination("connect", "", "join the server at this `address`, or with this invite")
	f.Func("replay", "watch the recording in this `file`; give it again for others of the same round", func(path string) error {
		c.replays = append(c.replays, path)
		return nil
	})
	f.BoolVar(&c.Lab, "lab", false, "open the lab")
	f.Func("sim", "have bots play for this `length` of time without a window, and print a report", func(text string) (err error) {
		c.sim, err = time.ParseDuration(text)
		if err != nil || c.sim <= 0 {
			return errors.New("want a length of more than zero, such as 10s")
		}
		return nil
	})
	verify := f.NonEmpty("verify", "", "run this program's step over the server's recording in this `file`")
	f.BoolVar(&c.asJSON, "json", false, "with -sim or -verify: print the result as one JSON object")
	f.StringVar(&c.Client.Room, "room", "", "the `name` of the room to join (default: any with a free seat)")
	password := f.Password("that the server wants")
	f.BoolVar(&c.Client.Spectate, "spectate", false, "with -connect: watch, without taking a seat")
	f.BoolVar(&c.Overlay, "overlay", false, "start with the netcode overlay open")
	f.Network(&c.Link, &c.Client.Settings.Reliable)
	c.override = settingsFlags(g, f)
	data := f.Data(g.Server.Folder, "settings, replays, resume tokens and the log")
	if _, err := f.Read(args, stdout); err != nil {
		return nil, err
	}
	c.Connect = *connect
	c.web = *web
	c.verify = *verify

	if err := c.checkMode(); err != nil {
		return nil, cli.UsageError{Err: err}
	}
	if err := c.chooseHosting(*listen); err != nil {
		return nil, cli.UsageError{Err: err}
	}
	if err := c.override(new(g.SettingsFormat().Defaults())); err != nil { // only to check the flags' values
		return nil, cli.UsageError{Err: err}
	}
	c.Client.Password, err = password()
	if err != nil {
		return nil, err
	}
	if c.verify == "" { // which needs no folder
		c.Data, err = data()
	}
	return c, err
}

// hosting reports whether the flags themselves ask to host a match.
func (c *commandLine) hosting() bool { return c.flags.Given("listen") || c.flags.Given("web") }

// modes returns the flags that each choose what the program does, as far as they were given.
func (c *commandLine) modes() (given []string) {
	for _, name := range []string{"connect", "replay", "sim", "verify"} {
		if c.flags.Given(name) {
			given = append(given, "-"+name)
		}
	}
	if c.Play {
		given = append(given, "-play")
	}
	if c.Lab {
		given = append(given, "-lab")
	}
	if c.flags.Given("listen") {
		given = append(given, "-listen")
	} else if c.flags.Given("web") {
		given = append(given, "-web")
	}
	return given
}

func (c *commandLine) checkMode() error {
	given := c.flags.Given
	switch modes := c.modes(); {
	case len(modes) > 1:
		return fmt.Errorf("choose one of %s", strings.Join(modes, " and "))
	case c.Client.Spectate && !given("connect"):
		return errors.New("-spectate needs -connect")
	case slices.Contains(c.replays, ""):
		return errors.New("-replay needs a file")
	case c.asJSON && !given("sim") && !given("verify"):
		return errors.New("-json needs -sim or -verify")
	}
	return nil
}

// chooseHosting sets where to host, if the flags ask for that or for nothing else. listen is -listen or its default.
func (c *commandLine) chooseHosting(listen string) error {
	if !c.hosting() && len(c.modes()) > 0 {
		return nil
	}
	c.Listen = listen
	if c.web == "" {
		return nil
	}
	pageHost, pagePort, err := httpd.ParseFlag(c.web, "")
	if err != nil {
		return fmt.Errorf("-web: %w", err)
	}
	c.Web = &host.Page{Host: pageHost, Port: pagePort}
	if !c.flags.Given("listen") { // the game is reached from wherever its page is
		c.Listen = pageHost
	}
	return nil
}

// settingsFlags adds the flags that override saved settings. The function applies those that were given.
func settingsFlags(g *Game, f *cli.Flags) func(*settings.Settings) error {
	name := f.String("name", "", "your `name`, of up to 16 characters")
	full := f.Bool("fullscreen", false, "fill the screen; -fullscreen=false opens a window")
	delay := f.Duration("delay", 0, "a fixed interpolation delay, such as 100ms; 0 adapts it to the link")
	applyOwn := func(*settings.Settings) {}
	if g.Flags != nil {
		applyOwn = g.Flags(f.FlagSet)
	}
	return func(s *settings.Settings) error {
		if f.Given("name") {
			s.Name = core.CleanName(*name)
		}
		if f.Given("fullscreen") {
			s.FullScreen = *full
		}
		if f.Given("delay") {
			s.Delay = int(delay.Milliseconds())
		}
		applyOwn(s)
		return s.Validate()
	}
}
