package fairplay

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// ledger holds the soak to one rule: whatever a player or an admin has been told for good is neither undone nor given
// twice. It notes what they are told, and compares that with what the server goes on to do.
type ledger struct {
	t *testing.T
	a *arena

	ended   map[int]*ending // by the round's number: how it last ended on the server
	told    map[int]*ending // the endings that some client has been shown
	ballots map[int][]string
	fog     map[int]bool // of each round that some client has been shown
	// captures are the most that some client has been shown.
	captures map[teamInRound]int

	// What answered orders have set, or nil. Rounds before orderedAt have been given up by one.
	mode      *game.Mode
	bots      *int
	orderedAt int

	last        game.Round // on the server's latest tick
	votes       [game.MaxBallot + 1]int
	votesPlayed int
}

// ending is how a round ended on the server.
type ending struct {
	results map[schema.Seat]game.Result
	scores  []game.Score
}

func newLedger(t *testing.T) *ledger {
	return &ledger{
		t: t, ended: map[int]*ending{}, told: map[int]*ending{}, ballots: map[int][]string{}, fog: map[int]bool{},
		captures: map[teamInRound]int{},
	}
}

// ticked is the server's hook.
func (l *ledger) ticked(_ *netcode.Room, events []netcode.Event, _ []*netcode.Verdict) {
	round := l.a.Rules.Round()
	for _, e := range events {
		if e.Kind == game.EventResult {
			l.noteResult(&e)
		}
	}
	for number := range l.told {
		if round.Number < number || round.Number == number && !round.Over {
			l.t.Fatalf("players were told the result of round %d, and the server is playing round %d", number, round.Number)
		}
	}
	if fog, shown := l.fog[round.Number]; shown && fog != round.Fog {
		l.t.Fatalf("players were shown round %d with fog %v, and it now has fog %v", round.Number, fog, round.Fog)
	}
	if round.Number < l.orderedAt {
		l.t.Fatalf("an answered order began round %d, and the server is playing round %d", l.orderedAt, round.Number)
	}
	if l.mode != nil && round.Mode != *l.mode {
		l.t.Fatalf("an answered order chose %v, and round %d is of %v", *l.mode, round.Number, round.Mode)
	}
	l.followVote(round)
	l.checkFlags(round)
	l.last = round
}

func (l *ledger) noteResult(e *netcode.Event) {
	result := game.ResultOf(e)
	if l.told[result.Round] != nil {
		l.t.Fatalf("the result of round %d has been told, and is given again: %+v", result.Round, result)
	}
	if !l.last.Over && (l.ended[result.Round] == nil || l.ended[result.Round].results[e.Among.Only()] != game.Result{}) {
		l.ended[result.Round] = &ending{results: map[schema.Seat]game.Result{}, scores: l.a.Truth().Scores}
	}
	l.ended[result.Round].results[e.Among.Only()] = result
}

// countVotes is the server's hook for the middle of a tick, when the last votes are in and the rules have yet to act.
func (l *ledger) countVotes(*netcode.Room, *schema.State, func(schema.Seat) (schema.Input, bool)) {
	if !l.a.Rules.Round().Over {
		return
	}
	clear(l.votes[:])
	for _, score := range l.a.Truth().Scores {
		l.votes[score.Vote]++
	}
}

// followVote checks that a round which follows a vote is the one that won on the ballot that players were shown.
func (l *ledger) followVote(round game.Round) {
	ballot := l.ballots[l.last.Number]
	if round.Over || !l.last.Over || round.Number != l.last.Number+1 || round.Number <= l.orderedAt || ballot == nil {
		return
	}
	l.votesPlayed++
	playing := round.Mode.Title() + " on " + l.a.Truth().World.Level.Name
	won := slices.Index(l.votes[1:], slices.Max(l.votes[1:]))
	if playing != ballot[won] {
		l.t.Errorf("the ballot was %q with the votes %v, and the server plays %s", ballot, l.votes[1:], playing)
	}
}

// shown notes what a client's frame has.
func (l *ledger) shown(v *victim) {
	round := v.Scene.Round
	if round.Number == 0 {
		return
	}
	l.fog[round.Number] = round.Fog
	l.noteCaptures(&v.Scene)
	if round.Over {
		l.tell(round.Number)
		l.compareScores(v)
	}
	for _, e := range v.View.Events {
		switch e.Kind {
		case game.EventResult:
			l.takeResult(v, game.ResultOf(&e))
		case game.EventBallot:
			l.takeBallot(round, game.BallotOf(&e))
		case game.EventChat:
			line := game.ChatOf(&e).Text
			if v.heard[line] {
				l.t.Errorf("seat %d has heard %.20q twice", v.seat, line)
			}
			v.heard[line] = true
		}
	}
}

