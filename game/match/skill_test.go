package match_test

import (
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
)

func TestEachSkillShootsMoreAndBetterThanTheOneBelow(t *testing.T) {
	long(t)
	t.Parallel()
	var lastShots, lastHits int
	for skill := bot.Easy; skill <= bot.Hard; skill++ {
		var shots, hits int
		setup := arenatest.Setup{Seed: 1, Fog: true, Bots: 8, Skill: skill}
		nettest.OnTick(&setup.Server, func(_ *netcode.Room, all []netcode.Event, _ []*netcode.Verdict) {
			for i := range all {
				if e := &all[i]; e.Kind == game.EventBeam {
					shots++
					if game.VictimOf(e) != 0 {
						hits++
					}
				}
			}
		})
		arenatest.Play(t, setup, func(_ *testing.T, a *arena) {
			a.Start(netcode.ClientConfig{Thin: true}, "")
			a.Run(40 * time.Second)
		})
		t.Logf("%v: %d shots, of which %.0f%% hit", skill, shots, percent(hits, shots))
		if hits == 0 || skill > bot.Easy && (shots <= lastShots || percent(hits, shots) < percent(lastHits, lastShots)+10) {
			t.Errorf("%v is not clearly better than the skill below it", skill)
		}
		lastShots, lastHits = shots, hits
	}
}

func TestSkillsAreReadAsTheyAreWrittenAndNormalIsTheDefault(t *testing.T) {
	for text, want := range map[string]bot.Skill{"easy": bot.Easy, "Normal": match.Defaults().Skill, "normal": 0, "HARD": bot.Hard} {
		if got, err := bot.ParseSkill(text); err != nil || got != want || !strings.EqualFold(got.String(), text) {
			t.Errorf("%q is read as %v, %v", text, got, err)
		}
	}
	_, err := bot.ParseSkill("brutal")
	wantSentence(t, err, `easy, normal or hard, not "brutal"`)
	options := match.Defaults()
	options.Skill = 7
	_, err = match.Host(netcode.ServerConfig{}, options)
	wantSentence(t, err, "easy, normal or hard")
}
