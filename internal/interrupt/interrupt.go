// Package interrupt lets a process end at once, whatever it is computing, and still leave its files whole.
package interrupt

import (
	"sync"
	"time"
)

// cleanupTime is how long Stop waits for a cleanup, which may be writing to a pipe that nobody reads.
const cleanupTime = 700 * time.Millisecond

// Cleanup finishes or removes something unfinished, and gives a note for the user or "". It must not call Hold.
type Cleanup func() (note string)

var (
	holds    sync.RWMutex
	listing  sync.Mutex
	cleanups = map[*Cleanup]bool{}
)

// Hold keeps Stop waiting until release is called. It is for short changes to the disk, and does not nest.
// After Stop it never returns.
func Hold() (release func()) {
	holds.RLock()
	return holds.RUnlock
}

// Defer has Stop run a cleanup, unless cancel has been called by then.
func Defer(cleanup Cleanup) (cancel func()) {
	listing.Lock()
	defer listing.Unlock()
	cleanups[&cleanup] = true
	return func() {
		listing.Lock()
		defer listing.Unlock()
		delete(cleanups, &cleanup)
	}
}

// Stop runs the cleanups while other goroutines are still at work, and gives their notes. The process must then exit.
func Stop() (notes []string) {
	holds.Lock()
	listing.Lock()
	done := make(chan string, len(cleanups))
	for cleanup := range cleanups {
		go func() { done <- (*cleanup)() }()
	}
	timeout := time.After(cleanupTime)
	for range len(cleanups) {
		select {
		case note := <-done:
			if note != "" {
				notes = append(notes, note)
			}
		case <-timeout:
			return notes
		}
	}
	return notes
}
