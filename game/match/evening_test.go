package match_test

import (
	"bytes"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
)

func TestTeamChatReachesNobodyElseAndNoRecordingOrLog(t *testing.T) {
	var log bytes.Buffer
	setup := arenatest.OnTeams(t)
	setup.Record, setup.Round = t.TempDir(), 12*time.Second
	setup.Server = netcode.ServerConfig{MaxSpectators: 1, Log: slog.New(slog.NewTextHandler(&log, nil))}
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		ada, foe, mate := a.Enter("Ada", "lan"), a.Enter("Bo", "lan"), a.Enter("Cy", "lan")
		watcher := a.Start(netcode.ClientConfig{Spectate: true}, "lan")
		var frames []*netcode.Frame
		mate.Watch = func() { frames = append(frames, mate.Client.Capture()) }
		a.Run(time.Second)
		a.AwaitAnswer(ada, game.Chat{Text: "go left", ToTeam: true}.Request())
		a.AwaitAnswer(ada, game.Chat{Text: "good\x1b[2J\nluck"}.Request())
		for p, want := range map[*player]string{mate: "go left|good[2J luck", foe: "good[2J luck", watcher: "good[2J luck"} {
			if got := strings.Join(p.Heard(), "|"); got != want {
				t.Errorf("seat %d heard %q, want %q", p.Seat(), got, want)
			}
		}
		a.Run(8 * time.Second)
		meta, _ := arenatest.Meta(mate.View)
		if _, err := replay.Save(setup.Record, "clip", func(w io.Writer) error { return replay.SaveFrames(w, meta, frames) }); err != nil {
			t.Fatal(err)
		}
	})
	files, _ := filepath.Glob(filepath.Join(setup.Record, "*.replay"))
	for _, file := range files {
		r, err := replay.Open(file)
		if err != nil {
			t.Fatal(err)
		}
		var said []string
		for _, m := range r.Marks() {
			if m.Kind == replay.MarkEvent && m.Event.Kind == game.EventChat {
				said = append(said, game.ChatOf(m.Event).Text)
			}
		}
		_ = r.Close()
		if !slices.Equal(said, []string{"good[2J luck"}) {
			t.Errorf("%s holds %q", file, said)
		}
	}
	if len(files) != 2 || strings.Contains(log.String(), "go left") || !strings.Contains(log.String(), "good[2J luck") {
		t.Errorf("there are the recordings %q, and the log is\n%s", files, &log)
	}
}

func TestChatIsLimitedAndTellsWhoCameAndWent(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		ada, bo := a.Enter("Ada", "lan"), a.Enter("Bo", "lan")
		var refusals []string
		for _, text := range []string{strings.Repeat("é", game.MaxChat+1), "a", "b", "c", "d"} {
			refusals = append(refusals, a.AwaitAnswer(bo, game.Chat{Text: text}.Request()))
		}
		if !strings.Contains(refusals[0], "at most") || !strings.Contains(refusals[4], "too fast") || len(ada.Heard()) != 3 {
			t.Errorf("the refusals are %q, and %q was heard", refusals, ada.Heard())
		}
		bo.Quit()
		a.Await("the news", 5*time.Second, func() bool { return len(ada.EventsOf(game.EventLeft)) > 0 })
		came, went := ada.EventsOf(game.EventJoined), ada.EventsOf(game.EventLeft)
		if game.NameOf(&came[len(came)-1]) != "Bo" || len(went) != 1 || game.NameOf(&went[0]) != "Bo" {
			t.Errorf("%v came, and %v went", came, went)
		}
	})
}

