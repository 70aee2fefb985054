package host

import "errors"

func openPage(*Game, *Options) (webServer, error) {
	return nil, errors.New("a page cannot host a match")
}
