package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"stagerun/internal/userfile"
)

// resolve follows links to the file that path means, which need not exist.
// isFile is false for what cannot be replaced by renaming: a device, a pipe, or a name for an open descriptor.
func resolve(path string) (target string, isFile bool, err error) {
	// Stat also refuses a loop of links, so the walk below ends.
	info, err := os.Stat(path)
	if err == nil && !userfile.IsFile(info) {
		return "", false, nil
	}
	if err != nil && (path == "" || !errors.Is(err, fs.ErrNotExist)) {
		return "", false, err
	}
	for !isDescriptor(path) {
		link, err := os.Readlink(path)
		if err != nil {
			return path, true, nil
		}
		if !filepath.IsAbs(link) {
			// Join would cancel ".." against a folder that may itself be a link.
			folder, _ := filepath.Split(path)
			link = folder + link
		}
		path = link
	}
	return "", false, nil
}

func isDescriptor(path string) bool {
	folder := filepath.Dir(path)
	return folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") && filepath.Base(folder) == "fd"
}

// openDirect opens what is written in place.
func openDirect(path string) (*os.File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !userfile.IsFile(info) && info.Mode().Type() != fs.ModeSocket {
		return os.OpenFile(path, os.O_WRONLY, 0)
	}
	// A descriptor that the shell pointed at a file. Opened again, it would get a position of its own,
	// and this output and the program's would overwrite each other. A socket cannot be opened again at all.
	for _, standard := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := standard.Stat(); err == nil && os.SameFile(info, own) {
			return standard, nil
		}
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
}

// statWritable describes an existing file. It refuses a read-only one, which a rename would not respect.
func statWritable(path string) (fs.FileInfo, error) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.Stat()
}

// hasChanged reports whether another file than before is at a path. Before is nil if there was none.
func hasChanged(path string, before fs.FileInfo) bool {
	now, err := os.Stat(path)
	return err == nil && (before == nil || !os.SameFile(before, now) || before.Size() != now.Size())
}
