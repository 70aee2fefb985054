package match

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/netcode"
)

// Orders lists what a server from [Host] obeys, for a command's help.
const Orders = `  status               list the rooms, with their players and spectators
  map NAME             play only this map from now on, built in or a file on the server; the mode changes if it must
  mode NAME            play only ffa, teams or football from now on; the map changes if it must
  rotate MODES [MAPS]  play these in turn from now on, each a list with commas
  restart              start the round again, or end the warm-up
  bots N               fill each room with bots up to N players
  skill NAME           easy, normal or hard
  round LENGTH         such as 5m, or usual; from the next round on
  delay LENGTH         hold the spectators' picture back by so long; 0 for a shared screen
  move NAME            put a player on the other team
  kick NAME            remove a player or a spectator
  ban NAME|ADDRESS     keep out someone who is or was lately here, or an address or network, and remove who is here from there
  unban NAME|ADDRESS   let them in again
  bans [PAGE]          list those who are kept out, and any bad lines in their file
  say TEXT             speak to everyone
`

// console carries out one order.
type console struct {
	*venue
	visit func(func(netcode.Rules))
}

func (c console) each(f func(*host)) { c.visit(func(rules netcode.Rules) { f(hostOf(rules)) }) }

func (v *venue) obey(order []string, visit func(func(netcode.Rules))) (answer string, err error) {
	if len(order) == 0 {
		return "", errors.New("there is no order")
	}
	c, verb, rest := console{v, visit}, strings.ToLower(order[0]), strings.TrimSpace(strings.Join(order[1:], " "))
	bare := map[string]func() string{"status": c.status, "restart": c.restart}[verb]
	do := map[string]func(string) (string, error){
		"map": c.setMap, "mode": c.setMode, "rotate": c.rotate, "bots": c.setBots, "skill": c.setSkill, "round": c.setRound, "delay": c.setDelay,
		"move": c.move, "kick": c.kick, "ban": c.ban, "unban": c.unban, "say": c.say,
	}[verb]
	switch {
	case slices.Contains([]string{"map", "mode", "rotate", "restart"}, verb) && c.draining():
		return "", errDraining
	case verb == "bans":
		return c.banned(rest)
	case bare != nil && rest == "":
		return bare(), nil
	case bare != nil:
		return "", fmt.Errorf("%s takes nothing after it", verb)
	case do == nil:
		return "", fmt.Errorf("there is no order %.40q", verb)
	case rest == "":
		return "", fmt.Errorf("%s needs something after it", verb)
	}
	return do(rest)
}

var errDraining = errors.New("the server is stopping once the running rounds have finished, so it starts no new one")

func (c console) draining() (draining bool) {
	c.each(func(h *host) { draining = h.room.Draining() })
	return draining
}

func (c console) status() string {
	var text strings.Builder
	c.each(func(h *host) {
		round := h.Round()
		fmt.Fprintf(&text, "Room %s: %s, round %d, %s\n", h.room.Name(), h.stage.Title(), round.Number, progress(round))
		var scene game.Scene
		scene.Read(h.room.Model().(*game.World), 0, netcode.AppendItems(nil, h.meta().Game.Schema, h.room.State(), h.room.State(), 0))
		for _, p := range h.room.Players() {
			who, _ := h.room.Member(p.Seat)
			from, score := fmt.Sprintf("%v, %d ms", who.Addr, p.Ping.Milliseconds()), scene.Score(p.Seat)
			scored := fmt.Sprint("kills ", score.Kills)
			if !round.Mode.Harms() {
				scored = fmt.Sprint("goals ", score.Goals)
			}
			if p.Bot {
				from = "bot"
			} else if p.Away {
				from = who.Addr.String() + ", away"
			}
			fmt.Fprintf(&text, "- %s (%s): %s\n", p.Name, from, strings.TrimPrefix(score.Team.String()+", "+scored, ", "))
		}
		for _, who := range h.room.Spectators() {
			fmt.Fprintf(&text, "- %s (%v): watching\n", who.Name, who.Addr)
		}
	})
	return cmp.Or(strings.TrimSpace(text.String()), "Nobody is here. The next room opens with "+c.current().first.Title()+".")
}