func TestTeamMatesShareSightAndDoNoHarm(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.OnTeams(t), func(t *testing.T, a *arena) {
		ada, foe, mate := a.Enter("Ada", "lan"), a.Enter("Bo", "lan"), a.Enter("Cy", "lan")
		a.Place(ada, vec(1.5, 19.5))
		a.Place(mate, vec(3, 19.5))
		a.Place(foe, vec(38.5, 1.5))
		a.Run(2 * time.Second)
		if ada.Scene.Player(foe.Seat()) != nil {
			t.Fatal("the foe is in sight to begin with")
		}
		if shot := a.Fire(ada, vec(3, 19.5)); !shot.Verdict.Trace.HitAvatar() || a.Body(mate).Health != game.MaxHealth {
			t.Errorf("the shot was %+v, and left %d", shot.Verdict, a.Body(mate).Health)
		}
		a.Place(mate, vec(36.5, 1.5))
		if seen := ada.Scene.Player(foe.Seat()); seen == nil || seen.Shadowed {
			t.Error("a team-mate's sight is not shared")
		}
		a.Rules.Kill(foe.Seat(), mate.Seat())
		a.Run(200 * ms)
		if foe.Scene.Round.Score(game.Orange) != 1 {
			t.Errorf("the round is %+v", foe.Scene.Round)
		}
	})
}

func TestWarmUpLetsPeoplePickSidesAndWaitsForThemAll(t *testing.T) {
	setup := arenatest.OnTeams(t)
	setup.WarmUp = true
	setup.Bots = 2
	setup.Round = time.Minute
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		ada, bo := a.Enter("Ada", "lan"), a.Enter("Bo", "mobile")
		a.AwaitAnswer(bo, game.ChooseSide(game.NoTeam))
		a.AwaitAnswer(ada, game.Ready(true))
		a.Run(70 * time.Second)
		if ada.Scene.Round.Phase != game.WarmUp {
			t.Fatalf("the round is %+v", ada.Scene.Round)
		}
		a.AwaitAnswer(bo, game.Ready(true))
		s := &ada.Scene
		var sizes [3]int
		for _, score := range s.Scores {
			sizes[score.Team]++
			if score.Kills+score.Deaths > 0 {
				t.Errorf("the warm-up counts: %+v", score)
			}
		}
		if s.Round.Phase != game.Playing || s.Round.Hold != 3 || s.Round.Number != 1 || s.Score(bo.Seat()).Team != s.Score(ada.Seat()).Team || sizes != [3]int{0, 2, 2} {
			t.Errorf("the round is %+v, with %+v", s.Round, s.Scores)
		}
	})
}

func TestVoteChoosesTheNextStageAndTheEveningIsCounted(t *testing.T) {
	stages := arenatest.Stages(t, game.FreeForAll, game.Teams, game.Football)
	arenatest.PlayParallel(t, arenatest.Setup{Rotation: stages, Round: 8 * time.Second}, func(t *testing.T, a *arena) {
		ada, bo := a.Enter("Ada", "mobile"), a.Enter("Bo", "narrow")
		a.Rules.Kill(bo.Seat(), ada.Seat())
		a.Await("the ballot", 10*time.Second, func() bool { return len(bo.EventsOf(game.EventBallot)) > 0 })
		a.Await("the last kill again", 3*time.Second, func() bool { return match.TakeRerun(ada.Client) != nil })
		if ballot := game.BallotOf(&bo.EventsOf(game.EventBallot)[0]); len(ballot) != 3 || ballot[1] != stages[2].Title() {
			t.Fatalf("the ballot is %q", ballot)
		}
		a.AwaitAnswer(bo, game.Vote(2))
		a.Await("football", 20*time.Second, func() bool { return ada.Scene.Football != nil && bo.Scene.Football != nil })
		if s := bo.Scene.Score(ada.Seat()); s.Wins != 1 || s.Points != 3 || s.Kills != 0 || bo.Scene.World.Level.Name != stages[2].Map.Level.Name || a.Report().Resumes > 0 {
			t.Errorf("the score is %+v, on %s", s, bo.Scene.World.Level.Name)
		}
	})
}

