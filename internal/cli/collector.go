package cli

import (
	"os"
	"runtime/debug"
)

// TuneCollector has a server of many rooms collect garbage once its heap has grown by a fifth, where Go waits until it
// has doubled. Most of that heap is states without pointers, which cost little to keep.
// GOGC in the environment overrides this.
func TuneCollector(rooms int) {
	const many, percent = 8, 20
	if rooms >= many && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}
