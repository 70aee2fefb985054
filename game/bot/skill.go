package bot

import (
	"fmt"
	"strings"
)

// Skill is how well a bot shoots. The zero value is Normal.
type Skill int8

// The skills, in rising order.
const (
	Easy Skill = iota - 1
	Normal
	Hard
)

// reflexes are what a skill changes. Times are in ticks.
type reflexes struct {
	name       string
	reaction   int     // from first seeing a target to the earliest shot
	hesitation int     // at most, added at random to each shot
	turnRate   float64 // radians a tick
	scatter    float64 // multiplies the error of its aim
}

var skills = [...]reflexes{
	{"easy", 50, 70, 0.09, 1.7},
	{"normal", 26, 40, 0.16, 1},
	{"hard", 15, 20, 0.26, 0.5},
}

func (s Skill) reflexes() *reflexes { return &skills[min(max(s, Easy), Hard)-Easy] }

// String returns "easy", "normal" or "hard".
func (s Skill) String() string {
	if s < Easy || s > Hard {
		return fmt.Sprintf("Skill(%d)", int8(s))
	}
	return s.reflexes().name
}

// ParseSkill reads what String writes, in any letter case.
func ParseSkill(text string) (Skill, error) {
	for s := Easy; s <= Hard; s++ {
		if strings.EqualFold(strings.TrimSpace(text), s.String()) {
			return s, nil
		}
	}
	return Normal, fmt.Errorf("the bots' skill must be easy, normal or hard, not %q", text)
}
