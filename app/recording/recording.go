// Package recording streams a run to a replay file, so that no ending loses it or an earlier file.
package recording

import (
	"fmt"

	"stagerun/internal/diag"
	"stagerun/internal/safefile"
	"stagerun/stage"
)

// Recording is a replay file being written.
type Recording struct {
	run  *stage.Run
	file *safefile.File
	path string
}

// Start records a run from tick 0. It must be there, or have kept its hashes.
func Start(run *stage.Run, path string) (*Recording, error) {
	file, err := safefile.Stream(path)
	if err != nil {
		return nil, diag.CannotWrite(path, err)
	}
	r := &Recording{run: run, file: file, path: path}
	if err := run.Record(r); err != nil {
		file.Abandon()
		return nil, err
	}
	recorder, draft := run.Recorder(), file.Path()
	file.OnInterrupt(func() string {
		ticks, err := recorder.Stop()
		if err != nil {
			return err.Error()
		}
		return Whereabouts(ticks, draft)
	})
	return r, nil
}

// Whereabouts tells the user where the replay of an unfinished run is.
func Whereabouts(ticks int, path string) string {
	return fmt.Sprintf("the run up to tick %d is in %s", ticks, diag.Plain(path))
}

// Write names the file in an error.
func (r *Recording) Write(data []byte) (int, error) {
	n, err := r.file.Write(data)
	return n, diag.CannotWrite(r.path, err)
}

// Finish ends the replay and puts it in its place. Stopped says that the user broke the run off.
func (r *Recording) Finish(stopped bool) error {
	if err := r.run.EndRecording(stopped); err != nil {
		_, _ = r.file.Keep()
		return err
	}
	return diag.CannotWrite(r.path, r.file.Commit())
}

// Salvage ends the replay of a run that was interrupted or failed. It leaves an earlier file alone, and says where it is.
func (r *Recording) Salvage() (path string, err error) {
	ended := r.run.EndRecording(true)
	if path, err = r.file.Keep(); ended != nil {
		return path, ended
	}
	return path, diag.CannotWrite(r.path, err)
}
