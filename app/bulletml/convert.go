// Package bulletml turns BulletML files into stages, written in Lua with the steps of the public API.
package bulletml

import (
	"path/filepath"
	"strings"

	"github.com/BurntSushi/toml"

	"stagerun/internal/diag"
)

// maxPatternBytes is the engine's limit on a Lua file.
const maxPatternBytes = 4 << 20

const stageSettings = `duration = "1m"

[[event]]
pattern = "pattern.lua"

[event.args]
rank = 0.5         # $rank, the difficulty, from 0 to 1
rand = false       # a number fixes every $rand; false draws from the event's random stream
emitter_speed = 0  # what a relative speed adds to in a top action; the emitter never moves
`

// Stage is what a BulletML file becomes.
type Stage struct {
	Files    map[string][]byte
	Warnings diag.List
}

func convert(path string, source []byte) (*Stage, error) {
	d, err := readDocument(path, source)
	if err != nil {
		return nil, err
	}
	if line := d.elements[0].line; len(d.tops) == 0 {
		d.warn(line, `it fires nothing, as no <action> has a label that starts with "top"`)
	} else if !threadOf(d.tops...).has("fire") {
		d.warn(d.tops[0].line, "it fires nothing, as no top action reaches a <fire>")
	}

	t := translate(d)
	if err := d.problems.Err(); err != nil {
		return nil, err
	}
	pattern := t.pattern(filepath.Base(path))
	if len(pattern) > maxPatternBytes {
		return nil, diag.Errorf(path, 0, "its Lua would be larger than the limit of %d MB", maxPatternBytes>>20)
	}
	title, err := toml.Marshal(map[string]string{"title": diag.Plain(strings.ToValidUTF8(stemOf(path), "?"))})
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{"stage.toml": append(title, stageSettings...), "pattern.lua": []byte(pattern)}
	if t.usesClock() {
		files["clock.lua"] = []byte(clockModule)
	}
	return &Stage{files, d.warnings}, nil
}

// stemOf drops a file's folder and extension.
func stemOf(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}
