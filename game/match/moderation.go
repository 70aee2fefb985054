package match

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/hosts"
)

// This file has the orders that are about people.

const (
	kickedFarewell = "the host has kicked you out"
	bannedFarewell = "the host has banned you"

	// maxPage leaves room for a last line, within the 16 KiB of an answer.
	maxPage = 15 << 10
	// maxListed is how many names or bans a sentence has, before it counts the rest.
	maxListed = 10
)

var errBot = errors.New("that is a bot: lower their number instead")

func nobodyCalled(name string) error { return fmt.Errorf("nobody here is called %.40q", name) }

// present returns everyone on the server.
func (c console) present() []Person {
	var people []Person
	c.each(func(h *host) {
		h.noteVisitors()
		people = append(people, h.people()...)
	})
	return people
}

// only returns the one person who was found for a name.
func only(found []Person, name string) (Person, error) {
	switch len(found) {
	case 0:
		return Person{}, nobodyCalled(name)
	case 1:
		return found[0], nil
	}
	var choices []string
	for _, who := range found {
		choices = append(choices, who.Room+"/"+who.Name)
	}
	return Person{}, fmt.Errorf("%d people are called %.40q: write ROOM/NAME, one of %s", len(found), name, inWords(choices))
}

// inWords joins the items of a list for a sentence.
func inWords(items []string) string {
	if len(items) <= maxListed {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:maxListed], ", "), len(items)-maxListed)
}

func (c console) move(name string) (string, error) {
	who, err := only(named(c.present(), name), name)
	if err != nil {
		return "", err
	}
	err = nobodyCalled(name)
	c.each(func(h *host) {
		if slices.Contains(h.people(), who) {
			err = refused(h.Move(who.Seat, game.NoTeam))
		}
	})
	return "They have changed sides.", err
}

func refused(why string) error {
	if why == "" {
		return nil
	}
	return errors.New(why)
}

// removeAll kicks out every person of whom which reports true, and returns their names.
func (c console) removeAll(which func(Person) bool, why string) []string {
	var names []string
	c.each(func(h *host) {
		for _, who := range h.people() {
			if !who.Bot && which(who) {
				h.remove(who, why)
				names = append(names, who.Name)
			}
		}
	})
	return names
}

// isAt reports whether two readings are of one place on the server, whose holder may have resumed between them.
func (p Person) isAt(other Person) bool {
	return p.Room == other.Room && p.Seat == other.Seat && p.Name == other.Name
}

func (c console) kick(name string) (string, error) {
	who, err := only(named(c.present(), name), name)
	if err != nil {
		return "", err
	}
	if who.Bot {
		return "", errBot
	}
	c.removeAll(who.isAt, kickedFarewell)
	return who.Name + " has been removed.", nil
}

// ban takes the name of someone who is here, or else of someone who lately was, or else an address or a network.
func (c console) ban(text string) (string, error) {
	present := c.present()
	if found := named(present, text); len(found) > 0 {
		who, err := only(found, text)
		if err != nil {
			return "", err
		}
		return c.banPerson(who)
	}
	if found := named(c.visitors.list(), text); len(found) > 0 {
		return c.banVisitor(found, text)
	}
	from, err := c.parseHost(text)
	if err != nil {
		return "", fmt.Errorf("nobody who is or was lately here is called %.40q: give a name, or %w", text, err)
	}
	ban := Ban{From: from}
	within := func(who Person) bool { return from.Contains(hosts.Plain(who.Addr.Addr())) }
	known := slices.Concat(present, c.visitors.list())
	if i := slices.IndexFunc(known, within); i >= 0 && !strings.Contains(text, "/") {
		ban.Name = known[i].Name
	}
	return c.impose(ban, within)
}

// parseHost reads a network, or an address, which stands for its host.
func (c console) parseHost(text string) (netip.Prefix, error) {
	from, err := hosts.ParseRange(text)
	if err != nil || strings.Contains(text, "/") {
		return from, err
	}
	return c.visitors.computer.HostOf(from.Addr()), nil
}

// banVisitor bans those who were lately here under a name, if they all came from one host.
func (c console) banVisitor(found []Person, name string) (string, error) {
	var addresses []string
	for _, who := range found {
		host := c.visitors.computer.HostOf(who.Addr.Addr()).String()
		if !slices.Contains(addresses, host) {
			addresses = append(addresses, host)
		}
	}
	if len(addresses) > 1 {
		return "", fmt.Errorf("%.40q has been here from several addresses, so ban one of them (the latest is first): %s", name, inWords(addresses))
	}
	return c.banPerson(found[0])
}

