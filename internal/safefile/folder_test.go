package safefile

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func withFiles(paths ...string) map[string][]byte {
	files := map[string][]byte{}
	for _, path := range paths {
		files[path] = []byte("new")
	}
	return files
}

func wantEqual(t *testing.T, want, got map[string]string) {
	t.Helper()
	if !maps.Equal(want, got) {
		t.Errorf("got %v, want %v", got, want)
	}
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

func TestWriteFolderOverwritesOnlyWhenTold(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not", "yet")
	must(t, WriteFolder(dir, withFiles("waves/é.lua"), false))
	wantEqual(t, map[string]string{"waves/é.lua": "new"}, tree(t, dir))

	must(t, os.WriteFile(filepath.Join(dir, "waves", "é.lua"), []byte("edited by its author"), 0o644))
	files := withFiles("a.toml", "waves/é.lua")
	if err := WriteFolder(dir, files, false); err == nil || !strings.Contains(err.Error(), "it exists") {
		t.Errorf("got %v", err)
	}
	wantEqual(t, map[string]string{"waves/é.lua": "edited by its author"}, tree(t, dir))

	if err := WriteFolder(dir, withFiles("a.toml", "waves"), true); err == nil || !strings.Contains(err.Error(), "a folder, link or device has that name") {
		t.Errorf("got %v", err)
	}
	must(t, WriteFolder(dir, files, true))
	wantEqual(t, map[string]string{"a.toml": "new", "waves/é.lua": "new"}, tree(t, dir))
}

func TestWriteFolderStaysInside(t *testing.T) {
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
			if WriteFolder(dir, withFiles("a.lua", path), overwrite) == nil {
				t.Errorf("%s was accepted", path)
			}
			wantEqual(t, map[string]string{"kept": "old"}, tree(t, outer))
		}
	}
}
