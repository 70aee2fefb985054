package replaycmd

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
)

type verifyReport struct {
	Ticks           int64             `json:"ticks"`
	FirstDifference *differenceReport `json:"first_difference"`
	Partial         bool              `json:"partial,omitempty"`
	Notice          string            `json:"notice,omitempty"`
}

type differenceReport struct {
	Tick     int64   `json:"tick"`
	Seconds  float64 `json:"seconds"`
	Entity   int     `json:"entity"`
	Kind     string  `json:"kind"`
	Seat     int     `json:"seat,omitempty"`
	Field    string  `json:"field"`
	Recorded any     `json:"recorded"`
	Today    any     `json:"today"`
}

func verify(ctx context.Context, game *core.Game, f *cli.Flags, args []string, stdout io.Writer) error {
	asJSON := f.Bool("json", false, "print one JSON object")
	files, err := f.Read(args, stdout, "FILE")
	if err != nil {
		return err
	}
	return Verify(ctx, game, files[0], *asJSON, stdout)
}

// Verify runs a game's step over a recording until ctx is done, and prints how that came out, as text or as JSON. A difference
// is an error, which follows the report.
func Verify(ctx context.Context, game *core.Game, path string, asJSON bool, stdout io.Writer) error {
	r, err := replay.Open(path)
	if err != nil {
		return err
	}
	defer r.Close()
	result, err := r.Verify(ctx, game)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if asJSON {
		err = json.NewEncoder(stdout).Encode(reportVerification(result))
	} else {
		_, err = io.WriteString(stdout, describeVerification(result))
	}
	if err == nil && result.First != nil {
		err = fmt.Errorf("today's step differs from %s on tick %d", path, result.First.Tick)
	}
	return err
}

func reportVerification(result replay.Verification) verifyReport {
	report := verifyReport{Ticks: result.Ticks, Partial: result.Partial, Notice: result.Notice}
	if d := result.First; d != nil {
		report.FirstDifference = &differenceReport{
			Tick: int64(d.Tick), Seconds: rounded(d.At.Seconds()), Entity: int(d.Entity), Kind: d.Kind, Seat: int(d.Owner),
			Field: d.Field, Recorded: literal(d.Recorded), Today: literal(d.Today),
		}
	}
	return report
}

// literal returns a number or a truth value as JSON has it, and any other text as a string.
func literal(text string) any {
	if json.Valid([]byte(text)) {
		return json.RawMessage(text)
	}
	return text
}

func describeVerification(result replay.Verification) string {
	text := fmt.Sprintf("No difference. Ticks compared: %d.\n", result.Ticks)
	switch {
	case result.First != nil:
		text = fmt.Sprintf("%s.\nTicks compared: %d.\n", result.First, result.Ticks)
	case result.Partial:
		text = fmt.Sprintf("Partly verified: no difference in what could be compared. Ticks compared: %d.\n", result.Ticks)
	}
	if result.Notice != "" {
		text += result.Notice + "\n"
	}
	return text
}
