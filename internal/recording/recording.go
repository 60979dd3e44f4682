// Package recording streams a run to a replay file, so that no ending loses it or an earlier file.
package recording

import (
	"bytes"
	"os"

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

// Start records a run that is at tick 0.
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
	return r, nil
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

// Update records a replay's inputs anew on a stage, in place. If the new run ends before the inputs do,
// the rest would be lost, so the old file is kept as the backup that is returned.
func Update(path string, replay *stage.Replay, s *stage.Stage) (result stage.Result, backup string, err error) {
	var updated bytes.Buffer
	if result, err = replay.Update(s, &updated); err != nil {
		return result, "", err
	}
	if result.Ticks < len(replay.Inputs()) {
		old, err := os.ReadFile(path)
		if err != nil {
			return result, "", diag.Errorf(path, 0, "%s", diag.Reason(err))
		}
		if backup, err = keepCopy(path+".old", old); err != nil {
			return result, "", diag.CannotWrite(path+".old", err)
		}
	}
	return result, backup, diag.CannotWrite(path, safefile.WriteFile(path, updated.Bytes()))
}

func keepCopy(path string, data []byte) (string, error) {
	file, err := safefile.Stream(path)
	if err != nil {
		return "", err
	}
	defer file.Abandon()
	if _, err := file.Write(data); err != nil {
		return "", err
	}
	return file.Keep()
}
