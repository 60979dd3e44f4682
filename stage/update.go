package stage

import (
	"errors"
	"io"

	"stagerun/replay"
)

// Update records the replay's inputs anew on a stage, which may be the replay's own.
func (r *Replay) Update(s *Stage, w io.Writer) (Result, error) {
	run, err := r.startOn(s)
	if err == nil {
		err = run.Record(w)
	}
	if err != nil {
		return Result{}, err
	}
	err = run.playOut(r.file.Inputs)
	stopped := r.file.End == nil || r.file.End.Outcome == replay.Stopped
	return run.Result(), errors.Join(err, run.EndRecording(stopped))
}
