package widget

import "syscall/js"

// listening reports whether Ebitengine's hidden text area has the keys. It gets them only once one has been released.
func listening() bool {
	focused := js.Global().Get("document").Get("activeElement")
	return focused.Truthy() && focused.Get("tagName").String() == "TEXTAREA"
}
