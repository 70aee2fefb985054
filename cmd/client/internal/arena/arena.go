// Package arena hands the arena to the library's window: its definition, art, sound, menus and settings.
package arena

import (
	"errors"
	"flag"
	"strconv"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/lessons"
	"github.com/hindsight/hindsight/cmd/client/internal/menus"
	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/cmd/client/internal/screen/play"
	"github.com/hindsight/hindsight/cmd/client/internal/sound"
	"github.com/hindsight/hindsight/cmd/client/internal/tutorial"
	"github.com/hindsight/hindsight/cmd/client/internal/viewing"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/settings"
	"github.com/hindsight/hindsight/overlay/shell"
)

// Game returns the arena, as the shell runs it.
func Game() shell.Game {
	return shell.Game{
		Server:      match.UsualGame(),
		Actions:     input.Actions(),
		MoveVerb:    "Thrust",
		Menu:        menus.Config(),
		Viewer:      viewing.Config(),
		Lab:         lessons.Config(),
		LastMatch:   lastMatch,
		Play:        play.New,
		NewRenderer: render.NewRenderer,
		MapName:     mapName,
		Configure:   configure,
		Settings:    prefs.Defaults(),
		Flags:       volumeFlag,
		Opened:      sound.Open,
		Command:     "client",
	}
}

func mapName(f *netcode.Frame) string { return f.Model.(*game.World).Level.Name }

func lastMatch(s settings.Settings, hosted bool) any {
	if hosted {
		return prefs.Of(s).Host
	}
	return prefs.Of(s).Solo
}

// configure has a server in this process play what the player has chosen.
func configure(v screen.Venue, arena *host.Game, o *host.Options) (err error) {
	if _, isLesson := v.Match.(tutorial.Match); isLesson {
		return tutorial.Configure(arena, o)
	}
	chosen := v.Match.(prefs.Match)
	o.Bots = chosen.Bots
	o.Server.SpectatorDelay = 0 // unless the fog calls for one
	options := match.Defaults()
	options.Options = *o
	options.Round = chosen.Round()
	options.Limits = chosen.Limits()
	options.DelayByFog = !chosen.Live
	options.WarmUp = v.Hosted
	options.Skill, _ = bot.ParseSkill(chosen.Skill) // the settings have been checked
	options.Rotation, err = rotation.Parse(chosen.Modes, chosen.Map)
	if err != nil {
		return err
	}
	*arena, err = match.Game(options)
	return err
}

func volumeFlag(f *flag.FlagSet) func(*settings.Settings) {
	var volume *int // nil unless it is given
	f.Func("volume", "the volume, in `percent`", func(text string) error {
		percent, err := strconv.Atoi(text)
		if err != nil {
			return errors.New("want a whole number")
		}
		volume = &percent
		return nil
	})
	return func(s *settings.Settings) {
		if volume != nil {
			prefs.Edit(s, func(p *prefs.Prefs) { p.Volume = *volume })
		}
	}
}
