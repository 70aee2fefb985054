package cli

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/hindsight/hindsight/netcode/passwords"
	"github.com/hindsight/hindsight/netcode/textfile"
)

const maxPasswordFile = 4096

// Password adds -password and -password-file. The function gives the password once the flags are read, or "" without them.
func (f *Flags) Password(whose string) func() (string, error) {
	word := f.String("password", "", "the `word` "+whose+"; other users of this computer can see it, so prefer -password-file")
	fromFile := f.PasswordFile("password-file", "a `file` whose one line is the password "+whose)
	return func() (string, error) {
		password := passwords.Normalize(*word)
		switch {
		case !f.Given("password"):
			return fromFile()
		case f.Given("password-file"):
			return "", UsageError{errors.New("choose one of -password and -password-file")}
		case password == "":
			return "", UsageError{errors.New("-password is empty, as from a variable that is not set; for no password, leave the flag out")}
		case !isText(password):
			return "", UsageError{errors.New("-password is not valid UTF-8, so nobody could type it; check the terminal's encoding")}
		}
		return password, nil
	}
}

// PasswordFile adds a flag that names one. The function gives the password, or "" without the flag.
func (f *Flags) PasswordFile(name, usage string) func() (string, error) {
	path := f.String(name, "", usage)
	return func() (string, error) {
		if !f.Given(name) {
			return "", nil
		}
		if *path == "" {
			return "", UsageError{fmt.Errorf("-%s names no file, as from a variable that is not set", name)}
		}
		password, err := readPassword(*path)
		if err != nil {
			return "", fmt.Errorf("-%s: %w", name, err)
		}
		return password, nil
	}
}

func readPassword(path string) (string, error) {
	text, err := textfile.Read(path, maxPasswordFile)
	if err != nil {
		return "", err
	}
	password := passwords.Normalize(string(text))
	switch {
	case password == "":
		return "", fmt.Errorf("%s is empty or blank, and must hold the password", path)
	case !isText(password):
		return "", fmt.Errorf("%s is not valid text: save it as UTF-8", path)
	case strings.ContainsAny(password, "\r\n"):
		return "", fmt.Errorf("%s must hold the password on one line, and nothing else", path)
	}
	return password, nil
}

// isText reports false for bytes in another encoding, such as Latin-1, or UTF-16 without its byte order mark.
func isText(s string) bool {
	return !strings.ContainsRune(s, utf8.RuneError) && !strings.ContainsRune(s, 0)
}
