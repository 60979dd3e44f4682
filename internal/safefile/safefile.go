// Package safefile writes output files so that a failed or interrupted write never destroys an earlier file.
package safefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// File is an output being written. It is not buffered.
// The first of Commit, Keep and Abandon ends it, so Abandon can be deferred.
type File struct {
	out *os.File
	// asked is the caller's name for the file, and target is where its links lead.
	asked, target string
	// draft is the file made here that takes the bytes. It is "" for a device or a pipe.
	draft string
	// replaces is set if target is an earlier file.
	replaces bool
	// streamed is set if the draft is worth keeping even when unfinished.
	streamed bool
	ended    bool
	err      error
}

// Create starts a file that appears at path only when it is committed.
// Devices and pipes are written directly, and a symbolic link leads to the file that is written.
func Create(path string) (*File, error) {
	return open(path, false)
}

// Stream starts a file that can be found even if the process is killed: at path if nothing has that name,
// and otherwise beside it as NAME.partial.EXT, numbered if that is taken, until it is committed.
func Stream(path string) (*File, error) {
	return open(path, true)
}

// WriteFile creates, writes and commits a file.
func WriteFile(path string, data []byte) error {
	file, err := Create(path)
	if err != nil {
		return err
	}
	// Commit reports a failed write.
	_, _ = file.Write(data)
	return file.Commit()
}

func open(path string, streamed bool) (*File, error) {
	f := &File{asked: path, streamed: streamed}
	target, isFile, err := resolve(path)
	if err == nil && isFile {
		f.target = target
		err = f.openDraft()
	} else if err == nil {
		f.out, err = openDirect(path)
	}
	if err != nil {
		return nil, f.fail(err)
	}
	return f, nil
}

func (f *File) openDraft() error {
	mode, err := writableMode(f.target)
	if f.replaces = err == nil; errors.Is(err, fs.ErrNotExist) {
		mode = 0o666
	} else if err != nil {
		return err
	}
	for attempt := 0; ; attempt++ {
		f.draft = f.draftName(attempt)
		f.out, err = os.OpenFile(f.draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if !errors.Is(err, fs.ErrExist) {
			break
		}
	}
	if err == nil && f.replaces {
		// This restores what the umask took away. A file system with no modes may refuse it.
		_ = f.out.Chmod(mode)
	}
	return err
}

func (f *File) draftName(attempt int) string {
	extension := filepath.Ext(f.target)
	stem := strings.TrimSuffix(f.target, extension)
	switch {
	case !f.streamed:
		folder, _ := filepath.Split(f.target)
		return folder + ".stagerun-" + rand.Text()
	case attempt == 0:
		return f.target
	case attempt == 1:
		return stem + ".partial" + extension
	}
	return fmt.Sprintf("%s.partial-%d%s", stem, attempt, extension)
}

// Path is where the bytes are going.
func (f *File) Path() string {
	if f.draft == "" || f.draft == f.target {
		return f.asked
	}
	return f.draft
}

// Write appends to the file. After one failure every later write fails, and so does Commit.
func (f *File) Write(data []byte) (int, error) {
	if f.err != nil {
		return 0, f.err
	}
	n, err := f.out.Write(data)
	return n, f.fail(err)
}

// Commit puts the finished file at its path. If it fails, the earlier file is as it was;
// what was streamed stays at Path, and anything else is removed.
func (f *File) Commit() error {
	if f.ended {
		return f.fail(fs.ErrClosed)
	}
	if f.replaces && f.err == nil {
		// Otherwise a power cut after the rename could lose both files.
		_ = f.fail(f.out.Sync())
	}
	f.end()
	if f.err == nil && f.draft != f.target {
		if f.fail(os.Rename(f.draft, f.target)) == nil {
			f.draft = f.target
		}
	}
	if f.err != nil && !f.streamed {
		f.removeDraft()
	}
	return f.err
}

// Keep closes a streamed file where it is, leaving any earlier file alone, and says where that is.
func (f *File) Keep() (path string, err error) {
	f.end()
	return f.Path(), f.err
}

// Abandon discards what was written, unless the file has already ended.
func (f *File) Abandon() {
	if !f.ended {
		f.end()
		f.removeDraft()
	}
}

func (f *File) end() {
	if !f.ended && f.out != os.Stdout && f.out != os.Stderr {
		_ = f.fail(f.out.Close())
	}
	f.ended = true
}

func (f *File) removeDraft() {
	if f.draft != "" {
		_ = os.Remove(f.draft)
	}
}

// fail remembers the first error, under the name that the user gave, and returns it.
func (f *File) fail(err error) error {
	if err != nil && f.err == nil {
		if cause := errors.Unwrap(err); cause != nil {
			err = cause
		}
		f.err = &fs.PathError{Op: "cannot write", Path: f.asked, Err: err}
	}
	return f.err
}
