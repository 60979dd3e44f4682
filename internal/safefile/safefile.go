// Package safefile writes output files so that a failed or interrupted write never destroys an earlier file.
package safefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"stagerun/internal/interrupt"
)

// File is an output being written. It is not buffered.
// The first of Commit, Keep and Abandon ends it, so Abandon can be deferred.
type File struct {
	out *os.File
	// asked is the caller's name for the file, and target is where its links lead.
	asked, target string
	// draft is the file made here that takes the bytes. It is "" for a device or a pipe.
	draft string
	// earlier is the file that was at target at the start, or nil.
	earlier fs.FileInfo
	// release ends the claim on target, and cancelCleanup what an interrupt would do. Either may be nil.
	release, cancelCleanup func()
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
// Like Create, it refuses a file that another process is writing.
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
		f.letGo()
		return nil, f.fail(err)
	}
	return f, nil
}

func (f *File) openDraft() (err error) {
	defer interrupt.Hold()()
	mode := fs.FileMode(0o666)
	if f.earlier, err = statWritable(f.target); err == nil {
		mode = f.earlier.Mode().Perm()
		if f.release, err = claim(f.target); err != nil {
			return err
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if f.out, err = createFirstFree(mode, f.draftName); err != nil {
		return err
	}
	if f.draft = f.out.Name(); f.earlier != nil {
		// This restores what the umask took away. A file system with no modes may refuse it.
		_ = f.out.Chmod(mode)
	} else if f.draft == f.target && runtime.GOOS != "windows" {
		// On Windows, holding the file is the claim.
		if f.release, err = claim(f.target); err != nil {
			f.out.Close()
			return err
		}
	}
	f.cancelCleanup = interrupt.Defer(func() string {
		f.out.Close()
		f.removeDraft()
		return ""
	})
	return nil
}

// OnInterrupt replaces what an interrupt does before the file has ended, which is to remove it.
func (f *File) OnInterrupt(cleanup interrupt.Cleanup) {
	defer interrupt.Hold()()
	if f.cancelCleanup != nil {
		f.cancelCleanup()
	}
	f.cancelCleanup = interrupt.Defer(cleanup)
}

func (f *File) draftName(attempt int) string {
	switch {
	case !f.streamed:
		folder, _ := filepath.Split(f.target)
		return folder + ".stagerun-" + rand.Text()
	case attempt == 0:
		return f.target
	}
	return f.besideTarget("partial", attempt)
}

// besideTarget is NAME.LABEL.EXT, or from number 2 on, NAME.LABEL-2.EXT.
func (f *File) besideTarget(label string, number int) string {
	extension := filepath.Ext(f.target)
	return strings.TrimSuffix(f.target, extension) + "." + numbered(label, "-", number) + extension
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

// Commit puts the finished file at its path. If it fails, the earlier file is as it was.
// A whole file that cannot take its place is kept as NAME.new.EXT, which the error says.
// After a failed write, what was streamed stays at Path, and anything else is removed.
func (f *File) Commit() error {
	if f.ended {
		return f.fail(fs.ErrClosed)
	}
	if f.earlier != nil && f.err == nil {
		// Otherwise a power cut after the rename could lose both files.
		_ = f.fail(f.out.Sync())
	}
	f.end(func() {
		switch {
		case f.err != nil && !f.streamed:
			f.removeDraft()
		case f.err == nil && f.draft != f.target:
			f.replace()
		}
	})
	return f.err
}

func (f *File) replace() {
	err := errors.New("another process wrote it meanwhile")
	if !hasChanged(f.target, f.earlier) {
		err = os.Rename(f.draft, f.target)
	}
	if err == nil {
		f.draft = f.target
		return
	}
	if aside, err := createFirstFree(0o666, func(attempt int) string { return f.besideTarget("new", attempt+1) }); err == nil {
		if aside.Close(); os.Rename(f.draft, aside.Name()) == nil {
			f.draft = aside.Name()
		} else {
			_ = os.Remove(aside.Name())
		}
	}
	f.err = &fs.PathError{Op: "cannot write", Path: f.asked, Err: fmt.Errorf("%w; the new file is kept as %s", causeOf(err), f.draft)}
}

// Keep closes a streamed file where it is, leaving any earlier file alone, and says where that is.
func (f *File) Keep() (path string, err error) {
	f.end(func() {})
	return f.Path(), f.err
}

// Abandon discards what was written, unless the file has already ended.
func (f *File) Abandon() { f.end(f.removeDraft) }

// end closes the file and settles what becomes of it, with no interrupt in between. It acts only once.
func (f *File) end(settle func()) {
	if f.ended {
		return
	}
	defer interrupt.Hold()()
	if f.ended = true; f.out != os.Stdout && f.out != os.Stderr {
		_ = f.fail(f.out.Close())
	}
	settle()
	f.letGo()
}

func (f *File) letGo() {
	if f.release != nil {
		f.release()
	}
	if f.cancelCleanup != nil {
		f.cancelCleanup()
	}
}

func (f *File) removeDraft() {
	if f.draft != "" {
		_ = os.Remove(f.draft)
	}
}

// fail remembers the first error, under the name that the user gave, and returns it.
func (f *File) fail(err error) error {
	if err != nil && f.err == nil {
		f.err = &fs.PathError{Op: "cannot write", Path: f.asked, Err: causeOf(err)}
	}
	return f.err
}

// causeOf drops the operation and the paths that the os package adds.
func causeOf(err error) error { return cmp.Or(errors.Unwrap(err), err) }
