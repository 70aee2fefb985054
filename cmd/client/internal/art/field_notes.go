package art

import "maps"

// fieldNotes begins with the fields that belong to no one weapon or mode.
var fieldNotes = map[string]string{
	"x":         "Metres from the left.",
	"y":         "Metres from the top.",
	"vx":        "Metres a second, to the right.",
	"vy":        "Metres a second, down.",
	"aim":       "Radians, clockwise from the right.",
	"angle":     "Radians, clockwise.",
	"spin":      "Radians a second.",
	"move":      "The direction of thrust: 1 to 16, clockwise from the right, or 0 for none.",
	"health":    "Points. A hit takes 40.",
	"shield":    "Points that hits take first.",
	"dashing":   "Ticks left of a dash.",
	"dash_wait": "Ticks until the next dash.",
	"guarded":   "Ticks left of the protection after spawning.",
	"revealed":  "Ticks left of being shown to everyone, after firing or being hit.",
	"wait":      "Seconds until the pickup is back.",
	"keeper":    "The seat that the cache is reserved for, or 0.",
	"hold":      "Ticks for which the world still stands still.",
	"team":      "1 is Orange, 2 is Blue, and 0 is none.",
	"respawn":   "Seconds until the player is back.",
}

func addFieldNotes(notes map[string]string) { maps.Copy(fieldNotes, notes) }

// FieldNotes explains the game's fields for the overlay, by name.
func FieldNotes() map[string]string { return maps.Clone(fieldNotes) }
