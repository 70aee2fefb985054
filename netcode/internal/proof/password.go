package proof

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Normalize returns the form in which passwords are compared. The blanks around a password make no difference, and nor
// does the way in which a keyboard or an editor has spelt its letters. Letter case does.
func Normalize(password string) string {
	return strings.TrimSpace(norm.NFKC.String(password))
}
