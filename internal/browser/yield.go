//go:build !js

package browser

// Yield marks a place in long work where a page may draw a frame. The caller must hold no lock that a frame takes.
func Yield() {}
