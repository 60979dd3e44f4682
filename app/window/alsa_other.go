//go:build cgo && !linux && (window || darwin || windows)

package window

func quietDriver() {}
