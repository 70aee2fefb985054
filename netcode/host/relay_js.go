package host

import "errors"

func (*Server) withRelay(Relay, serveFunc) (serveFunc, error) {
	return nil, errors.New("a page cannot host a match")
}