func TestOrdersChangeTheMatchAndABanOutlastsTheServer(t *testing.T) {
	setup := arenatest.Field()
	setup.BanFile = filepath.Join(t.TempDir(), "bans.txt")
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		ada, bo := a.Enter("Ada", "lan"), a.Enter("Bo Peep", "lan")
		if err := os.WriteFile(setup.BanFile, []byte("# mine"), 0o600); err != nil {
			t.Fatal(err)
		}
		for order, cause := range map[string]string{
			"kick Cy": "nobody here", "bots 17": "0 to 16", "mode golf": "ffa, teams, football or ctf", "map nowhere": "no map file", "dance": "no order",
			"rotate football foundry": "no goal", "move Ada": "no teams", "round 1s": "must last", "restart now": "takes nothing",
		} {
			if _, err := a.Server.Obey(strings.Fields(order)...); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s: got %v, want %q", order, err, cause)
			}
		}
		a.Order("rotate ffa, teams")
		a.Order("mode football")
		a.Order("bots 6")
		a.Order("say last round")
		a.Run(time.Second)
		team := ada.Scene.Score(ada.Seat()).Team
		a.Order("move ada")
		a.Order("ban bo peep")
		a.Run(time.Second)
		if s := &ada.Scene; s.Football == nil || len(s.Scores) != 6 || s.Score(s.Seat).Team == team || len(ada.Heard()) != 1 || !strings.Contains(a.Order("status"), "Football on Stadium") {
			t.Errorf("the round is %+v, with %+v", s.Round, s.Scores)
		}
		if err := bo.View.Status.Err; !errors.Is(err, netcode.ErrRemoved) || !strings.Contains(err.Error(), "banned") {
			t.Errorf("the banned player is told %v", err)
		}
		options := match.Defaults()
		options.BanFile = setup.BanFile
		config, err := match.Host(netcode.ServerConfig{}, options)
		if err != nil {
			t.Fatal(err)
		}
		a.Restart(config)
		again := a.Start(netcode.ClientConfig{Name: "Someone else"}, "lan")
		again.ShareAddress(bo.Port)
		a.Await("a refusal", 3*time.Second, func() bool { return errors.Is(again.View.Status.Err, netcode.ErrRefused) })
		a.Order("unban Bo Peep")
	})
	if left, err := os.ReadFile(setup.BanFile); err != nil || string(left) != "# mine\n" {
		t.Errorf("the file holds %q (%v)", left, err)
	}
}

func TestTeamMateWithoutABodyShowsNobody(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.OnTeams(t), func(t *testing.T, a *arena) {
		ada, foe, turncoat := a.Enter("Ada", "lan"), a.Enter("Bo", "lan"), a.Enter("Cy", "lan")
		a.Place(ada, vec(1.5, 19.5))
		a.Place(turncoat, vec(3, 19.5))
		a.Place(foe, vec(38.5, 1.5))
		a.Run(2 * time.Second)
		if refusal := a.AwaitAnswer(turncoat, game.ChooseSide(game.NoTeam)); refusal != "" || foe.Scene.Player(ada.Seat()) != nil {
			t.Errorf("a change of sides was refused (%q), or scouts for the new side", refusal)
		}
		turncoat.Link.SetUnplugged(true)
		a.Run(2 * time.Second)
		a.Order("restart")
		a.Run(100 * ms)
		a.Place(ada, a.Truth().World.Level.Spawns[0].Add(vec(1, 0)))
		a.Place(foe, vec(38.5, 19.5))
		a.Run(2 * time.Second)
		if foe.Scene.Player(ada.Seat()) != nil {
			t.Error("someone who is away looks from the first spawn")
		}
		a.Place(foe, a.Truth().Player(ada.Seat()).At.Add(vec(1.5, 0)))
		a.Run(time.Second)
		if foe.Scene.Player(ada.Seat()) == nil {
			t.Errorf("from beside Ada the foe sees %+v, want her among them", foe.Scene.Players)
		}
	})
}

func TestKickFindsTheOneWhoIsNamed(t *testing.T) {
	setup := arenatest.Field()
	setup.Server.MaxSpectators = 1
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		ada, slash := a.Enter("Ada", "lan"), a.Enter("1/Ada", "lan")
		double := a.Start(netcode.ClientConfig{Name: "Ada", Spectate: true}, "lan")
		a.Run(time.Second)
		a.Order("kick Ada 2")
		a.Order("kick 1/Ada")
		a.Run(time.Second)
		if !ada.Live() || slash.Live() || double.Live() {
			t.Error(a.Order("status"))
		}
	})
}
