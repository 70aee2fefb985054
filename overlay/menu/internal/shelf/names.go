package shelf

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/hindsight/hindsight/netcode/replay"
)

// MaxName is the most bytes in a file's name, with its extension, that every system takes.
const MaxName = 255

// device matches the titles that Windows takes for devices, whatever follows a dot, and captures the device.
var device = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:\.|$)`)

// automatic matches the titles that the programs give their files: a stem, the date and the time, and perhaps a round's id
// or a number. A browser adds a number in brackets.
var automatic = regexp.MustCompile(`^[A-Za-z0-9-]+-\d{8}-\d{6}(-[A-Za-z0-9]+)*( ?\(\d+\))?$`)

// GivenTitle returns the title that a person has given the file, or "" if it has the one that a program gave it.
func (f *File) GivenTitle() string {
	if automatic.MatchString(f.Title()) {
		return ""
	}
	return f.Title()
}

// Temporary reports whether a budget may remove the file, to make room for newer rounds. It is false until the file has
// been read.
func (f *File) Temporary() bool { return f.Contents != nil && f.Contents.temporaryName == f.Name }

// titleOf takes from what was typed the spaces around it, and an extension that would otherwise be doubled.
func titleOf(typed string) string {
	title := strings.TrimSpace(typed)
	if n := len(title) - len(replay.Extension); n >= 0 && strings.EqualFold(title[n:], replay.Extension) {
		return strings.TrimSpace(title[:n])
	}
	return title
}

// checkTitle refuses a title that Linux, Windows or macOS would, since recordings are passed between them, and one
// under which the file would be hidden.
func checkTitle(title string) error {
	switch {
	case title == "":
		return errors.New("type a name first")
	case strings.ContainsAny(title, `/\`):
		return errors.New(`a name cannot contain / or \, since the recording stays in this folder`)
	case strings.ContainsAny(title, `<>:"|?*`):
		return errors.New(`a name cannot contain any of < > : " | ? * because Windows does not allow them`)
	case !utf8.ValidString(title) || strings.ContainsFunc(title, unicode.IsControl):
		return errors.New("a name can contain only characters that can be printed")
	case title[0] == '.':
		return errors.New("a name cannot start with a dot, which would hide the file")
	case device.MatchString(title):
		return fmt.Errorf("the name %s is one that Windows keeps for a device, so choose another", device.FindStringSubmatch(title)[1])
	case max(len(title), len(norm.NFD.String(title)))+len(replay.Extension) > MaxName: // macOS may store accents apart
		return errors.New("that name is too long for a file, so shorten it")
	}
	return nil
}

// sameName reports whether some system would take two names for one file.
func sameName(a, b string) bool { return strings.EqualFold(norm.NFC.String(a), norm.NFC.String(b)) }
