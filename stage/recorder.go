package stage

import (
	"io"
	"sync"

	"stagerun/replay"
	"stagerun/sim"
)

// recorder writes a run's replay. Another goroutine may end it while the run is in a step.
type recorder struct {
	lock sync.Mutex
	// writer is nil once the replay has ended.
	writer *replay.Writer
	// last is the result at the last tick written.
	last Result
}

func newRecorder(w io.Writer, header replay.Header) (*recorder, error) {
	writer, err := replay.NewWriter(w, header)
	if err != nil {
		return nil, err
	}
	return &recorder{writer: writer}, nil
}

func (r *recorder) tick(w *sim.World, result Result) error {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.writer == nil {
		return nil
	}
	r.last = result
	return r.writer.Tick(w.Player.Keys, w.Digest.Chain, w.Digest.Parts[:])
}

// Close ends the replay, unless that has been done.
func (r *recorder) Close(end replay.End) error {
	r.lock.Lock()
	defer r.lock.Unlock()
	return r.closeLocked(end)
}

func (r *recorder) closeLocked(end replay.End) error {
	writer := r.writer
	if r.writer = nil; writer == nil {
		return nil
	}
	return writer.Close(end)
}

// RecordingStopper gives a function that ends the present recording at its last whole tick, and says which that is.
// Any goroutine may call it, even during a step. It is for the engine's own tools.
func (r *Run) RecordingStopper() func() (ticks int, err error) { return r.recorder.stop }

func (r *recorder) stop() (ticks int, err error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	end := replay.End{Outcome: replay.Stopped, Hits: r.last.Hits, Grazes: r.last.Grazes, Score: r.last.Score}
	if r.last.Outcome == replay.Cleared || r.last.Outcome == replay.GameOver {
		end.Outcome = r.last.Outcome
	}
	return r.last.Ticks, r.closeLocked(end)
}
