package server_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/internal/forge"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
)

// journal is a log in slog's text format.
type journal struct{ bytes.Buffer }

func (j *journal) logger() *slog.Logger {
	return slog.New(slog.NewTextHandler(j, &slog.HandlerOptions{Level: slog.LevelDebug}))
}

// line returns the last line that matches a pattern, and fails unless it has each of the keys.
func (j *journal) line(t *testing.T, pattern string, keys ...string) string {
	t.Helper()
	lines := regexp.MustCompile(`(?m)^.*`+pattern+`.*$`).FindAllString(j.String(), -1)
	if len(lines) == 0 {
		t.Fatalf("no line matches %s in:\n%s", pattern, j)
	}
	line := lines[len(lines)-1]
	for _, key := range keys {
		if !strings.Contains(line, " "+key+"=") {
			t.Errorf("no %s in: %s", key, line)
		}
	}
	return line
}

var seatKeys = []string{"room", "seat", "conn", "tick", "input"}

func TestServerLogsEachDisconnectWithItsReason(t *testing.T) {
	for reason, cause := range map[string]func(*arena, *forge.Liar){
		"timeout":   func(_ *arena, l *forge.Liar) { l.Link.SetUnplugged(true) },
		"malformed": func(_ *arena, l *forge.Liar) { l.Datagram([]byte{200}) },
		"replaced":  func(a *arena, l *forge.Liar) { forge.Lie(a.World, "Liar", link.Config{}).Token = l.Token },
		"shutdown":  func(a *arena, _ *forge.Liar) { a.Server.Close(time.Now()) },
		"flood": func(_ *arena, l *forge.Liar) {
			for range 100 {
				l.Request(netcode.Request{})
			}
		},
		"backlog": func(a *arena, _ *forge.Liar) {
			for range 6000 {
				_ = a.Room.Tell(netcode.Event{Data: strings.Repeat("x", 96)})
			}
		},
	} {
		t.Run(reason, func(t *testing.T) {
			var log journal
			play(t, setup{Server: netcode.ServerConfig{Log: log.logger(), Timeout: time.Second}}, func(t *testing.T, a *arena) {
				liar := forge.Lie(a.World, "Liar", link.Config{})
				a.Run(100 * ms)
				cause(a, liar)
				a.Run(1200 * ms)
				log.line(t, "msg=disconnected .* reason="+reason, seatKeys...)
			})
		})
	}
}

func TestLogsOfBothEndsTellASeatsStoryWithoutItsSecrets(t *testing.T) {
	const password = "open-sesame"
	var server, client journal
	play(t, setup{
		Server: netcode.ServerConfig{Log: server.logger(), Password: password, MaxRewind: 50 * ms},
	}, func(t *testing.T, a *arena) {
		a.Start(netcode.ClientConfig{
			Password: password + "!", Log: client.logger(),
		}, "").AwaitClosed(time.Second, netcode.ErrWrongPassword)
		tokens := nettest.Tokens{}
		ada := a.Start(netcode.ClientConfig{
			Name:     "Ada",
			Password: password,
			Tokens:   tokens,
			Log:      client.logger(),
			Settings: netcode.Settings{NoLead: true},
		}, ordinary)
		a.Run(time.Second)
		ada.Shoot(vec(20, 20))
		ada.Outcome(ada.Ask(game.RequestBuy, 0))
		a.Rules.Shove(ada.Seat(), vec(1, 1), vec(0, 0))
		a.Run(time.Second)
		ada.Outage(6 * time.Second)
		ada.Quit()
		a.Run(4 * time.Second)

		server.line(t, `msg="join refused" .* reason=wrong_password`, "conn", "addr")
		for _, what := range []string{
			"joined",
			"request",
			"away",
			"resumed",
			"back",
			"disconnected .* reason=quit",
			"left .* reason=quit",
			`"shot clamped" .* clamp=history`,
		} {
			server.line(t, "msg="+what, seatKeys...)
		}
		client.line(t, "msg=correction .* cause=server", "room", "seat", "conn", "tick", "metres")
		client.line(t, "msg=reconnecting", "room", "seat", "conn", "input")
		client.line(t, "msg=closed .*reason=wrong_password")
		client.line(t, "msg=closed .*reason=quit", "room", "seat", "conn", "input")
		conn := regexp.MustCompile(` conn=\d+ `)
		equal(t, "the client's name for the connection", conn.FindString(client.line(t, "msg=seated")), conn.FindString(server.line(t, "msg=resumed")))

		secrets := [][]byte{[]byte(password)}
		for _, token := range tokens {
			secrets = append(secrets, token[:])
		}
		key := a.Config().Key
		for _, secret := range append(secrets, key[:]) {
			for _, form := range []string{
				string(secret),
				fmt.Sprintf("%x", secret),
				fmt.Sprintf("%d", secret),
				base64.RawStdEncoding.EncodeToString(secret),
			} {
				if strings.Contains(server.String()+client.String(), form) {
					t.Errorf("the secret %q is in a log", form)
				}
			}
		}
	})
}

func TestNameCannotForgeALogLine(t *testing.T) {
	var log journal
	play(t, setup{Server: netcode.ServerConfig{Log: log.logger()}}, func(t *testing.T, a *arena) {
		bob := a.EnterAt("Bob", vec(10, 10))
		for _, name := range []string{"x\nmsg=forged", "x\rmsg=forged", "x\u2028msg=forged", "\x1b[2Jx\u202e\xff", `x" seat=9 y="`} {
			forge.Lie(a.World, name, link.Config{})
		}
		a.Run(500 * ms)
		equal(t, "players", len(bob.View.Players), 6)
		// The names are safe by themselves, whatever handler writes them.
		for _, p := range slices.Concat(a.Room.Players(), bob.View.Players) {
			if strings.ContainsAny(p.Name, "\n\r\x1b\u2028\u202e\ufffd") {
				t.Errorf("the name %q got through", p.Name)
			}
		}
		if !strings.Contains(log.String(), "forged") || !strings.Contains(log.String(), "seat=9") {
			t.Errorf("want the names, quoted, in the log:\n%s", &log)
		}
		unquoted := regexp.MustCompile(`"(\\.|[^"\\])*"`).ReplaceAllString(log.String(), "")
		if strings.Contains(unquoted, "forged") || strings.Contains(unquoted, "seat=9") {
			t.Errorf("a name broke out:\n%s", &log)
		}
	})
}

func TestNameCannotPassForAnothers(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		bob := a.EnterAt("Bob", vec(10, 10))
		for _, name := range []string{"bOB", "B\u200dob", "Bob\ufe0f", "Bob\u3164"} {
			forge.Lie(a.World, name, link.Config{})
		}
		a.Run(500 * ms)
		equal(t, "players", len(bob.View.Players), 5)
		for i, p := range bob.View.Players[1:] {
			if !strings.HasSuffix(p.Name, fmt.Sprint(" ", i+2)) {
				t.Errorf("%+q looks like Bob", p.Name)
			}
		}
	})
}
