package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"strings"

	"github.com/hindsight/hindsight/assets"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/netcode/host"
)

// arenaFlags are the flags that describe the arena's matches, for serving and for simulating alike.
type arenaFlags struct {
	set         *flag.FlagSet
	match       match.Options
	modes, maps string
}

func (a *arenaFlags) add(f *flag.FlagSet) {
	a.set = f
	f.Func("skill", "the bots' `skill`: easy, normal or hard (default normal)", func(text string) (err error) {
		a.match.Skill, err = bot.ParseSkill(text)
		if err != nil {
			return errors.New("want easy, normal or hard")
		}
		return nil
	})
	modeUsage := "the `modes` to play in turn, with commas between: " + game.ModeNames() + " (default ffa)"
	f.Func("mode", modeUsage, func(text string) error {
		a.modes = text
		for name := range strings.SplitSeq(text, ",") {
			if _, err := game.ParseMode(name); err != nil {
				return errors.New("want " + game.ModeNames())
			}
		}
		return nil
	})
	f.StringVar(&a.maps, "map", assets.DefaultMap,
		"the `maps` to play in turn, with commas between: built-in names, or Tiled's .tmx and .tmj files;\n"+
			"with -mode alone, the built-in maps that suit it")
	f.DurationVar(&a.match.Round, "round", a.match.Round, "the length of a round; unless it is given, football lasts 2m and ctf 5m")
	f.IntVar(&a.match.Limits.Score, "score-limit", 0, "the `number` of kills, goals or captures that ends a round; 0 is no limit")
	f.IntVar(&a.match.Limits.Rounds, "rounds", 0, "the `number` of rounds that leads to a podium, and then a new evening; 0 is no end")
	f.BoolVar(&a.match.WarmUp, "lobby", false, "open each evening with a lobby, which lasts until everyone is ready")
	f.BoolVar(&a.match.Fog, "fog", a.match.Fog, "walls hide players; -fog=false shows everyone")
	f.BoolVar(&a.match.Killcams, "killcams", a.match.Killcams, "show victims their last moments from the killer's side")
	f.Lookup("spectator-delay").Usage += "; unless it is given, they watch a round without fog live"
}

func (a *arenaFlags) given(name string) (given bool) {
	a.set.Visit(func(f *flag.Flag) { given = given || f.Name == name })
	return given
}

// configure loads the maps, checks the settings, and makes the arena that they describe.
func (a *arenaFlags) configure(arena *host.Game, options *host.Options) (err error) {
	if a.given("mode") && !a.given("map") {
		a.maps = ""
	} else if strings.Trim(a.maps, ",") == "" {
		return host.UsageError{Err: errors.New("-map needs a name or a file")}
	}
	a.match.Rotation, err = rotation.Parse(cmp.Or(a.modes, "ffa"), a.maps)
	if err != nil {
		return err
	}
	if !a.given("round") {
		a.match.Round = 0
	} else if a.match.Round == 0 {
		return host.UsageError{Err: fmt.Errorf("a round must last from %v to %v, not 0s", game.MinRound, game.MaxRound)}
	}
	a.match.DelayByFog = !a.given("spectator-delay")
	a.match.Options = *options
	*arena, err = match.Game(a.match)
	if err != nil {
		return host.UsageError{Err: err}
	}
	return nil
}

func (a *arenaFlags) logArgs() []any { return []any{"mode", a.match.Rotation[0].Mode.String()} }

// logMaps says in a line what was read of each map.
func (a *arenaFlags) logMaps(log *slog.Logger) {
	for _, m := range rotation.Maps(a.match.Rotation) {
		level := slog.LevelInfo
		if len(m.Report.Warnings) > 0 {
			level = slog.LevelWarn
		}
		log.Log(context.Background(), level, "map", "name", m.Level.Name, "read", summary(m.Level),
			"ignored", strings.Join(m.Report.Ignored, "; "), "warnings", strings.Join(m.Report.Warnings, "; "))
	}
}
