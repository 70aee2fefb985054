package main

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/internal/cli"
)

func TestEmptyValueAsFromAnUnsetVariableIsRefused(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	// Each command line has a later mistake too, so that nothing starts even if the empty value passes.
	for _, args := range [][]string{
		{"-on-stop=keep", "-checkpoint=false", "-listen"},
		{"-on-stop=keep", "-checkpoint=false", "-data"},
		{"front", "-listen"},
		{"admin", "status", "-connect"},
		{"sim", "-players=0", "-connect"},
		{"map", "nowhere.tmj", "-png"},
	} {
		for _, value := range []string{"", " "} {
			err := program().Run(ctx, append(args, value), io.Discard, io.Discard)
			_, isUsage := errors.AsType[cli.UsageError](err)
			want := args[len(args)-1] + " is empty"
			if !isUsage || !strings.Contains(err.Error(), want) {
				t.Errorf("%q with %q gives %v, want a usage error with %q", args, value, err, want)
			}
		}
	}
}
