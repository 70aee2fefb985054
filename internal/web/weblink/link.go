// Package weblink is what a page and its server agree on: the links that open the page, and the answers to its requests.
package weblink

import (
	"fmt"
	"math"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/hindsight/hindsight/netcode/invite"
)

// Link is what the address of the page asks for. The zero value asks for nothing special.
type Link struct {
	Room  string
	Watch bool

	Round string        // the id of a finished round to open
	At    time.Duration // the moment of it to stop on, unless zero
	Shot  uint64        // the id of the shot to explain, unless zero

	Rounds, Lab bool // the list of finished rounds, or the lab
	Overlay     bool
	Network     string // a simulated link, as the -link flag has it

	// Invite is the fragment, if that is an invite, sound or not. A browser sends a fragment to no server.
	Invite string
}

var roundID = regexp.MustCompile(`^[0-9a-f]{8}$`)

// Parse reads the query and the fragment of an address. It passes over names that it does not know, since chat programs add
// their own.
func Parse(link string) (Link, error) {
	query, fragment, _ := strings.Cut(link, "#")
	l, err := parseQuery(query)
	unescaped, unsound := url.PathUnescape(fragment)
	if unsound != nil {
		unescaped = fragment
	}
	if invite.Is(unescaped) {
		l.Invite = unescaped
	}
	return l, err
}

func parseQuery(query string) (Link, error) {
	q, _ := url.ParseQuery(strings.TrimPrefix(query, "?")) // it keeps what is sound
	on := func(name string) bool { return q.Has(name) && q.Get(name) != "0" && q.Get(name) != "false" }
	l := Link{
		Room: q.Get("room"), Round: strings.ToLower(q.Get("round")), Network: q.Get("link"),
		Watch: on("watch"), Rounds: on("rounds"), Lab: on("lab"), Overlay: on("overlay"),
	}
	if q.Has("round") && !roundID.MatchString(l.Round) {
		return Link{}, fmt.Errorf("the link is damaged: a round's id has 8 hexadecimal digits, and %.20q is none", l.Round)
	}
	text := q.Get("at")
	if text != "" {
		seconds, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(seconds) || seconds < 0 || seconds > 1e6 {
			return Link{}, fmt.Errorf("the link is damaged: at must be a number of seconds, not %.20q", text)
		}
		l.At = time.Duration(math.Round(seconds*1000)) * time.Millisecond
	}
	text = q.Get("shot")
	if text != "" {
		var err error
		l.Shot, err = strconv.ParseUint(text, 10, 64)
		if err != nil {
			return Link{}, fmt.Errorf("the link is damaged: shot must be a shot's number, not %.20q", text)
		}
	}
	return l, nil
}

// On returns the link to a page, whose own address has no query.
func (l Link) On(page string) string {
	var parts []string
	add := func(given bool, part string) {
		if given {
			parts = append(parts, part)
		}
	}
	add(l.Room != "", "room="+url.QueryEscape(l.Room))
	add(l.Watch, "watch")
	add(l.Round != "", "round="+url.QueryEscape(l.Round))
	add(l.At > 0, fmt.Sprintf("at=%.3f", l.At.Seconds()))
	add(l.Shot != 0, fmt.Sprint("shot=", l.Shot))
	add(l.Rounds, "rounds")
	add(l.Lab, "lab")
	add(l.Overlay, "overlay")
	add(l.Network != "", "link="+url.QueryEscape(l.Network))
	if parts != nil {
		page += "?" + strings.Join(parts, "&")
	}
	if l.Invite != "" {
		page += "#" + url.PathEscape(l.Invite)
	}
	return page
}
