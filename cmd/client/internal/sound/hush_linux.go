package sound

import "github.com/ebitengine/purego"

// hushDriver stops ALSA, and its plug-in for JACK, from printing a page of errors on a machine without a sound card.
func hushDriver() {
	// ALSA's handler is variadic, so it cannot be written in Go. This C function reads no argument and has no effect.
	harmless := symbol("libasound.so.2", "snd_asoundlib_version")
	setters := map[string]string{"libasound.so.2": "snd_lib_error_set_handler", "libjack.so.0": "jack_set_error_function"}
	for library, name := range setters {
		setHandler := symbol(library, name)
		if setHandler != 0 && harmless != 0 {
			purego.SyscallN(setHandler, harmless)
		}
	}
}

// symbol returns the address of a C function, or zero if it is not installed.
func symbol(library, name string) uintptr {
	handle, err := purego.Dlopen(library, purego.RTLD_LAZY)
	if err != nil {
		return 0
	}
	address, _ := purego.Dlsym(handle, name) // zero on failure
	return address
}
