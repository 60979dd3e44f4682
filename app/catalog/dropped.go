package catalog

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stagerun/internal/diag"
	"stagerun/internal/userfile"
	"stagerun/stage"
)

// Dropped is what some files that a user handed over turn out to be.
type Dropped struct {
	Stages []Stage
	// Replay is the first replay among them, and Folder the first folder that has no stage and so may have replays.
	Replay, Folder string
	// Refused is set if none of them is any of these.
	Refused error
}

// Identify sorts one or more files and folders. The name of a bundled stage counts as one.
func Identify(paths []string) (d Dropped) {
	const place = "Opened"
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case err == nil && info.IsDir():
			if file, ok := stageFileIn(path); ok {
				d.Stages = append(d.Stages, onDisk(file, place))
			} else if inside := stagesIn(path, place); len(inside) > 0 {
				d.Stages = append(d.Stages, inside...)
			} else if d.Folder == "" {
				d.Folder = path
			}
		case hasReplayName(path), err == nil && userfile.IsFile(info) && opensAsReplay(path):
			if d.Replay == "" {
				d.Replay = path
			}
		case hasStageName(path):
			d.Stages = append(d.Stages, onDisk(path, place))
		default:
			d.Stages = append(d.Stages, slices.DeleteFunc(bundled(), func(s Stage) bool {
				return !strings.EqualFold(s.File, path) && !strings.EqualFold(s.Name, path)
			})...)
		}
	}
	if len(d.Stages) == 0 && d.Replay == "" && d.Folder == "" {
		d.Refused = diag.Errorf(paths[0], 0, "this is not a stage file (.toml), a pattern (.lua), a replay or a folder")
	}
	return d
}

func hasStageName(path string) bool {
	return slices.Contains([]string{".toml", ".lua"}, strings.ToLower(filepath.Ext(path)))
}

// opensAsReplay finds a replay with another ending, such as the NAME.replay.old that an update keeps.
func opensAsReplay(path string) bool {
	_, err := stage.OpenReplay(path)
	return err == nil
}

// LooksLikeFile reports whether a word has a folder in it, or the ending of a stage or a replay.
func LooksLikeFile(word string) bool {
	return filepath.Base(word) != word || hasStageName(word) || hasReplayName(word)
}
