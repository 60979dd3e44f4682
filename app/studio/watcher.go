package studio

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"stagerun/internal/diag"
)

const (
	// quiet is how long the files must stand still, as one save can be several writes and renames.
	quiet = 15 * time.Millisecond
	// While the stage does not load, what fixes it may be in a folder that is not watched, or not there yet.
	retryPeriod = 400 * time.Millisecond
)

// save is what the stage's files came to after a change.
type save struct {
	version *version
	err     error
}

func (s save) same(other save) bool {
	if s.err != nil || other.err != nil {
		return s.err != nil && other.err != nil && s.err.Error() == other.err.Error()
	}
	return s.version.sameFiles(other.version)
}

// watcher loads a stage again whenever its files change. It watches their folders, as many editors save by renaming.
type watcher struct {
	name, folder string
	events       *fsnotify.Watcher
	// extensions is those of the files that matter. A folder has none.
	extensions sync.Map
	// saves holds the latest that has not been taken.
	saves chan save
}

// watchStage gives no watcher for a bundled stage.
func watchStage(name string, first save) (w *watcher, err error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, nil
	}
	w = &watcher{name: name, folder: name, saves: make(chan save, 1)}
	w.extensions.Store("", true)
	if !info.IsDir() {
		w.folder = filepath.Dir(name)
	}
	if w.events, err = fsnotify.NewWatcher(); err == nil {
		if err = w.events.Add(w.folder); err != nil {
			w.close()
		}
	}
	if err != nil {
		return nil, diag.Errorf(w.folder, 0, "saved files will not reload: %s", diag.Reason(err))
	}
	changes := make(chan struct{}, 1)
	go w.drain(changes)
	go w.serve(first, changes)
	return w, nil
}

func (w *watcher) close() { _ = w.events.Close() }

// watchFolders watches the folder of each file, and that of what it links to.
func (w *watcher) watchFolders(v *version) {
	for _, path := range v.Paths() {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			// A folder that has gone makes the next load fail, which is then tried again.
			_, _ = w.events.Add(filepath.Dir(path)), w.events.Add(filepath.Dir(target))
			w.extensions.Store(extension(path), true)
			w.extensions.Store(extension(target), true)
		}
	}
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// drain takes every event at once, and signals those that matter. It must do nothing else:
// on Windows, adding a folder waits until the events before it have been taken.
func (w *watcher) drain(changes chan<- struct{}) {
	defer close(changes)
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if _, matters := w.extensions.Load(extension(event.Name)); !matters || event.Op == fsnotify.Chmod {
				continue
			}
		case _, open := <-w.events.Errors:
			if !open {
				return
			}
		}
		select {
		case changes <- struct{}{}:
		default:
		}
	}
}

func (w *watcher) serve(last save, changes <-chan struct{}) {
	if last.err == nil {
		w.watchFolders(last.version)
	}
	// A file may change between a load and the watching of its folder, so each is followed by another look.
	due := time.NewTimer(retryPeriod)
	for {
		select {
		case _, open := <-changes:
			if !open {
				return
			}
			due.Reset(quiet)
		case <-due.C:
			now := w.load()
			changed := !now.same(last)
			if changed {
				last = now
				w.offer(now)
			}
			if changed || now.err != nil {
				due.Reset(retryPeriod)
			}
		}
	}
}

func (w *watcher) load() (now save) {
	now.err = catchPanic(func() (err error) {
		if now.version, err = loadVersion(w.name); err == nil {
			w.watchFolders(now.version)
		}
		return err
	})
	return now
}

func (w *watcher) offer(now save) {
	select {
	case <-w.saves:
	default:
	}
	w.saves <- now
}
