// Package userfile finds and reads the files that users name, in the same way on every system.
package userfile

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// IsFile is false for a folder, a link, a device, a pipe or a socket.
// Unlike IsRegular, it is true of a file in OneDrive, which Windows reports as irregular.
func IsFile(info fs.FileInfo) bool { return info.Mode().Type()&^fs.ModeIrregular == 0 }

// Read reads a file or a pipe, and refuses one of more than limit bytes, which is a whole number of megabytes.
func Read[F io.ReadCloser](open func(string) (F, error), name string, limit int64) ([]byte, error) {
	file, err := open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("it is larger than the limit of %d MB", limit>>20)
	}
	return data, err
}

// Expand replaces each path that has * or ? with what it matches, as the shells of Windows do not.
// A path that exists, or that matches nothing, stays as it is.
func Expand(paths []string) (expanded []string) {
	for _, path := range paths {
		var matches []string
		if _, err := os.Lstat(path); err != nil && strings.ContainsAny(path, "*?") {
			matches, _ = filepath.Glob(pattern(path))
		}
		if len(matches) == 0 {
			matches = []string{path}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}

// pattern takes brackets literally, and ignores the letter case of the last name.
func pattern(path string) string {
	folder, name := filepath.Split(strings.ReplaceAll(path, "[", "[[]"))
	var text strings.Builder
	for _, r := range name {
		if lower, upper := unicode.ToLower(r), unicode.ToUpper(r); lower != upper {
			fmt.Fprintf(&text, "[%c%c]", lower, upper)
		} else {
			text.WriteRune(r)
		}
	}
	return folder + text.String()
}
