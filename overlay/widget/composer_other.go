//go:build !js

package widget

func listening() bool { return true }
