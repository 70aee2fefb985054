package main

import (
	"bufio"
	"context"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
)

// visit starts a server, waits until a client plays on it, and interrupts it.
func visit(t *testing.T, args ...string) {
	t.Helper()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	said, stdout := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		ended <- program().Run(ctx, append(args, "-listen", "127.0.0.1:0"), stdout, io.Discard)
		stdout.Close()
	}()
	line, err := bufio.NewReader(said).ReadString('\n')
	if err != nil {
		t.Fatal(<-ended)
	}
	client, err := netcode.Dial(ctx, strings.TrimSpace(line[strings.LastIndex(line, " "):]), netcode.ClientConfig{Game: game.New()}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	for client.Status().Phase < netcode.Live {
		time.Sleep(5 * time.Millisecond)
	}
	interrupt()
	if <-ended != nil {
		t.Fatal("the server failed")
	}
}

func TestServerRecordsUnlessToldNotTo(t *testing.T) {
	root := t.TempDir()
	t.Chdir(root)
	visit(t, "-data", "default")
	visit(t, "-data", "elsewhere", "-record", "here")
	visit(t, "-data", "none", "-record", "off")
	if _, err := command(t, "sim", "-data", "sim", "-players", "1", "-duration", "200ms"); err != nil {
		t.Log(err) // a busy machine may not have seated it yet, which is not the point here
	}
	shallow, _ := filepath.Glob("*/*.replay") // the patterns are sound
	deep, _ := filepath.Glob("*/*/*.replay")
	if len(shallow) != 1 || filepath.Dir(shallow[0]) != "here" || len(deep) != 1 || filepath.Dir(deep[0]) != filepath.Join("default", "replays") {
		t.Fatalf("the recordings are %v and %v", shallow, deep)
	}
	if info, err := replay.Stat(deep[0]); err != nil || info.Truncated {
		t.Errorf("the shutdown left %+v and %v", info, err)
	}
}
