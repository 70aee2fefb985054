package layers_test

import "testing"

// The screens lead to each other through the shell's Navigator. A match also borrows the viewer for its freezes, and the
// menus' sheets of help and settings.
func TestScreensOutsideAMatchNeverReachAnother(t *testing.T) {
	t.Parallel()
	apart := []string{"/overlay/menu", "/overlay/viewer", "/overlay/lab"}
	for _, screen := range apart {
		others := []string{module + "/overlay/play", module + "/overlay/shell"}
		for _, other := range apart {
			if other != screen {
				others = append(others, module+other)
			}
		}
		forbid(t, "."+screen+"/...", others...)
	}
}

func TestArenasProgramsUseOnlyWhatAnotherModuleCould(t *testing.T) {
	t.Parallel()
	forbidImport(t, "./cmd/client/...", module+"/internal")
}
