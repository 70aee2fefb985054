//go:build !js

package host

import (
	"errors"
	"net/netip"

	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/httpd"
	"github.com/hindsight/hindsight/internal/web"
)

const proxyUsage = "believe the X-Forwarded-For of proxies at these IP `addresses` or ranges, with commas between;\n" +
	"a request that any other proxy has forwarded is refused"

// webFlags say where and how to serve the game as a page.
type webFlags struct {
	tcpFlag
	url     string
	proxies []netip.Prefix
}

func addWebFlags(f *cli.Flags) *webFlags {
	w := &webFlags{}
	f.Func("web", "serve the game as a page at this TCP `address`, such as :8080", w.parser(""))
	const urlUsage = "the page's `address` as guests know it, if it has a DNS name, or a proxy or a router is in front"
	f.Func("web-url", urlUsage, func(text string) (err error) {
		w.url, err = web.CleanURL(text)
		return err
	})
	f.Func("web-proxy", proxyUsage, func(list string) error {
		proxies, err := httpd.ParseProxies(list)
		w.proxies = append(w.proxies, proxies...)
		return err
	})
	return w
}

// chosen returns the page that the flags ask for, or nil.
func (w *webFlags) chosen() (*Page, error) {
	if w.on {
		return &Page{Host: w.host, Port: w.port, URL: w.url, Proxies: w.proxies}, nil
	}
	if w.url != "" || w.proxies != nil {
		return nil, UsageError{Err: errors.New("-web-url and -web-proxy need -web")}
	}
	return nil, nil
}
