//go:build !js

package web

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"stagerun/internal/diag"
	"stagerun/stage"
)

//go:generate go run ../../tools/release viewer built

// The files of the built viewer.
const (
	WasmFile    = "viewer.wasm.gz"
	RuntimeFile = "wasm_exec.js"
	NoticesFile = "NOTICES.txt"
	VersionFile = "VERSION"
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
	built := map[string][]byte{WasmFile: nil, RuntimeFile: nil, NoticesFile: nil, VersionFile: nil}
	for name := range built {
		if built[name], err = fs.ReadFile(viewer, name); err != nil {
			return nil, err
		}
	}
	// An older engine might play the stage differently, or not at all.
	if version := string(built[VersionFile]); version != stage.Version {
		return nil, fmt.Errorf("this build has the web viewer of stagerun %s; run go generate ./app/web, and build it again", version)
	}
	// What is put in is not searched again, so a title cannot name another part.
	var page bytes.Buffer
	_, err = strings.NewReplacer(
		"{{title}}", html.EscapeString(diag.Plain(b.Title)), "{{notices}}", html.EscapeString(string(built[NoticesFile])),
		"{{style}}", pageCSS, "{{runtime}}", string(built[RuntimeFile]), "{{start}}", startJS,
		"{{bundle}}", asText(archive), "{{viewer}}", asText(built[WasmFile]),
	).WriteString(&page, pageHTML)
	return page.Bytes(), err
}

// archive gives the same bytes for the same bundle.
func (b *Bundle) archive() ([]byte, error) {
	manifest := b.Manifest
	manifest.Options.Print = nil
	text, err := json.Marshal(manifest)
	files := map[string][]byte{manifestFile: text, replayFile: b.Replay}
	for name, data := range b.Files {
		files[stageFolder+"/"+name] = data
	}
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, failed := archive.Create(name)
		if failed == nil {
			_, failed = file.Write(files[name])
		}
		err = errors.Join(err, failed)
	}
	err = errors.Join(err, archive.Close())
	return out.Bytes(), err
}

// asText is the count of some bytes, a space, and two characters for each 13 bits, which is 8% shorter than base64.
// Its 91 digits are those from # to ~ but for <, which alone could end a script element. bytesOf in start.js reads it.
func asText(data []byte) string {
	text := fmt.Appendf(make([]byte, 0, len(data)*5/4+24), "%d ", len(data))
	for at := 0; at < 8*len(data); at += 13 {
		var window [4]byte
		copy(window[:], data[at/8:])
		value := binary.LittleEndian.Uint32(window[:]) >> (at % 8) % (1 << 13)
		for _, digit := range [...]uint32{value / 91, value % 91} {
			if digit += '#'; digit >= '<' {
				digit++
			}
			text = append(text, byte(digit))
		}
	}
	return string(text)
}
