// Command mksite writes the static site into a folder. scripts/site.sh and scripts/release.sh run it.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/web/bundle"
	"github.com/hindsight/hindsight/internal/web/weblink"
)

func main() { cli.Exit("mksite", run(os.Args[1:])) }

func run(args []string) error {
	if len(args) != 3 {
		return cli.UsageError{Err: errors.New("give the folder, the game's title, and the import path of its window")}
	}
	client, err := bundle.Load(context.Background(), args[2])
	if err != nil {
		return err
	}
	files := bundle.Page(args[1])
	files[bundle.PackName] = client.Pack
	files[bundle.RuntimeName] = client.Runtime
	files[bundle.BrotliName] = client.Brotli
	version := "?v=" + client.Version
	site := weblink.Site{Wasm: bundle.PackName + version, Packed: true, Brotli: bundle.BrotliName + version, Size: client.Size}
	files["site.json"], err = json.Marshal(site)
	err = errors.Join(err, os.MkdirAll(args[0], 0o755))
	for name, data := range files {
		if err == nil {
			err = os.WriteFile(filepath.Join(args[0], name), data, 0o644)
		}
	}
	return err
}
