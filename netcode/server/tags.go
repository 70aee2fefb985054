package server

import (
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/hindsight/hindsight/netcode/internal/proof"
)

// A tag marks something that a server stores, so that a later run can recognise it. Only the holder of the server's key
// can make or check a tag, so one tells its reader nothing and allows no guess at a password.

const tagSize = 16

// PasswordTag returns the tag of a subject, such as a round's id, under the Key and the Password. The Key must be set.
func (c Config) PasswordTag(subject string) string {
	return tag(c.Key, fmt.Sprintf("hindsight password tag %q %q", proof.Normalize(c.Password), subject))
}

// PasswordTag is [Config.PasswordTag] for the room's server.
func (r *Room) PasswordTag(subject string) string { return r.shared.config.PasswordTag(subject) }

// KeyTag returns the tag of a subject under the server's Key alone. It stays the same when the password changes.
func (r *Room) KeyTag(subject string) string {
	return tag(r.shared.config.Key, fmt.Sprintf("hindsight key tag %q", subject))
}

func tag(key Key, info string) string {
	sum, err := hkdf.Key(sha256.New, key[:], nil, info, tagSize)
	if err != nil {
		panic(err) // HKDF refuses only lengths of key and tag that these are not
	}
	return hex.EncodeToString(sum)
}
