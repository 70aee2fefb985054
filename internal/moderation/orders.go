package moderation

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/hindsight/hindsight/netcode/hosts"
)

// This file has the orders. Each returns its answer.

const (
	kickedFarewell = "the host has kicked you out"
	bannedFarewell = "the host has banned you"

	// maxPage leaves room for a last line, within the 16 KiB of an answer.
	maxPage = 15 << 10
	// maxListed is how many names or bans a sentence has, before it counts the rest.
	maxListed = 10
)

var errBot = errors.New("that is a bot: lower their number instead")

// inWords joins the items of a list for a sentence.
func inWords(items []string) string {
	if len(items) <= maxListed {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:maxListed], ", "), len(items)-maxListed)
}

// Kick removes a player or a spectator.
func (m *Moderator) Kick(rooms Rooms, name string) (string, error) {
	who, err := rooms.Find(name)
	if err != nil {
		return "", err
	}
	if who.Bot {
		return "", errBot
	}
	rooms.remove(who.isAt, kickedFarewell)
	return who.Name + " has been removed.", nil
}

// Ban takes the name of someone who is here, or else of someone who lately was, or else an address or a network.
func (m *Moderator) Ban(rooms Rooms, text string) (string, error) {
	present := rooms.present()
	found := named(present, text)
	if len(found) > 0 {
		who, err := only(found, text)
		if err != nil {
			return "", err
		}
		return m.banPerson(rooms, who)
	}
	found = named(m.visitors.list(), text)
	if len(found) > 0 {
		return m.banVisitor(rooms, found, text)
	}
	from, err := m.parseHost(text)
	if err != nil {
		return "", fmt.Errorf("nobody who is or was lately here is called %.40q, and %w", text, err)
	}
	ban := Ban{From: from}
	known := slices.Concat(present, m.visitors.list())
	i := slices.IndexFunc(known, ban.covers)
	if i >= 0 && isOneAddress(text) {
		ban.Name = known[i].Name
	}
	return m.impose(rooms, ban, ban.covers)
}

// parseHost reads a network, or an address, which stands for its host.
func (m *Moderator) parseHost(text string) (netip.Prefix, error) {
	from, err := hosts.ParseRange(text)
	if err != nil || !isOneAddress(text) {
		return from, err
	}
	return m.computer.HostOf(from.Addr()), nil
}

// banVisitor bans those who were lately here under a name, if they all came from one host.
func (m *Moderator) banVisitor(rooms Rooms, found []Person, name string) (string, error) {
	var addresses []string
	for _, who := range found {
		host := m.computer.HostOf(who.Addr.Addr()).String()
		if !slices.Contains(addresses, host) {
			addresses = append(addresses, host)
		}
	}
	if len(addresses) > 1 {
		const several = "%.40q has been here from several addresses, so ban one of them (the latest is first): %s"
		return "", fmt.Errorf(several, name, inWords(addresses))
	}
	return m.banPerson(rooms, found[0])
}

func (m *Moderator) banPerson(rooms Rooms, who Person) (string, error) {
	if who.Bot {
		return "", errBot
	}
	ban := Ban{From: m.computer.HostOf(who.Addr.Addr()), Name: who.Name}
	if m.computer.Has(who.Addr.Addr()) { // the host plays there too
		rooms((*Roster).spareHost)
		return m.impose(rooms, ban, who.sharesNameAndAddress)
	}
	return m.impose(rooms, ban, ban.covers)
}

// impose saves a ban, and then removes the people whom it is for.
func (m *Moderator) impose(rooms Rooms, ban Ban, which func(Person) bool) (string, error) {
	err := m.bans.add(ban)
	removed := rooms.remove(which, bannedFarewell)
	if err != nil {
		return "", err
	}
	answer := fmt.Sprintf("Nobody can join from %v.", ban.From)
	if m.computer.Has(ban.From.Addr()) {
		answer += " That is the server's own computer."
	}
	if len(removed) > 0 {
		answer += fmt.Sprintf(" Removed: %s.", inWords(removed))
	}
	return answer, nil
}

// Unban takes an address or a network, or else a ban's note. It never lifts a ban on more than was asked for.
func (m *Moderator) Unban(text string) (string, error) {
	asked, notARange := hosts.ParseRange(text) // a name gives a prefix that matches nothing
	single := asked.IsValid() && isOneAddress(text)
	var lifted []Ban
	for _, which := range []func(Ban) bool{
		func(b Ban) bool { return b.From == asked || single && b.From == hosts.Of(asked.Addr()) },
		func(b Ban) bool { return strings.EqualFold(b.Name, text) },
		func(b Ban) bool { return b.isNamed(text) },
	} {
		var err error
		lifted, err = m.bans.lift(which)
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
	for _, ban := range m.bans.read().bans {
		if slices.ContainsFunc(freed, ban.From.Overlaps) {
			others = append(others, ban)
		}
	}
	switch {
	case len(lifted) == 0 && notARange != nil:
		return "", fmt.Errorf("no ban is on anyone called %.50q, and %w", text, notARange)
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

// List lists the file's bad lines and then the bans, a page at a time. Without a number it gives the first page.
func (m *Moderator) List(number string) (string, error) {
	table := m.bans.read()
	var lines []string
	for _, fault := range table.faults {
		lines = append(lines, fmt.Sprintf("Fault in %s: %s", m.bans.file, fault))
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
