//go:build !js

package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// echoTime is how long a program has to stop in good order before a second signal counts. One request often arrives
// twice: timeout, for one, signals its child and then the child's whole group.
const echoTime = 500 * time.Millisecond

// StopOnSignal returns a context that SIGINT, SIGTERM or SIGHUP ends. After that, SIGINT or SIGTERM exits with status 1.
// A SIGHUP that was ignored at the start, as under nohup, stays ignored. Writing to a closed pipe becomes an error, and
// no longer ends the program. All this lasts as long as the process.
func StopOnSignal(ctx context.Context) context.Context {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // child processes would inherit signal.Ignore
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(signals, syscall.SIGHUP)
	}
	ctx, stop := context.WithCancel(ctx)
	go func() {
		<-signals
		stop()
		time.Sleep(echoTime)
		for s := range signals {
			if s != syscall.SIGHUP { // a closing terminal sends several, and none means that someone is waiting
				os.Exit(1)
			}
		}
	}()
	return ctx
}
