package replay

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func withFiles(paths ...string) *Replay {
	replay := &Replay{}
	for _, path := range paths {
		replay.Files = append(replay.Files, File{path, []byte("new")})
	}
	return replay
}

// tree gives the content of every regular file under dir.
func tree(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(data)
		return err
	}))
	return files
}

func TestExtractOverwritesOnlyWhenTold(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not", "yet")
	must(t, withFiles("waves/é.lua").Extract(dir, false))
	wantEqual(t, map[string]string{"waves/é.lua": "new"}, tree(t, dir))

	must(t, os.WriteFile(filepath.Join(dir, "waves", "é.lua"), []byte("edited by its author"), 0o644))
	replay := withFiles("a.toml", "waves/é.lua")
	if err := replay.Extract(dir, false); !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v", err)
	}
	wantEqual(t, map[string]string{"waves/é.lua": "edited by its author"}, tree(t, dir))

	wantError(t, withFiles("a.toml", "waves").Extract(dir, true), "a folder, link or device has that name")
	must(t, replay.Extract(dir, true))
	wantEqual(t, map[string]string{"a.toml": "new", "waves/é.lua": "new"}, tree(t, dir))
}

func TestExtractStaysInside(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, "dir")
	must(t, os.Mkdir(dir, 0o755))
	must(t, os.WriteFile(filepath.Join(outer, "kept"), []byte("old"), 0o644))
	for link, target := range map[string]string{"up": "..", "absolute": outer, "file": "../kept", "dangling": "../unborn"} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	}
	for _, path := range []string{"../kept", "up/kept", "absolute/kept", "up/new/file", "file", "dangling", "dangling/file", filepath.Join(outer, "kept")} {
		for _, overwrite := range []bool{false, true} {
			if withFiles("a.lua", path).Extract(dir, overwrite) == nil {
				t.Errorf("%s was accepted", path)
			}
			wantEqual(t, map[string]string{"kept": "old"}, tree(t, outer))
		}
	}
}
