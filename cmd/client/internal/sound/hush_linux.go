package sound

import "github.com/ebitengine/purego"

// hushDriver stops ALSA from printing a page of errors on a machine without a sound card.
func hushDriver() {
	alsa, err := purego.Dlopen("libasound.so.2", purego.RTLD_LAZY)
	if err != nil {
		return
	}
	// The handler is variadic, so it cannot be written in Go. This function of ALSA's reads no argument and has no effect.
	harmless, _ := purego.Dlsym(alsa, "snd_asoundlib_version") // zero means the default handler
	if setHandler, err := purego.Dlsym(alsa, "snd_lib_error_set_handler"); err == nil {
		purego.SyscallN(setHandler, harmless)
	}
}
