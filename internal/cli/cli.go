// Package cli holds what the client and the server share as commands: common flags, signals and exit statuses.
package cli

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"unicode"

	"github.com/hindsight/hindsight/internal/spool"
	"github.com/hindsight/hindsight/netcode/invite"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/server"
)

// UsageError is a mistake on the command line.
type UsageError struct{ Err error }

func (e UsageError) Error() string { return e.Err.Error() }

func (e UsageError) Unwrap() error { return e.Err }

// Exit reports how a command ended, and exits: 0 done, 1 failed, 2 wrong usage.
func Exit(command string, err error) {
	if err == nil || errors.Is(err, flag.ErrHelp) {
		os.Exit(0)
	}
	status, hint := 1, ""
	_, wrong := errors.AsType[UsageError](err)
	if wrong {
		status, hint = 2, " (see -h)"
	}
	stderr := spool.New(os.Stderr)
	_, _ = fmt.Fprintf(stderr, "%s: %v%s\n", command, err, hint)
	_ = stderr.Close() // if nothing reads the message, the status still tells
	os.Exit(status)
}

// Flags is a command's flag set, with -h and -version.
type Flags struct {
	*flag.FlagSet
	// Product is the word that -version prints before the command's name. The default is "hindsight".
	Product string

	usage   string
	version *bool
	checks  []func() error // of the values, once all are read
}

// NewFlags returns a flag set whose help starts with usage.
func NewFlags(command, usage string) *Flags {
	f := &Flags{FlagSet: flag.NewFlagSet(command, flag.ContinueOnError), Product: "hindsight", usage: usage}
	f.SetOutput(io.Discard)
	f.version = f.Bool("version", false, "print the version and exit")
	return f
}

// Read parses flags, which may stand before or after the operands, and returns those: exactly as many as named,
// or more if the last name ends in "...".
// After it has printed the help or the version, it returns flag.ErrHelp.
func (f *Flags) Read(args []string, stdout io.Writer, operands ...string) (values []string, err error) {
	for err = f.Parse(args); err == nil && f.NArg() > 0; err = f.Parse(f.Args()[1:]) {
		rest := f.Args()
		if len(args) > len(rest) && args[len(args)-len(rest)-1] == "--" {
			values = append(values, rest...)
			break
		}
		values = append(values, f.Arg(0))
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		var defaults bytes.Buffer
		f.SetOutput(&defaults)
		f.PrintDefaults()
		_, _ = fmt.Fprintf(stdout, "%s\nFlags:\n%s", f.usage, &defaults)
		return nil, err
	case err != nil:
		return nil, UsageError{err}
	case *f.version:
		names := slices.Compact([]string{f.Product, f.Name()})
		_, _ = fmt.Fprintf(stdout, "%s %s\n", strings.Join(names, " "), Version())
		return nil, flag.ErrHelp
	case len(values) > len(operands) && (len(operands) == 0 || !strings.HasSuffix(operands[len(operands)-1], "...")):
		return nil, UsageError{fmt.Errorf("unexpected argument %q", values[len(operands)])}
	case len(values) < len(operands):
		return nil, UsageError{fmt.Errorf("%s is missing", strings.TrimSuffix(operands[len(values)], "..."))}
	}
	for _, check := range f.checks {
		if err := check(); err != nil {
			return nil, UsageError{err}
		}
	}
	return values, nil
}

// NonEmpty is String for a flag that must not be given an empty value, which would pass for some default.
func (f *Flags) NonEmpty(name, value, usage string) *string {
	text := f.String(name, value, usage)
	f.checks = append(f.checks, func() error {
		if f.Given(name) && strings.TrimSpace(*text) == "" {
			return fmt.Errorf("-%s is empty, as from a variable that is not set; give it a value, or leave the flag out", name)
		}
		return nil
	})
	return text
}

// Address adds a flag that is the UDP address of a server.
func (f *Flags) Address(name, value, usage string) *string {
	address := f.NonEmpty(name, value, usage)
	f.checks = append(f.checks, func() error {
		_, _, err := server.SplitAddress(*address)
		return err
	})
	return address
}

// Destination adds a flag that says which server to join: its UDP address, or an invite.
func (f *Flags) Destination(name, value, usage string) *string {
	text := f.NonEmpty(name, value, usage)
	f.checks = append(f.checks, func() error {
		_, err := invite.Parse(*text)
		if errors.Is(err, invite.ErrNone) {
			_, _, err = server.SplitAddress(*text)
		}
		return err
	})
	return text
}

// Given reports whether a flag was on the command line.
func (f *Flags) Given(name string) (given bool) {
	f.Visit(func(fl *flag.Flag) { given = given || fl.Name == name })
	return given
}

// Data adds -data, whose default is a folder of this name in the user's config folder. The function gives the folder, once
// the flags are read.
func (f *Flags) Data(name, holds string) func() (string, error) {
	dir := f.NonEmpty("data", "", fmt.Sprintf("`folder` for %s (default: %q in the user's config folder)", holds, name))
	return func() (string, error) {
		if *dir != "" {
			return *dir, nil
		}
		config, err := os.UserConfigDir()
		if err != nil {
			return "", fmt.Errorf("there is no config folder (%w): name a folder with -data", err)
		}
		return filepath.Join(config, name), nil
	}
}

// Network adds -link and -transport.
func (f *Flags) Network(over *link.Config, reliable *bool) {
	f.Var(over, "link", "simulate a bad `link`: lan, wifi, mobile, awful, narrow, or settings such as\n"+
		"rtt=100ms,jitter=10ms,loss=5%,burst=3,dup=1%,reorder=1%,outage=8s@5s,\n"+
		"rate=128kbit,queue=2s,mtu=1200")
	const transportUsage = "a `kind`: mixed sends inputs and snapshots as datagrams, and kcp everything over KCP (default mixed)"
	f.Func("transport", transportUsage, func(s string) error {
		*reliable = s == "kcp"
		if s != "kcp" && s != "mixed" {
			return errors.New("want mixed or kcp")
		}
		return nil
	})
}

// version is set by the linker in a release build.
var version string

// Version returns the version of the release, or else of the module that the program was built from.
func Version() string {
	if version != "" {
		return version
	}
	info, ok := debug.ReadBuildInfo()
	if ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "development build"
}

// OneWord returns a name in small letters, with a hyphen for whatever is no letter or digit.
func OneWord(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return '-'
	}, name)
}
