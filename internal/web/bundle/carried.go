//go:build carry

package bundle

import "embed"

// These files are never in the source. scripts/release.sh lays them over it, with go build -overlay.
//
//go:embed hindsight.pack hindsight.brotli wasm_exec.js
var built embed.FS

func init() { carried = built }
