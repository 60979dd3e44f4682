//go:build cgo

package window

import "golang.org/x/sys/windows"

// disableInputMethod stops an input method for Chinese, Japanese or Korean from taking the letter keys.
// It must come before the thread's first window.
func disableInputMethod() {
	const allThreads = ^uintptr(0)
	if disable := windows.NewLazySystemDLL("imm32.dll").NewProc("ImmDisableIME"); disable.Find() == nil {
		_, _, _ = disable.Call(allThreads)
	}
}
