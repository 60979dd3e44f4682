package stage

import (
	"io"
	"sync"

	"stagerun/replay"
	"stagerun/sim"
)

// Recorder writes the replay that Run.Record started.
type Recorder struct {
	lock sync.Mutex
	// writer is nil once the replay has ended.
	writer *replay.Writer
	// last is the result at the last tick written.
	last Result
}

func newRecorder(w io.Writer, header replay.Header) (*Recorder, error) {
	writer, err := replay.NewWriter(w, header)
	if err != nil {
		return nil, err
	}
	return &Recorder{writer: writer}, nil
}

func (r *Recorder) tick(w *sim.World, result Result) error {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.writer == nil {
		return nil
	}
	r.last = result
	return r.writer.Tick(w.Player.Keys, w.Digest.Chain, w.Digest.Parts[:])
}

// close ends the replay, unless that has been done.
func (r *Recorder) close(end replay.End) error {
	r.lock.Lock()
	defer r.lock.Unlock()
	return r.closeLocked(end)
}

func (r *Recorder) closeLocked(end replay.End) error {
	writer := r.writer
	if r.writer = nil; writer == nil {
		return nil
	}
	return writer.Close(end)
}

// Recorder is the recording under way, or nil.
func (r *Run) Recorder() *Recorder { return r.recorder }

// Stop ends the replay at its last whole tick, and says which that is. The run goes on unrecorded.
// Unlike EndRecording, any goroutine may call it, even during a step, so it suits a handler of Ctrl-C.
func (r *Recorder) Stop() (ticks int, err error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	end := replay.End{Outcome: replay.Stopped, Hits: r.last.Hits, Grazes: r.last.Grazes, Score: r.last.Score}
	if r.last.Outcome == replay.Cleared || r.last.Outcome == replay.GameOver {
		end.Outcome = r.last.Outcome
	}
	return r.last.Ticks, r.closeLocked(end)
}
