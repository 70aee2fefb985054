package moderation

import (
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"strings"
	"unicode"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/server"
)

// This file is the format of bans.txt.

// Ban is a line of a server's list of those who are kept out.
type Ban struct {
	From netip.Prefix // an address or a network
	Name string       // only a note
}

// String returns the ban as a line of the file.
func (b Ban) String() string {
	if startsWithAddress(b.Name) { // a player may be called anything
		return b.From.String() + " # " + b.Name
	}
	return strings.TrimSpace(b.From.String() + " " + b.Name)
}

func (b Ban) covers(who Person) bool { return b.From.Contains(hosts.Plain(who.Addr.Addr())) }

// isNamed reports whether the ban's note looks like a name, with or without a # before it.
func (b Ban) isNamed(name string) bool {
	if core.CleanName(name) == "" {
		return false
	}
	return server.SameName(b.Name, name) || server.SameName(strings.TrimPrefix(b.Name, "#"), name)
}

var linePattern = regexp.MustCompile(`[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+`)

// splitLines returns the lines of a text, each with whatever ends it.
func splitLines(text string) []string { return linePattern.FindAllString(text, -1) }

// isSeparator reports whether a character ends an address. Joined files and pasted text bring invisible ones.
func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune(`,;"'`, r)
}

// cutAddress splits a line into its first word and the note after that.
func cutAddress(line string) (address, note string) {
	line = strings.TrimLeftFunc(line, isSeparator)
	end := strings.IndexFunc(line, func(r rune) bool { return r == '#' || isSeparator(r) })
	if end < 0 {
		return line, ""
	}
	note = line[end:]
	if !strings.HasPrefix(note, " ") { // after a space, punctuation may be part of a name
		note = strings.TrimLeftFunc(note, isSeparator)
	}
	return line[:end], strings.Join(strings.Fields(note), " ")
}

func startsWithAddress(note string) bool {
	word, _ := cutAddress(strings.TrimLeft(note, "-/ "))
	if !strings.ContainsFunc(word, unicode.IsDigit) && !strings.Contains(word, ":") {
		return false // as for most notes, and a list may be long
	}
	_, err := hosts.ParseRange(word)
	return err == nil
}

var (
	strayLength = regexp.MustCompile(`^[/／] ?\p{Nd}`)
	errEncoding = errors.New("it is garbled: if the file mixes UTF-8 and UTF-16, as after appending with >>, " +
		"write the line again and save the whole file as UTF-8")
)

// isGarbled reports whether a word is nothing like an address: it has a zero byte, or no ASCII and no full-width digit.
func isGarbled(word string) bool {
	readable := func(r rune) bool { return r <= unicode.MaxASCII || '０' <= r && r <= '９' }
	return strings.ContainsRune(word, 0) || !strings.ContainsFunc(word, readable)
}

// isOneAddress reports whether a range is written as an address, and not as a network.
func isOneAddress(text string) bool {
	_, _, err := server.SplitAddress(text)
	return err == nil
}

// parseBan reads a line of the file: an address or a network, and any note. A blank line or a comment gives the zero
// Ban. An error comes with a ban if the line seems to ask for more than it gets.
func parseBan(line string) (Ban, error) {
	start := strings.TrimLeftFunc(line, func(r rune) bool { return r != ';' && isSeparator(r) })
	for _, mark := range []string{"#", ";", "//"} {
		if strings.HasPrefix(start, mark) {
			return Ban{}, nil
		}
	}
	address, note := cutAddress(line)
	if strings.Trim(address, "\x00") == "" { // a line of UTF-16 leaves the zero of its last character to the next
		return Ban{}, nil
	}
	from, err := hosts.ParseRange(address)
	if isGarbled(address) {
		return Ban{From: from}, errEncoding
	}
	if err != nil {
		return Ban{}, fmt.Errorf("it bans nobody: %w", err)
	}
	if strayLength.MatchString(note) && isOneAddress(address) {
		return Ban{from, note}, fmt.Errorf("only %v is banned: write a network without a space before its slash", from)
	}
	if startsWithAddress(note) {
		return Ban{from, note}, fmt.Errorf("only %v is banned: write one address or network on each line", from)
	}
	name := strings.TrimPrefix(note, "# ")
	if startsWithAddress(name) {
		note = name
	}
	return Ban{from, note}, nil
}

// parseBans reads the whole file. It returns the bans, and what is wrong with each bad line.
func parseBans(text string) (bans []Ban, faults []string) {
	for i, line := range splitLines(text) {
		ban, err := parseBan(line)
		if err != nil {
			faults = append(faults, fmt.Sprintf("line %d: %v", i+1, err))
		}
		if ban.From.IsValid() {
			bans = append(bans, ban)
		}
	}
	return bans, faults
}

// withBan returns the file's text with one more line, which ends as the others do.
func withBan(text string, ban Ban) string {
	ending := "\n"
	if strings.Contains(text, "\r\n") {
		ending = "\r\n"
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += ending
	}
	return text + ban.String() + ending
}

// withoutBans returns the file's text without the lines of some bans, and those bans.
func withoutBans(text string, which func(Ban) bool) (string, []Ban) {
	var kept strings.Builder
	var removed []Ban
	for _, line := range splitLines(text) {
		ban, _ := parseBan(line)
		if ban.From.IsValid() && which(ban) {
			removed = append(removed, ban)
		} else {
			kept.WriteString(line)
		}
	}
	return kept.String(), removed
}
