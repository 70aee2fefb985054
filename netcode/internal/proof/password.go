package proof

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Lengths of a normalized password, in characters.
const (
	MaxLength      = 128
	MinAdminLength = 8
)

// ErrTooLong is what either end says of a password of more than MaxLength characters.
var ErrTooLong = fmt.Errorf("the password is longer than %d characters", MaxLength)

// Normalize returns the form in which passwords are compared. The blanks around a password make no difference, and nor
// does the way in which a keyboard or an editor has spelt its letters. Letter case does.
func Normalize(password string) string {
	return strings.TrimFunc(norm.NFKC.String(password), isBlank)
}

// isBlank includes what has no width, such as the marks of direction that come along with text copied from a chat.
func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// Length returns how many characters of a password count.
func Length(password string) int { return utf8.RuneCountInString(Normalize(password)) }

// Validate reports why a server cannot have a password for a role. An empty password stands for none, and is valid.
func Validate(role Role, password string) error {
	length := Length(password)
	switch {
	case password == "":
		return nil
	case length > MaxLength:
		return ErrTooLong
	case role == Admin && length < MinAdminLength:
		return fmt.Errorf("the admin's password must have at least %d characters, and has %d", MinAdminLength, length)
	case length == 0:
		return errors.New("the password is nothing but blanks, which do not count")
	}
	return nil
}
