//go:build !js && (!cgo || !(window || darwin || windows))

package window

import (
	"fmt"
	"image"
	"runtime"
)

// Built is true in a build with the window.
const Built = false

// Available is nil if a window can be expected to open.
func Available() error {
	steps := "sudo apt-get install gcc pkg-config libgl-dev libx11-dev libxrandr-dev libxxf86vm-dev libxi-dev libxcursor-dev libxinerama-dev libasound2-dev\n" +
		"  CGO_ENABLED=1 go install -tags window ./cmd/stagerun"
	switch runtime.GOOS {
	case "darwin":
		steps = "xcode-select --install\n  CGO_ENABLED=1 go install ./cmd/stagerun"
	case "windows":
		steps = "(with gcc from MinGW-w64 on the PATH)\n  go env -w CGO_ENABLED=1\n  go install ./cmd/stagerun"
	}
	return fmt.Errorf("%w; to add it, run this in stagerun's source folder:\n  %s", ErrNotBuilt, steps)
}

// Run says how to get a build with the window.
func Run(string, image.Point, App) error { return Available() }
