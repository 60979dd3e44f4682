// Package patterns is the bundled Lua patterns and stages.
package patterns

import (
	"embed"
	"path"
	"strings"
)

// Files holds them all. A stage reaches them under Prefix.
//
//go:embed *.lua *.toml *.inputs
var Files embed.FS

// Prefix starts the path of a bundled file, as in "stagerun/spiral.lua".
const Prefix = "stagerun/"

// Showcase is the stage that the demo plays, from the inputs in ShowcaseInputs.
const (
	Showcase       = "showcase"
	ShowcaseInputs = "showcase.inputs"
)

// Entry is a bundled pattern or stage.
type Entry struct {
	Name, File string
	// Summary is the comment on the file's first line.
	Summary string
}

// List gives the patterns and stages in order of name.
func List() (entries []Entry) {
	files, _ := Files.ReadDir(".")
	for _, file := range files {
		extension := path.Ext(file.Name())
		if extension != ".lua" && extension != ".toml" {
			continue
		}
		source, _ := Files.ReadFile(file.Name())
		firstLine, _, _ := strings.Cut(string(source), "\n")
		entries = append(entries, Entry{strings.TrimSuffix(file.Name(), extension), file.Name(), strings.TrimLeft(firstLine, "-# ")})
	}
	return entries
}
