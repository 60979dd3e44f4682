//go:build !js

package web

import (
	"strings"
	"testing"
	"testing/fstest"

	"stagerun/stage"
)

func TestAViewerOfAnotherReleaseIsRefused(t *testing.T) {
	for version, fits := range map[string]bool{stage.Version: true, "1.9.0": false} {
		viewer := fstest.MapFS{WasmFile: {}, RuntimeFile: {}, NoticesFile: {}, VersionFile: {Data: []byte(version)}}
		if _, err := new(Bundle).Page(viewer); (err == nil) != fits || err != nil && !strings.Contains(err.Error(), "go generate") {
			t.Errorf("%s: %v", version, err)
		}
	}
}

func TestNoBytesBecomeMarkup(t *testing.T) {
	// The first two digits take every value.
	for value := range 1 << 13 {
		text := asText([]byte{byte(value), byte(value >> 8)})
		if strings.ContainsFunc(text, func(r rune) bool { return r == '<' || r < ' ' || r > '~' }) {
			t.Fatalf("%d is %q", value, text)
		}
	}
}
