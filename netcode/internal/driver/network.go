package driver

import (
	"errors"
	"strings"
)

// CutLength splits a network, as people type or paste it, into its address and the length after the slash. A single
// address is returned whole, for [SplitAddress].
func CutLength(text string) (address, length string, isNetwork bool, err error) {
	text = plainSpelling(text)
	if strings.Contains(text, "://") {
		return text, "", false, nil
	}
	address, length, isNetwork = strings.Cut(text, "/")
	if strings.HasSuffix(address, " ") || strings.HasPrefix(length, " ") {
		return "", "", false, errors.New("a network has no space beside its slash, as in 192.0.2.0/24")
	}
	return address, length, isNetwork, nil
}
