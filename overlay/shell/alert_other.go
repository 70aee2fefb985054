//go:build !windows && !js

package shell

// alert has nothing to add to what goes to stderr.
func alert(string, error) {}
