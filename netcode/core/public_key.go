package core

import (
	"encoding/hex"
	"fmt"
	"strings"
)

// PublicKey names a server, which proves in each handshake that it holds the private key. It is no secret.
type PublicKey [32]byte

// ParsePublicKey reads the 64 hexadecimal digits that a PublicKey prints as, with any blanks around them.
func ParsePublicKey(text string) (PublicKey, error) {
	var key PublicKey
	data, err := hex.DecodeString(strings.TrimSpace(text))
	if err != nil || len(data) != len(key) || PublicKey(data) == key {
		return key, fmt.Errorf("a server's public key is %d hexadecimal digits, which are not all zero", 2*len(key))
	}
	return PublicKey(data), nil
}

func (k PublicKey) String() string { return hex.EncodeToString(k[:]) }

// MarshalText gives the digits to JSON, logs and flags too.
func (k PublicKey) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText is [ParsePublicKey].
func (k *PublicKey) UnmarshalText(text []byte) (err error) {
	*k, err = ParsePublicKey(string(text))
	return err
}
