package catalog

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"stagerun/internal/diag"
	"stagerun/internal/userfile"
	"stagerun/stage"
)

// Replay is a replay to offer. Nothing has been read from it yet.
type Replay struct {
	// Name is its Path from the folder that was listed.
	Path, Name string
	Written    time.Time
	Open       func() (*stage.Replay, error)
}

func hasReplayName(path string) bool { return strings.EqualFold(filepath.Ext(path), ".replay") }

// Replays lists those in a folder and below it, newest first. A folder that does not exist yet has none.
func Replays(folder string) (replays []Replay, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return err
		case entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !hasReplayName(name):
			return nil
		}
		path := filepath.Join(folder, name)
		if info, err := os.Stat(path); err == nil && userfile.IsFile(info) {
			replays = append(replays, Replay{path, filepath.FromSlash(name), info.ModTime(), func() (*stage.Replay, error) { return stage.OpenReplay(path) }})
		}
		return nil
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, diag.Errorf(folder, 0, "%s", diag.Reason(err))
	}
	slices.SortFunc(replays, func(a, b Replay) int { return cmp.Or(b.Written.Compare(a.Written), strings.Compare(a.Name, b.Name)) })
	return replays, nil
}
