package screen

import (
	"fmt"
	"strings"

	"github.com/hindsight/hindsight/netcode/core"
)

// Stem returns the start of a file's name for a recording of a player's screen, such as "clip-Ada". It differs for any two
// players of a room: a name that a file cannot hold as it is gets the seat too. Without a seat, the stem is the kind alone.
func Stem(kind string, p core.Player) string {
	const longest = 20
	if p.Seat == 0 {
		return kind
	}
	name := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' {
			return r
		}
		return -1
	}, p.Name)
	name = name[:min(len(name), longest)]
	switch name {
	case "":
		return fmt.Sprintf("%s-seat-%d", kind, p.Seat)
	case p.Name:
		return kind + "-" + name
	}
	return fmt.Sprintf("%s-%s-seat-%d", kind, name, p.Seat)
}
