package studio

import (
	"errors"
	"os"

	"stagerun/internal/diag"
	"stagerun/internal/safefile"
)

// Ending is what a studio leaves behind.
type Ending struct {
	// Recordings is the files that were kept, oldest first.
	Recordings []string
	// Desyncs is, for each run watched, the first tick that differed from its recording, or 0.
	Desyncs []int
	// Broken is true if the stage was left with an error, which has been logged.
	Broken bool
	// Err is what is wrong with the replay, or with a recording.
	Err error
}

// Close stops all work, and leaves each recording whole. Interrupted says that the user did not ask for it in the window.
func (s *Studio) Close(interrupted bool) (e Ending) {
	if s.watcher != nil {
		s.watcher.close()
	}
	if s.game != nil {
		s.game.close()
		e.Broken = s.watched == nil && s.game.problem() != nil
	}
	if v := s.watched; v != nil {
		for _, t := range v.tracks {
			e.Desyncs, e.Err = append(e.Desyncs, t.desync), errors.Join(e.Err, t.fault())
		}
	}
	e.Recordings = s.savedReplays.paths
	var copyErr error
	if s.record != "" && len(e.Recordings) > 0 {
		var path string
		if path, copyErr = copyReplay(e.Recordings[len(e.Recordings)-1], s.record, interrupted || s.savedReplays.lastFailed); copyErr == nil {
			e.Recordings = append(e.Recordings, path)
		}
	}
	e.Err = errors.Join(e.Err, s.savedReplays.err, copyErr)
	return e
}

// copyReplay says where the copy is. That of a run that was broken off leaves an earlier file alone.
func copyReplay(from, to string, brokenOff bool) (path string, err error) {
	data, err := os.ReadFile(from)
	if err != nil {
		return "", diag.Errorf(from, 0, "%s", diag.Reason(err))
	}
	if !brokenOff {
		return to, diag.CannotWrite(to, safefile.WriteFile(to, data))
	}
	file, err := safefile.Stream(to)
	if err == nil {
		// Keep reports a failed write.
		_, _ = file.Write(data)
		path, err = file.Keep()
	}
	return path, diag.CannotWrite(to, err)
}
