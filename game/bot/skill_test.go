package bot_test

import (
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
)

// marksmanship returns the shots of seven bots of a skill in a match, and the percentage that hit.
func marksmanship(t *testing.T, skill bot.Skill, seed uint64, length time.Duration) (shots int, hit float64) {
	t.Helper()
	hits := 0
	setup := arenatest.Setup{Seed: seed, Fog: true, Bots: 8, Skill: skill}
	nettest.OnTick(&setup.Server, func(_ *netcode.Room, all []netcode.Event, _ []*netcode.Verdict) {
		for i := range all {
			if all[i].Kind != game.EventBeam {
				continue
			}
			shots++
			if game.VictimOf(&all[i]) != 0 {
				hits++
			}
		}
	})
	arenatest.Play(t, setup, func(_ *testing.T, a *arena) {
		a.Start(netcode.ClientConfig{Thin: true}, "")
		a.Run(length)
	})
	t.Logf("seed %d, %v: %d shots, of which %.1f%% hit", seed, skill, shots, arenatest.Percent(hits, shots))
	return shots, arenatest.Percent(hits, shots)
}

// Neighbouring skills are about fifteen points apart. It takes over a thousand shots of each to tell that from chance.
func TestEachSkillShootsMoreAndBetterThanTheOneBelow(t *testing.T) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	for seed := uint64(1); seed <= *seeds; seed++ {
		lastShots, lastHit := marksmanship(t, bot.Easy, seed, 10*time.Minute)
		for skill := bot.Normal; skill <= bot.Hard; skill++ {
			shots, hit := marksmanship(t, skill, seed, 10*time.Minute)
			if shots <= lastShots || hit < lastHit+8 {
				t.Errorf("seed %d: %v hits %.1f%% of %d shots, want more shots than %d, and 8 points more than %.1f%%",
					seed, skill, hit, shots, lastShots, lastHit)
			}
			lastShots, lastHit = shots, hit
		}
	}
}

func TestSkillsAreReadAsTheyAreWrittenAndNormalIsTheDefault(t *testing.T) {
	for text, want := range map[string]bot.Skill{"easy": bot.Easy, "Normal": match.Defaults().Skill, "normal": 0, "HARD": bot.Hard} {
		if got, err := bot.ParseSkill(text); err != nil || got != want || !strings.EqualFold(got.String(), text) {
			t.Errorf("%q is read as %v, %v", text, got, err)
		}
	}
	_, err := bot.ParseSkill("brutal")
	arenatest.WantSentence(t, err, `easy, normal or hard, not "brutal"`)
	options := match.Defaults()
	options.Skill = 7
	_, err = match.Host(netcode.ServerConfig{}, options)
	arenatest.WantSentence(t, err, "easy, normal or hard")
}
