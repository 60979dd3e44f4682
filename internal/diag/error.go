// Package diag is the shape of every message about a user's file.
package diag

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
)

// Error is a problem at a place in a user's file.
type Error struct {
	// Path is relative to the stage's folder, with forward slashes, until the stage package reports it.
	Path string
	// Line is 0 when the problem concerns the whole file.
	Line    int
	Message string
	// Notes follow the message, indented: the call stack, then the event and tick.
	Notes []string
}

// Errorf makes an Error with no notes.
func Errorf(path string, line int, format string, args ...any) *Error {
	return &Error{Path: path, Line: line, Message: fmt.Sprintf(format, args...)}
}

// Error gives "path:line: message" and the notes, safe to print to a terminal.
func (e *Error) Error() string {
	var text strings.Builder
	text.WriteString(Plain(Place(e.Path, e.Line) + ": " + e.Message))
	for _, note := range e.Notes {
		text.WriteString("\n  " + Plain(note))
	}
	return text.String()
}

// Place gives "path:line", or the path alone for line 0.
func Place(path string, line int) string {
	if line <= 0 {
		return path
	}
	return fmt.Sprintf("%s:%d", path, line)
}

// List is several problems, in the order that they are reported.
type List []*Error

// Error gives each problem on its own lines.
func (l List) Error() string {
	texts := make([]string, len(l))
	for i, problem := range l {
		texts[i] = problem.Error()
	}
	return strings.Join(texts, "\n")
}

// Err is the list as an error, or nil if it is empty.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	return l
}

// All gives the problems in an error that is an *Error or a List.
func All(err error) List {
	if list, ok := errors.AsType[List](err); ok {
		return list
	}
	if problem, ok := errors.AsType[*Error](err); ok {
		return List{problem}
	}
	return nil
}

// Reason is an error's text without the operation and path that the os package puts before it.
func Reason(err error) string {
	// This is what Windows makes of a pattern that matched nothing, such as *.replay.
	const invalidName = syscall.Errno(123)
	if runtime.GOOS == "windows" && errors.Is(err, invalidName) {
		return "no such file or folder, and Windows allows none of that name"
	}
	if errors.Is(err, fs.ErrNotExist) {
		return "no such file or folder"
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return err.Error()
}

// CannotWrite names the file that an error of writing concerns. It is nil for a nil error.
func CannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if _, missing := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) && errors.Is(missing, fs.ErrNotExist) {
		return Errorf(path, 0, "cannot write: its folder does not exist")
	}
	return Errorf(path, 0, "cannot write: %s", Reason(err))
}
