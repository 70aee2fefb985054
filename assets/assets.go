// Package assets holds the files that are built into the programs.
package assets

import (
	"embed"
	"strings"
)

// DefaultMap is the name of the map that is played unless another is asked for.
const DefaultMap = "foundry"

//go:embed maps/*.tmj
var maps embed.FS

// Map returns a built-in map, in Tiled's JSON format, and whether there is one of that name.
func Map(name string) ([]byte, bool) {
	data, err := maps.ReadFile("maps/" + strings.ToLower(name) + ".tmj")
	return data, err == nil
}

// MapNames lists the built-in maps.
func MapNames() (names []string) {
	entries, _ := maps.ReadDir("maps") // the compiler has seen to it that the folder exists
	for _, e := range entries {
		names = append(names, strings.TrimSuffix(e.Name(), ".tmj"))
	}
	return names
}
