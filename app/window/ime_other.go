//go:build cgo && !windows && (window || darwin)

package window

func disableInputMethod() {}
