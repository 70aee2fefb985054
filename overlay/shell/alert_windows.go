package shell

import "golang.org/x/sys/windows"

// alert shows an error in a box if stderr leads nowhere. After a double click, Ebitengine has let the console go.
func alert(program string, err error) {
	var mode uint32
	kind, _ := windows.GetFileType(windows.Stderr)
	if windows.GetConsoleMode(windows.Stderr, &mode) == nil || kind == windows.FILE_TYPE_DISK || kind == windows.FILE_TYPE_PIPE {
		return
	}
	text, _ := windows.UTF16PtrFromString(err.Error())
	title, _ := windows.UTF16PtrFromString(program)
	_, _ = windows.MessageBox(0, text, title, windows.MB_ICONERROR) // there is nowhere else to say that it failed
}
