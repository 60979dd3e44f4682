package safefile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"stagerun/internal/diag"
	"stagerun/internal/interrupt"
	"stagerun/internal/userfile"
)

// WriteFolder writes files, by their slash-separated paths, into a folder that it makes if need be, and never outside it.
// Unless overwrite is set, it writes nothing if any of them exists.
func WriteFolder(folder string, files map[string][]byte, overwrite bool) error {
	defer interrupt.Hold()()
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return diag.CannotWrite(folder, err)
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return diag.CannotWrite(folder, err)
	}
	defer root.Close()
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		if err := checkPlace(root, name, overwrite); err != nil {
			return diag.CannotWrite(filepath.Join(folder, name), err)
		}
	}
	for _, name := range names {
		if err := placeInRoot(root, name, files[name], overwrite); err != nil {
			return diag.CannotWrite(filepath.Join(folder, name), err)
		}
	}
	return nil
}

// ErrExists refuses to overwrite a file.
var ErrExists = errors.New("it exists; --force overwrites it")

func checkPlace(root *os.Root, name string, overwrite bool) error {
	info, err := root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !userfile.IsFile(info):
		return errors.New("a folder, link or device has that name")
	case !overwrite:
		return ErrExists
	}
	return nil
}

func placeInRoot(root *os.Root, name string, data []byte, overwrite bool) error {
	folder := path.Dir(name)
	if err := root.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	if !overwrite {
		return createInRoot(root, name, data)
	}
	// Renaming a finished file means that a full disk cannot destroy the earlier one.
	temporary := path.Join(folder, ".stagerun-"+rand.Text())
	if err := createInRoot(root, temporary, data); err != nil {
		return err
	}
	if err := root.Rename(temporary, name); err != nil {
		_ = root.Remove(temporary)
		return err
	}
	return nil
}

// createInRoot writes a new file whole or not at all.
func createInRoot(root *os.Root, name string, data []byte) error {
	out, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = out.Write(data)
	if closeErr := out.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		_ = root.Remove(name)
	}
	return err
}
