package settings

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

// This file rescues the settings in a text that is not JSON, by looking for each name with a value after it.

var (
	blanksAhead = regexp.MustCompile(`^[\s\p{Z}]+`)
	nameAhead   = regexp.MustCompile(`^(?:["'“”](\w+)["'“”]|(\w+))[\s\p{Z}]*[:=][\s\p{Z}]*`)
	valueAhead  = regexp.MustCompile(`^(?:"(?:[^"\\\n]|\\.)*"|["'“”][^"'“”\n]*["'“”]|\[[^\]{}:]*\]|[\w.+-]+)`)
	// endAhead is what may follow a whole value.
	endAhead   = regexp.MustCompile(`^[\t\p{Z}]*(?:[,;}\n#]|//|/\*|"\w+"\s*:)`)
	strayAhead = regexp.MustCompile(`^(?s:\w+|.)`)

	newlines       = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	straightQuotes = strings.NewReplacer("'", `"`, "“", `"`, "”", `"`)
)

type salvager struct {
	topLevel *hujson.Object // the usual settings

	rest   string // of the damaged text
	line   int
	sound  strings.Builder
	faults []error

	section  string // that is open, in lower case
	faultyAt int    // the last line that has been named
}

// salvage returns an object in JSON with the comments and the settings that can be made out in a text, and names the rest.
func salvage(text string, usual Settings) (sound string, faults []error) {
	s := salvager{topLevel: treeOf(usual).Value.(*hujson.Object), rest: newlines.Replace(text), line: 1}
	s.sound.WriteString("{\n")
	for s.rest != "" {
		s.step()
	}
	s.closeSection()
	s.sound.WriteString("}\n")
	return s.sound.String(), s.faults
}

func (s *salvager) step() {
	blanks := blanksAhead.FindString(s.rest)
	name := nameAhead.FindStringSubmatch(s.rest)
	switch {
	case blanks != "":
		s.skip(len(blanks))
	case strings.HasPrefix(s.rest, "//"), s.rest[0] == '#':
		comment, _, _ := strings.Cut(s.rest, "\n")
		s.comment(strings.TrimLeft(comment, "/#"))
		s.skip(len(comment))
	case strings.HasPrefix(s.rest, "/*") && strings.Contains(s.rest[2:], "*/"):
		comment, _, _ := strings.Cut(s.rest[2:], "*/")
		s.comment(comment)
		s.skip(len("/*") + len(comment) + len("*/"))
	case name != nil:
		s.skip(len(name[0]))
		s.member(name[1] + name[2])
	case s.rest[0] == '}':
		s.closeSection()
		s.skip(1)
	case strings.ContainsAny(s.rest[:1], "{,;"):
		s.skip(1)
	default:
		stray, _, _ := strings.Cut(s.rest, "\n")
		s.fault("%.20q is left out", strings.TrimSpace(stray))
		s.skip(len(strayAhead.FindString(s.rest)))
	}
}

func (s *salvager) skip(bytes int) {
	s.line += strings.Count(s.rest[:bytes], "\n")
	s.rest = s.rest[bytes:]
}

// fault names the first thing that is lost on each line.
func (s *salvager) fault(format, what string) {
	if s.faultyAt != s.line {
		s.faultyAt = s.line
		s.faults = append(s.faults, fmt.Errorf("on line %d, "+format, s.line, what))
	}
}

func (s *salvager) write(line string) {
	if s.section != "" {
		s.sound.WriteString("  ")
	}
	s.sound.WriteString("  " + line + "\n")
}

func (s *salvager) comment(text string) {
	for line := range strings.Lines(strings.ToValidUTF8(text, string(utf8.RuneError))) {
		s.write("// " + strings.Join(strings.Fields(line), " "))
	}
}

func (s *salvager) closeSection() {
	if s.section != "" {
		s.section = ""
		s.write("},")
	}
}

// member reads what follows a name. The name tells where it belongs if a brace is missing.
func (s *salvager) member(name string) {
	lower := strings.ToLower(name)
	if s.isSection(lower) || strings.HasPrefix(s.rest, "{") {
		s.closeSection()
		s.write(`"` + name + `": {`)
		s.section = lower
		return
	}
	isList := strings.HasPrefix(s.rest, "[") // full_screen is both a setting and an action with a list of keys
	if s.isSection(s.section) && !isList && index(s.topLevel, hujson.Value{Value: hujson.String(name)}) >= 0 {
		s.closeSection()
	}
	written := valueAhead.FindString(s.rest)
	value, ok := soundValue(written)
	if !ok || !isWhole(written, s.rest[len(written):]) {
		s.faultyAt = 0
		s.fault("the value of %.40q cannot be read", name)
		return
	}
	s.skip(len(written))
	s.write(`"` + name + `": ` + value + ",")
}

// isSection reports whether a setting of this name is an object with settings of its own.
func (s *salvager) isSection(name string) bool {
	_, isObject := valueOf(s.topLevel, hujson.Value{Value: hujson.String(name)}).(*hujson.Object)
	return isObject || name == "keys"
}

// soundValue returns a value as JSON, if it is that but for its quotes or capitals.
func soundValue(written string) (string, bool) {
	if strings.EqualFold(written, "true") || strings.EqualFold(written, "false") {
		return strings.ToLower(written), true
	}
	for _, value := range []string{written, straightQuotes.Replace(written)} {
		if _, err := hujson.Parse([]byte(value)); err == nil {
			return value, true
		}
	}
	return "", false
}

// isWhole reports whether a value ends where it seems to. A number at the very end may have lost digits.
func isWhole(value, rest string) bool {
	if rest == "" {
		return !strings.ContainsAny(value[len(value)-1:], "0123456789")
	}
	return endAhead.MatchString(rest)
}
