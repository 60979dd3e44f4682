// Package starter makes the files that a new stage starts from.
package starter

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"stagerun/internal/diag"
	"stagerun/patterns"
	"stagerun/stage"
	"stagerun/timeline"
)

//go:embed all:files
var files embed.FS

// Editor is the files with which editors complete and check a stage, by their paths in its folder.
func Editor() map[string][]byte {
	settings, _ := files.ReadFile("files/.luarc.json")
	return map[string][]byte{
		".luarc.json": settings, ".stagerun/stagerun.d.lua": stage.LuaAnnotations(), ".stagerun/stage.schema.json": timeline.Schema,
	}
}

// Stage is a small working stage, with the Editor files.
func Stage() map[string][]byte {
	all := Editor()
	entries, _ := fs.ReadDir(files, "files")
	for _, entry := range entries {
		all[entry.Name()], _ = files.ReadFile(path.Join("files", entry.Name()))
	}
	return all
}

// Bundled is the files of some bundled patterns and stages.
func Bundled(names []string) (map[string][]byte, error) {
	known := map[string]string{}
	for _, entry := range patterns.List() {
		known[entry.Name] = entry.File
	}
	chosen := map[string][]byte{}
	for _, name := range names {
		file := known[strings.ToLower(strings.TrimSuffix(name, path.Ext(name)))]
		if file == "" {
			return nil, fmt.Errorf("no bundled pattern is named %q%s", name, diag.Suggest(name, slices.Collect(maps.Keys(known))))
		}
		chosen[file], _ = patterns.Files.ReadFile(file)
	}
	return chosen, nil
}
