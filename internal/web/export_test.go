package web

import (
	"time"

	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/server"
)

// Served returns how many rounds of a folder a server's page gives to its guests.
func Served(dir string, config server.Config) (count int) {
	s := &Server{archive: &replay.Archive{Dir: dir}}
	s.list.server = config
	for range s.shared("") {
		count++
	}
	return count
}

func init() { rebuildPause = 10 * time.Millisecond }
