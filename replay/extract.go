package replay

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// Extract writes the sources into dir, which it makes if need be, and never outside it.
// Unless overwrite is set, it writes nothing if any of them exists, and the error matches fs.ErrExist.
func (r *Replay) Extract(dir string, overwrite bool) error {
	if err := validateListing(list(r.Files)); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, file := range r.Files {
		if err := checkPlace(root, file.Path, overwrite); err != nil {
			return extractError(dir, file, err)
		}
	}
	for _, file := range r.Files {
		if err := place(root, file, overwrite); err != nil {
			return extractError(dir, file, err)
		}
	}
	return nil
}

func checkPlace(root *os.Root, name string, overwrite bool) error {
	info, err := root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("a folder, link or device has that name")
	case !overwrite:
		return fs.ErrExist
	}
	return nil
}

func place(root *os.Root, file File, overwrite bool) error {
	folder := path.Dir(file.Path)
	if err := root.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	if !overwrite {
		return create(root, file.Path, file.Data)
	}
	// Renaming a finished file means that a full disk cannot destroy the earlier one.
	temporary := path.Join(folder, ".stagerun-"+rand.Text())
	if err := create(root, temporary, file.Data); err != nil {
		return err
	}
	if err := root.Rename(temporary, file.Path); err != nil {
		_ = root.Remove(temporary)
		return err
	}
	return nil
}

// create writes a new file whole or not at all.
func create(root *os.Root, name string, data []byte) error {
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

func extractError(dir string, file File, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %q: %w", filepath.Join(dir, file.Path), err)
}
