package match

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
)

// order is one verb that the arena adds to those of any server.
type order struct {
	verb    string
	operand string // as the help shows it: empty if there is none, and in brackets if it may be left out
	help    string
	do      func(c console, operand string) (answer string, err error)
}

var orders = []order{
	{"status", "", "list the rooms, with their players and spectators", console.status},
	{"map", "NAME", "play only this map from now on, built in or a file on the server; the mode changes if it must", console.setMap},
	{"mode", "NAME", "play only " + game.ModeNames() + " from now on; the map changes if it must", console.setMode},
	{"rotate", "MODES [MAPS]", "play these in turn from now on, each a list with commas", console.rotate},
	{"restart", "", "start the round again, or end the warm-up", console.restart},
	{"pause", "", "stop the match and its clock", console.pause},
	{"resume", "", "go on after a countdown", console.resume},
	{"bots", "N", "fill each room with bots up to N players", console.setBots},
	{"skill", "NAME", "easy, normal or hard", console.setSkill},
	{"round", "LENGTH", "such as 5m, or usual; from the next round on", console.setRound},
	{"score-limit", "N", "the kills, goals or captures that end a round, or 0 for no limit; from the next round on", console.setScoreLimit},
	{"rounds", "N", "the rounds that lead to the podium, or 0 for no end; from the next round on", console.setRounds},
	{"delay", "LENGTH", "hold the spectators' picture back by so long; 0 for a shared screen, or usual for 8s under fog", console.setDelay},
	{"move", "NAME", "put a player on the other team", console.move},
	{"say", "TEXT", "speak to everyone", console.say},
}

// orderTable returns the orders, for this server to carry out.
func (s *server) orderTable() (table []host.Order) {
	for _, o := range orders {
		do := func(c host.Console, operand string) (string, error) { return o.do(console{s, c}, operand) }
		table = append(table, host.Order{Verb: o.verb, Operand: o.operand, Help: o.help, Do: do})
	}
	return table
}

var errDraining = errors.New("the server is stopping once the running rounds have finished, so it starts no new one")

// console carries out one order.
type console struct {
	*server
	host.Console
}

func (c console) each(f func(*hosted)) {
	c.Visit(func(_ *netcode.Room, rules netcode.Rules) { f(rules.(*hosted)) })
}

func (c console) move(name string) (string, error) {
	who, err := c.Find(name)
	if err != nil {
		return "", err
	}
	why := "they have just left"
	c.each(func(h *hosted) {
		member, _ := h.room.Member(who.Seat)
		if h.room.Name() == who.Room && (who.Seat == 0 || member == who.Member) {
			why = h.Move(who.Seat, game.NoTeam)
		}
	})
	if why != "" {
		return "", errors.New(why)
	}
	return "They have changed sides.", nil
}

func (c console) say(text string) (string, error) {
	answer := "Nobody is here to read it."
	why := ""
	c.each(func(h *hosted) {
		answer = "Said."
		why = h.Say(text)
	})
	if why != "" {
		return "", errors.New(why)
	}
	return answer, nil
}

func (c console) draining() (draining bool) {
	c.each(func(h *hosted) { draining = h.room.Draining() })
	return draining
}

func (c console) restart(string) (string, error) {
	if c.draining() {
		return "", errDraining
	}
	answer := "The round starts again."
	c.each(func(h *hosted) {
		if evening := h.Evening(); evening.Podium {
			answer = "A new evening begins."
		} else if evening.Finished() {
			answer = "The evening is over, so the podium comes next."
		}
		h.Restart()
	})
	return answer, nil
}

// playing returns the stage of the first room, or else the one that it would open with.
func (c console) playing() (stage rotation.Stage) {
	c.each(func(h *hosted) { stage = cmp.Or(stage, h.ordered, h.stage) })
	return cmp.Or(stage, c.current().schedule.First)
}

// mapNamed also knows the host's own maps by their titles.
func (c console) mapNamed(name string) (*rotation.Map, error) {
	for _, m := range c.maps() {
		if strings.EqualFold(m.Level.Name, name) {
			return m, nil
		}
	}
	return rotation.OpenMap(name)
}

func (c console) setMap(name string) (string, error) {
	m, err := c.mapNamed(name)
	if err != nil {
		return "", err
	}
	return c.start(c.current().schedule.WithMap(m, c.playing().Mode))
}

func (c console) setMode(name string) (string, error) {
	mode, err := game.ParseMode(name)
	if err != nil {
		return "", err
	}
	next, err := c.current().schedule.WithMode(mode, c.playing().Map)
	if err != nil {
		return "", err
	}
	return c.start(next)
}

var spacedComma = regexp.MustCompile(`\s*,\s*`)

func (c console) rotate(both string) (string, error) {
	modes, maps, _ := strings.Cut(spacedComma.ReplaceAllString(both, ","), " ")
	stages, err := rotation.Parse(modes, maps)
	if err != nil {
		return "", err
	}
	return c.start(c.current().schedule.WithStages(stages))
}

// start makes a schedule the server's, and has every room play its first stage now, or after the podium if one is due.
func (c console) start(s rotation.Schedule) (string, error) {
	if c.draining() {
		return "", errDraining
	}
	c.change(func(o *orderedSettings) { o.schedule = &s })
	when := "Now playing "
	c.each(func(h *hosted) {
		if h.Evening().Finished() {
			when = "After the podium comes "
		}
		h.ordered = s.First
		h.place = 0
		h.Reset()
	})
	lines := []string{when + s.First.Title() + "."}
	for _, m := range rotation.Maps(s.Stages) {
		for _, warning := range m.Report.Warnings {
			lines = append(lines, fmt.Sprintf("Warning about %s: %s", m.Level.Name, warning))
		}
	}
	return strings.Join(lines, "\n"), nil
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
	if text == "usual" {
		answer := fmt.Sprintf("Spectators are held back by %v in a round with fog, and watch any other live.", host.UsualDelay)
		return c.set(func(o *orderedSettings) { o.delay = new(delayByFog) }, answer)
	}
	delay, err := time.ParseDuration(text)
	if err != nil || delay < 0 || delay > time.Minute {
		return "", fmt.Errorf("the delay must be from 0 to a minute, or the usual, not %.20q", text)
	}
	return c.set(func(o *orderedSettings) { o.delay = &delay }, fmt.Sprintf("Spectators are held back by %v.", delay))
}

// set changes a setting of the server, and that one alone in each room.
func (c console) set(apply func(*orderedSettings), answer string) (string, error) {
	var only orderedSettings
	apply(&only)
	c.change(apply)
	c.each(func(h *hosted) { h.use(only.over(h.settings)) })
	return answer, nil
}
