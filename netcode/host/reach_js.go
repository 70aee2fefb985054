package host

import "github.com/hindsight/hindsight/netcode/server"

// prepareReach does nothing, since only its own tab reaches a server in a browser.
func prepareReach(*Options, *server.Config) (start func(*Server), err error) {
	return func(*Server) {}, nil
}
