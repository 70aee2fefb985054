package replay

import (
	"context"
	"fmt"
	"strings"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Verify runs a game's Move over a server's recording, and stops at the first difference. Each tick starts from the state
// and the inputs that the recorded Move had, and is compared with what that left, before the rules acted. So the rules
// are not tested, and one difference never causes another.
//
// The game may be another version than the recording's, and is read by name. The error is the context's, or else it wraps
// [ErrUnverifiable]. Without an error, at least one entity has been compared.
//
// The context is checked before each step. A step that no real match has, and that could take seconds, is refused unrun.
func (r *Recording) Verify(ctx context.Context, game *core.Game) (Verification, error) {
	if err := r.checkVerifiable(game); err != nil {
		return Verification{}, err
	}
	today, err := newRerun(game, r.Setup)
	if err != nil {
		return Verification{}, fmt.Errorf("%w: today's game refuses its map: %w", ErrUnverifiable, err)
	}
	v := verifier{Recording: r.Clone(), today: today, lastRow: int(schema.MaxID)}
	v.adapt(game)
	v.comparison = newComparison(game.Schema, v.migration)
	v.losses = newLosses(v.Recording, game)
	if r.arithmetic != ownArithmetic() {
		v.comparison.allowRounding()
	}
	if err := v.run(ctx); err != nil {
		return Verification{}, err
	}
	switch {
	case v.entities > 0:
		return v.conclude(), nil
	case v.result.Ticks > 0 && len(v.losses.found) > 0:
		return Verification{}, fmt.Errorf("%w, since %s", ErrKindsGone, v.losses)
	case v.result.Ticks > 0:
		return Verification{}, fmt.Errorf("%w: its steps hold no entity to compare", ErrUnverifiable)
	case v.stepless > 0:
		return Verification{}, ErrNoSteps
	}
	return Verification{}, fmt.Errorf("%w: none of its ticks can be read. %s", ErrUnverifiable, v.Info().Notice)
}

func (r *Recording) checkVerifiable(game *core.Game) error {
	if err := game.Validate(); err != nil {
		return fmt.Errorf("%w: %w", ErrUnverifiable, err)
	}
	switch {
	case !r.IsOf(game):
		return fmt.Errorf("%w, %q, and this one is %q", ErrOtherGame, r.Game.Name, game.Name)
	case r.client:
		return ErrClient
	case r.version < 4:
		return ErrOldFormat
	case r.brief:
		return ErrKillcam
	}
	return nil
}

// verifier is one run of Verify, over a clone that plays in today's schema.
type verifier struct {
	*Recording
	today      *rerun
	comparison *comparison
	losses     *losses
	result     Verification
	stepless   int64 // ticks that were passed over
	withheld   bool  // one of them is not the file's first, on which the rules may have changed the map
	entities   int64 // how many have been compared
	lastRow    int   // how many entities the row before has; at first, the most that it could have
}

func (v *verifier) run(ctx context.Context) error {
	for i := range v.chunks {
		if err := ctx.Err(); err != nil {
			return err
		}
		records := v.load(i, withSteps).records
		v.losses.search(i, records)
		for _, rec := range records {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := v.compare(rec); err != nil || v.result.First != nil {
				return err
			}
			v.lastRow = len(rec.State.Entities)
		}
	}
	return nil
}

func (v *verifier) compare(rec *core.Record) error {
	step, tick := rec.Step, rec.State.Tick
	if step == nil {
		v.withheld = v.withheld || v.stepless+v.result.Ticks > 0
		v.stepless++
		return nil
	}
	const mostAdded = 256 // by the rules between two ticks, only to be gone again after the next
	if played := max(v.lastRow, len(rec.State.Entities)); len(step.Before) > played+mostAdded {
		return fmt.Errorf("%w: the step of tick %d starts with %d entities, where the match has %d",
			ErrUnverifiable, tick, len(step.Before), played)
	}
	after, err := v.today.move(tick, step.Before, step.Inputs)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUnverifiable, err)
	}
	v.result.Ticks++
	v.entities += int64(max(len(step.After), len(after)))
	if d := v.comparison.first(step.After, after); d != nil {
		d.Tick = tick
		d.At = v.timeOf(tick)
		v.result.First = d
	}
	return nil
}

// conclude returns the result, with what it leaves open.
func (v *verifier) conclude() Verification {
	result := v.result
	result.Notice = v.notice()
	result.Damaged = v.isDamaged()
	result.Lost = v.losses.String()
	result.Partial = result.Damaged || result.Lost != "" || v.withheld
	return result
}

func (v *verifier) isDamaged() bool {
	v.damageMu.Lock()
	defer v.damageMu.Unlock()
	return v.cut || len(v.findings) > 0
}

// notice says what was not compared, and what may explain a difference.
func (v *verifier) notice() string {
	var notices []string
	if damage := v.Info().Notice; damage != "" {
		notices = append(notices, damage)
	}
	if v.stepless > 0 {
		notices = append(notices, fmt.Sprintf("Ticks skipped because the file holds no step for them: %d.", v.stepless))
	}
	if then, now := v.Game.Rate(), v.today.game.Rate(); then != now {
		notices = append(notices, fmt.Sprintf("The tick rate was %d, and is now %d.", then, now))
	}
	return strings.Join(append(notices, v.comparison.notices()...), " ")
}
