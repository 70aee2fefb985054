package main

import (
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/replay"
)

// This file is what the replay command is told of the arena.

// modeOf returns that of a recording, and the teams as it ends.
func modeOf(r *replay.Recording) (mode string, teams []host.Team) {
	world, err := match.WorldOf(r.Info())
	frames := r.Frames(r.Info().Duration, 0, 0)
	if err != nil || len(frames) == 0 {
		return "", nil
	}
	var scene game.Scene
	scene.Read(world, 0, frames[len(frames)-1].Items)
	for team := game.Orange; team <= game.Blue && scene.Round.Mode.HasTeams(); team++ {
		teams = append(teams, host.Team{Name: team.String(), Score: scene.Round.Score(team)})
	}
	return scene.Round.Mode.String(), teams
}

func chatOf(e *netcode.Event) (name, text string, ok bool) {
	if e.Kind != game.EventChat {
		return "", "", false
	}
	said := game.ChatOf(e)
	return said.Name, said.Text, true
}