func progress(round game.Round) string {
	switch {
	case round.Over:
		return fmt.Sprintf("over, with the next in %d s", round.Seconds)
	case round.Phase == game.WarmUp:
		return "warming up"
	}
	return fmt.Sprintf("%d s left", round.Seconds)
}

func (c console) restart() string {
	c.each(func(h *host) { h.Restart() })
	return "The round starts again."
}

// playing returns the stage of the first room, or else the one that it would open with.
func (c console) playing() (stage Stage) {
	c.each(func(h *host) { stage = cmp.Or(stage, h.ordered, h.stage) })
	return cmp.Or(stage, c.current().first)
}

// mapNamed also knows the host's own maps by their titles.
func (c console) mapNamed(name string) (*Map, error) {
	for _, m := range slices.Concat(c.current().maps(), c.given.maps()) {
		if strings.EqualFold(m.Level.Name, name) {
			return m, nil
		}
	}
	return OpenMap(name)
}

func (c console) setMap(name string) (string, error) {
	m, err := c.mapNamed(name)
	if err != nil {
		return "", err
	}
	return c.start(c.current().withMap(m, c.playing().Mode)), nil
}

func (c console) setMode(name string) (string, error) {
	mode, err := game.ParseMode(name)
	if err != nil {
		return "", err
	}
	next, err := c.current().withMode(mode, c.playing().Map)
	if err != nil {
		return "", err
	}
	return c.start(next), nil
}

var spacedComma = regexp.MustCompile(`\s*,\s*`)

func (c console) rotate(both string) (string, error) {
	modes, maps, _ := strings.Cut(spacedComma.ReplaceAllString(both, ","), " ")
	rotation, err := ParseRotation(modes, maps)
	if err != nil {
		return "", err
	}
	return c.start(c.current().withRotation(rotation, rotation[0])), nil
}

// start makes a schedule the server's, and has every room play its first stage now.
func (c console) start(s schedule) string {
	c.change(func(o *orderedSettings) { o.schedule = &s })
	c.each(func(h *host) {
		h.ordered, h.place = s.first, 0
		h.Reset()
	})
	return "Now playing " + s.first.Title() + "." + warningsOf(s.rotation)
}

// warningsOf returns a line for each warning about the maps of some stages, each after a line break.
func warningsOf(stages []Stage) (text string) {
	warned := map[*Map]bool{}
	for _, s := range stages {
		if warned[s.Map] {
			continue
		}
		warned[s.Map] = true
		for _, warning := range s.Map.Report.Warnings {
			text += fmt.Sprintf("\nWarning about %s: %s", s.Map.Level.Name, warning)
		}
	}
	return text
}

func (c console) setBots(text string) (string, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > game.MaxPlayers {
		return "", fmt.Errorf("bots can fill a room with 0 to %d players, not %.20q", game.MaxPlayers, text)
	}
	return c.set(func(o *orderedSettings) { o.bots = &n }, fmt.Sprintf("Bots fill each room up to %d players.", n))
}

func (c console) setSkill(text string) (string, error) {
	skill, err := bot.ParseSkill(text)
	if err != nil {
		return "", err
	}
	return c.set(func(o *orderedSettings) { o.skill = &skill }, fmt.Sprintf("The bots' skill is %v.", skill))
}

func (c console) setRound(text string) (string, error) {
	length, err := time.ParseDuration(text)
	if text != "usual" && (err != nil || length < game.MinRound || length > game.MaxRound) {
		return "", fmt.Errorf("a round must last from %v to %gh, or the usual, not %.20q", game.MinRound, game.MaxRound.Hours(), text)
	}
	return c.set(func(o *orderedSettings) { o.round = &length }, "That holds from the next round on.")
}

func (c console) setDelay(text string) (string, error) {
	delay, err := time.ParseDuration(text)
	if err != nil || delay < 0 || delay > time.Minute {
		return "", fmt.Errorf("the delay must be from 0 to a minute, not %.20q", text)
	}
	return c.set(func(o *orderedSettings) { o.delay = &delay }, fmt.Sprintf("Spectators are held back by %v.", delay))
}

// set changes a setting of the server, and that one alone in each room.
func (c console) set(apply func(*orderedSettings), answer string) (string, error) {
	var only orderedSettings
	apply(&only)
	c.change(apply)
	c.each(func(h *host) { h.use(only.over(h.settings)) })
	return answer, nil
}
