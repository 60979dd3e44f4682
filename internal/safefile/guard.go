package safefile

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stagerun/internal/userfile"
)

// Guard refuses an output that is the same file as an input or another output, under whatever name.
// The zero value is ready.
type Guard struct {
	read, written []fs.FileInfo
	// planned holds the outputs that do not exist yet, by their newName.
	planned map[string]bool
	// printed holds the files that the shell has opened for the process.
	printed []fs.FileInfo
}

// Reads notes inputs.
func (g *Guard) Reads(paths ...string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			g.read = append(g.read, info)
		}
	}
}

// Prints notes a stream, such as standard output, which may lead to a file.
func (g *Guard) Prints(stream *os.File) {
	if info, err := stream.Stat(); err == nil {
		g.printed = append(g.printed, info)
	}
}

// Writes checks outputs against all that has been noted, and then notes them. Devices and pipes always pass.
func (g *Guard) Writes(paths ...string) error {
	var existing []fs.FileInfo
	var planned []string
	for _, path := range paths {
		target, replaceable, _ := resolve(path)
		info, err := os.Stat(path)
		isIt := func(other fs.FileInfo) bool { return os.SameFile(info, other) }
		switch {
		case err != nil && replaceable:
			name := newName(target)
			if planned = append(planned, name); g.planned[name] {
				return fmt.Errorf("two outputs would be written to %s", path)
			}
		case err != nil || !userfile.IsFile(info):
		case slices.ContainsFunc(g.read, isIt):
			return fmt.Errorf("it would overwrite %s, which this command reads", path)
		case slices.ContainsFunc(g.written, isIt), replaceable && slices.ContainsFunc(g.printed, isIt):
			return fmt.Errorf("two outputs would be written to %s", path)
		default:
			existing = append(existing, info)
		}
	}
	if g.written = append(g.written, existing...); g.planned == nil {
		g.planned = map[string]bool{}
	}
	for _, name := range planned {
		g.planned[name] = true
	}
	return nil
}

// newName is the same for every path to a file that does not exist yet. It ignores letter case, as most users' disks do.
func newName(path string) string { return strings.ToLower(RealPath(path)) }

// RealPath is the absolute path with no links in the part of it that exists.
func RealPath(path string) string {
	if working, err := os.Getwd(); err == nil && !filepath.IsAbs(path) && filepath.Separator == '/' {
		// Abs would cancel ".." against a folder that may be a link, which is right only on Windows.
		path = working + "/" + path
	} else if absolute, err := filepath.Abs(path); err == nil && !filepath.IsAbs(path) {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	folder, name := filepath.Split(strings.TrimRight(path, string(filepath.Separator)))
	if folder == "" || name == "" {
		return path
	}
	return filepath.Join(RealPath(folder), name)
}
