//go:build !viewer && !js

package web

import (
	"fmt"
	"io/fs"

	"stagerun/app/window"
)

// Viewer says how to get a build with the program that runs in a page.
func Viewer() (fs.FS, error) {
	tags := "viewer"
	if window.Built {
		tags += ",window"
	}
	return nil, fmt.Errorf("this build has no web viewer; to add it, run this in stagerun's source folder:\n  go generate ./app/web\n  go install -tags %s ./cmd/stagerun", tags)
}
