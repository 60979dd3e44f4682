package analyze

import (
	"stagerun/app/recording"
	"stagerun/stage"
)

// Record saves the way as a replay of the stage that was analyzed.
func (w *Way) Record(s *stage.Stage, path string) error {
	run, err := s.Start(w.Options)
	if err != nil {
		return err
	}
	replay, err := recording.Start(run, path)
	if err != nil {
		return err
	}
	for _, keys := range w.Inputs {
		if err := run.Step(keys); err != nil {
			_, _ = replay.Salvage()
			return err
		}
	}
	return replay.Finish(false)
}