func (l *ledger) tell(number int) {
	if l.ended[number] == nil {
		l.t.Fatalf("a client is shown the end of round %d, which has had no result", number)
	}
	l.told[number] = l.ended[number]
}

func (l *ledger) compareScores(v *victim) {
	number := v.Scene.Round.Number
	for _, final := range l.told[number].scores {
		seen := v.Scene.Score(final.Seat)
		if seen.Seat != 0 && (seen.Kills != final.Kills || seen.Goals != final.Goals || seen.Wins != final.Wins ||
			seen.Points != final.Points) {
			l.t.Fatalf("round %d ended with %+v, and seat %d is shown %+v", number, final, v.seat, seen)
		}
	}
}

func (l *ledger) takeResult(v *victim, result game.Result) {
	l.tell(result.Round)
	if want := l.told[result.Round].results[v.seat]; result != want {
		l.t.Errorf("seat %d is told %+v, want %+v", v.seat, result, want)
	}
	if v.results[result.Round] {
		l.t.Errorf("seat %d is told the result of round %d twice", v.seat, result.Round)
	}
	v.results[result.Round] = true
}

func (l *ledger) takeBallot(round game.Round, ballot []string) {
	if !round.Over || round.Number != l.last.Number { // it may be of another round than the picture
		return
	}
	if old := l.ballots[round.Number]; old != nil && !slices.Equal(old, ballot) {
		l.t.Errorf("the ballot after round %d was %q, and has become %q", round.Number, old, ballot)
	}
	l.ballots[round.Number] = ballot
}

// crashed checks that the checkpoint which a crash has left holds each request that was confirmed.
func (l *ledger) crashed(victims []*victim) {
	var saved struct {
		People []struct {
			Seat schema.Seat
			Next uint64 `json:"next_request"`
		}
	}
	for _, path := range checkpointFiles(l.a) {
		if err := json.Unmarshal(arenatest.NewestCheckpoint(l.t, path), &saved); err != nil {
			l.t.Fatal(err)
		}
	}
	next := map[schema.Seat]uint64{}
	for _, p := range saved.People {
		next[p.Seat] = p.Next
	}
	for _, v := range victims {
		if v.confirmed != 0 && v.confirmed >= next[v.seat] {
			l.t.Errorf("request %d of seat %d was confirmed, and the checkpoint has only those before %d", v.confirmed, v.seat, next[v.seat])
		}
	}
}

// lastEnded returns the number of the latest round that has had a result.
func (l *ledger) lastEnded() (number int) {
	for n := range l.ended {
		number = max(number, n)
	}
	return number
}

// owedResult returns a round whose result someone has been shown and this player has not been given, or zero.
func (l *ledger) owedResult(v *victim) int {
	for number, end := range l.told {
		if _, played := end.results[v.seat]; played && !v.results[number] && number > v.forgiven {
			return number
		}
	}
	return 0
}

// close makes the checks that need the server to have settled down.
func (l *ledger) close(people int) {
	if l.bots != nil && !l.last.Mode.HasTeams() {
		equal(l.t, "players after an order for bots", len(l.a.Room.Players()), max(*l.bots, people))
	}
	for _, end := range l.told {
		for _, then := range end.scores {
			if now := l.a.Truth().Score(then.Seat); now.Seat != 0 && (now.Wins < then.Wins || now.Points < then.Points) {
				l.t.Errorf("players were shown %+v, and it has become %+v", then, now)
			}
		}
	}
}

// checkRecordings requires one finished file for each round whose result was told.
func (l *ledger) checkRecordings(folder string) {
	paths, _ := filepath.Glob(filepath.Join(folder, "*"+replay.Extension))
	files := map[int][]replay.Info{}
	for _, path := range paths {
		if info, err := replay.Stat(path); err == nil {
			files[info.Round] = append(files[info.Round], info)
		}
	}
	for number := range l.told {
		if got := files[number]; len(got) != 1 || got[0].Truncated {
			l.t.Errorf("round %d has the recordings %+v, want one that is finished", number, got)
		}
	}
}