func (c console) banPerson(who Person) (string, error) {
	if who.Bot {
		return "", errBot
	}
	computer := c.visitors.computer
	ban := Ban{From: computer.HostOf(who.Addr.Addr()), Name: who.Name}
	return c.impose(ban, func(other Person) bool {
		addr := hosts.Plain(other.Addr.Addr())
		if computer.Has(addr) { // the host plays there too
			return who.sharesNameAndAddress(other)
		}
		return ban.From.Contains(addr)
	})
}

// impose saves a ban, and then removes the people whom it is for.
func (c console) impose(ban Ban, which func(Person) bool) (string, error) {
	err := c.bans.add(ban)
	removed := c.removeAll(which, bannedFarewell)
	if err != nil {
		return "", err
	}
	answer := fmt.Sprintf("Nobody can join from %v.", ban.From)
	if len(removed) > 0 {
		answer += fmt.Sprintf(" Removed: %s.", inWords(removed))
	}
	return answer, nil
}

// unban takes an address or a network, or else a ban's note. It never lifts a ban on more than was asked for.
func (c console) unban(text string) (string, error) {
	asked, _ := hosts.ParseRange(text) // a name gives a prefix that matches nothing
	single := asked.IsValid() && !strings.Contains(text, "/")
	var lifted []Ban
	for _, which := range []func(Ban) bool{
		func(b Ban) bool { return b.From == asked || single && b.From == hosts.Of(asked.Addr()) },
		func(b Ban) bool { return strings.EqualFold(b.Name, text) },
		func(b Ban) bool { return b.isNamed(text) },
	} {
		var err error
		lifted, err = c.bans.lift(which)
		if err != nil {
			return "", err
		}
		if len(lifted) > 0 {
			break
		}
	}

	freed := []netip.Prefix{asked}
	for _, ban := range lifted {
		freed = append(freed, ban.From)
	}
	var others []Ban
	for _, ban := range c.bans.read().bans {
		if slices.ContainsFunc(freed, ban.From.Overlaps) {
			others = append(others, ban)
		}
	}
	switch {
	case len(lifted) == 0 && len(others) == 0:
		return "", fmt.Errorf("no ban is on %.50q", text)
	case len(lifted) == 0:
		return "", fmt.Errorf("no ban is on exactly %v, but it overlaps: %s", asked, inWords(describeBans(others)))
	case len(others) > 0:
		return fmt.Sprintf("Lifted: %s. Still banned: %s.", inWords(describeBans(lifted)), inWords(describeBans(others))), nil
	}
	return fmt.Sprintf("Lifted: %s. They may join again.", inWords(describeBans(lifted))), nil
}

// describeBans returns a short line for each ban.
func describeBans(bans []Ban) []string {
	lines := make([]string, len(bans))
	for i, ban := range bans {
		lines[i] = fmt.Sprintf("%.160s", ban)
		if lines[i] != ban.String() {
			lines[i] += "…"
		}
	}
	return lines
}

// banned lists the file's bad lines and then the bans, a page at a time. Without a number it gives the first page.
func (c console) banned(number string) (string, error) {
	table := c.bans.read()
	var lines []string
	for _, fault := range table.faults {
		lines = append(lines, fmt.Sprintf("Fault in %s: %s", c.bans.file, fault))
	}
	lines = append(lines, describeBans(table.bans)...)
	if len(table.bans) == 0 {
		lines = append(lines, "Nobody is banned.")
	}
	pages := paginate(lines)

	page := 1
	if number != "" {
		page, _ = strconv.Atoi(number)
	}
	if page < 1 || page > len(pages) {
		return "", fmt.Errorf("bans takes the number of a page, from 1 to %d, not %.20q", len(pages), number)
	}
	text := strings.Join(pages[page-1], "\n")
	if len(pages) > 1 {
		text += fmt.Sprintf("\nThis is page %d of %d, of %d bans.", page, len(pages), len(table.bans))
	}
	if page < len(pages) {
		text += fmt.Sprintf(" The order \"bans %d\" gives the next.", page+1)
	}
	return text, nil
}

func paginate(lines []string) [][]string {
	var pages [][]string
	start, size := 0, 0
	for i, line := range lines {
		if size+len(line) > maxPage {
			pages = append(pages, lines[start:i])
			start, size = i, 0
		}
		size += len(line) + 1
	}
	return append(pages, lines[start:])
}

func (c console) say(text string) (answer string, err error) {
	answer = "Nobody is here to read it."
	c.each(func(h *host) { answer, err = "Said.", refused(h.Say(text)) })
	return answer, err
}
