//go:build !js

package web

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"io/fs"
	"strings"

	"stagerun/internal/diag"
)

//go:generate go run ../../tools/release viewer built

// The files of the built viewer.
const (
	WasmFile    = "viewer.wasm.gz"
	RuntimeFile = "wasm_exec.js"
	NoticesFile = "NOTICES.txt"
)

// largestBundle keeps a page within what a phone's browser opens.
const largestBundle = 100 << 20

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed start.js
	startJS string
)

// Page is the whole file. The viewer is the folder that go generate builds.
func (b *Bundle) Page(viewer fs.FS) ([]byte, error) {
	archive, err := b.archive()
	if err != nil {
		return nil, err
	}
	if len(archive) > largestBundle {
		return nil, fmt.Errorf("the files come to %d MB, and a page can hold %d MB: use smaller music files", len(archive)>>20, largestBundle>>20)
	}
	built := map[string][]byte{WasmFile: nil, RuntimeFile: nil, NoticesFile: nil}
	for name := range built {
		if built[name], err = fs.ReadFile(viewer, name); err != nil {
			return nil, err
		}
	}
	// What is put in is not searched again, so a title cannot name another part.
	var page bytes.Buffer
	_, err = strings.NewReplacer(
		"{{title}}", html.EscapeString(diag.Plain(b.Title)), "{{notices}}", html.EscapeString(string(built[NoticesFile])),
		"{{style}}", pageCSS, "{{runtime}}", string(built[RuntimeFile]), "{{start}}", startJS,
		"{{bundle}}", base64.StdEncoding.EncodeToString(archive), "{{viewer}}", base64.StdEncoding.EncodeToString(built[WasmFile]),
	).WriteString(&page, pageHTML)
	return page.Bytes(), err
}
