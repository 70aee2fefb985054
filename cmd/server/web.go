package main

import (
	"errors"

	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/web"
	"github.com/hindsight/hindsight/netcode"
)

// webFlags say where and how to serve the game as a page.
type webFlags struct {
	tcpFlag
	config web.Config
}

func addWebFlags(f *cli.Flags) *webFlags {
	w := &webFlags{}
	f.Func("web", "serve the game as a page at this TCP `address`, such as :8080", w.parser(""))
	const urlUsage = "the page's `address` as guests know it, if it has a DNS name, or a proxy or a router is in front"
	f.Func("web-url", urlUsage, func(text string) (err error) {
		w.config.URL, err = web.CleanURL(text)
		return err
	})
	const proxyUsage = "believe the X-Forwarded-For of proxies at these IP `addresses` or ranges, with commas between;\n" +
		"a request that any other proxy has forwarded is refused"
	f.Func("web-proxy", proxyUsage, func(list string) error {
		proxies, err := web.ParseProxies(list)
		w.config.Proxies = append(w.config.Proxies, proxies...)
		return err
	})
	return w
}

// page is a server's page. Without -web it has no links, and does nothing.
type page struct {
	listen listenFunc
	links  []string
	close  func()
}

// open takes the page's port, and has the match's rounds published there.
func (w *webFlags) open(options *match.Options) (page, error) {
	if !w.on && (w.config.URL != "" || w.config.Proxies != nil) {
		return page{}, cli.UsageError{Err: errors.New("-web-url and -web-proxy need -web")}
	}
	if !w.on {
		return page{listen: netcode.Listen, close: func() {}}, nil
	}
	w.config.Host, w.config.Port = w.host, w.port
	server, err := web.Open(w.config)
	if err != nil {
		return page{}, err
	}
	options.Publish = server.Publish
	return page{server.Listen, server.Links(), server.Close}, nil
}
