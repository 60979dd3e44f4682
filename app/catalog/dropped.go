package catalog

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stagerun/internal/userfile"
	"stagerun/stage"
)

// Dropped is what some files that a user handed over turn out to be.
type Dropped struct {
	Stages []Stage
	// Replay is the first replay among them, and Folder the first folder that has no stage and so may have replays.
	Replay, Folder string
}

// Identify sorts files and folders. What is neither a replay nor a folder counts as a stage, whose loading says what is wrong with it.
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
		case err == nil:
			d.Stages = append(d.Stages, onDisk(path, place))
		default:
			d.Stages = append(d.Stages, bundledOr(path, onDisk(path, place)))
		}
	}
	return d
}

// opensAsReplay finds a replay with another ending, such as the NAME.replay.old that an update keeps.
func opensAsReplay(path string) bool {
	_, err := stage.OpenReplay(path)
	return err == nil
}

func bundledOr(name string, missing Stage) Stage {
	all := bundled()
	if i := slices.IndexFunc(all, func(s Stage) bool { return strings.EqualFold(s.File, name) || strings.EqualFold(s.Name, name) }); i >= 0 {
		return all[i]
	}
	return missing
}

// LooksLikeFile reports whether a word has a folder in it, or the ending of a stage or a replay.
func LooksLikeFile(word string) bool {
	return filepath.Base(word) != word || slices.Contains([]string{".toml", ".lua", ".replay"}, strings.ToLower(filepath.Ext(word)))
}
