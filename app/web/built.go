//go:build viewer && !js

package web

import (
	"embed"
	"io/fs"
)

//go:embed built
var built embed.FS

// Viewer is the program that runs in a page.
func Viewer() (fs.FS, error) { return fs.Sub(built, "built") }
