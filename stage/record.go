package stage

import (
	"errors"
	"io"
	"runtime"
	"strings"

	"stagerun/replay"
	"stagerun/sim/base"
)

// Version is this release of stagerun.
const Version = "2.0.0"

// rulesVersion is the version of the simulation's rules. Only the repair of a wrong result may raise it.
const rulesVersion = 2

const platform = runtime.GOOS + "/" + runtime.GOARCH

// Record starts a replay of a run that is at tick 0, or that was told to KeepHashes there.
// Each step streams to w, which is written once a second.
func (r *Run) Record(w io.Writer) (err error) {
	if r.world.Tick > 0 && !r.hashes.kept || r.recorder != nil {
		return errors.New("a recording starts at tick 0, once")
	}
	header := replay.Header{
		Rules: rulesVersion, Engine: Version, Platform: platform, Title: r.stage.Title(), Entry: r.stage.entry, Parts: base.PartNames,
		Repaired: r.options.Repaired,
		Settings: replay.Settings{
			Seed: r.seed, Difficulty: r.difficulty.String(), From: r.options.From, Set: r.options.Set,
			Invincible: r.options.Invincible, Idle: r.recordedIdle(), Stage: r.timeline.Settings(),
			Practice: r.practice, Power: r.power, Lives: r.lives, Bombs: r.bombs, Health: r.options.Health,
		},
	}
	for name, data := range r.stage.files {
		header.Files = append(header.Files, replay.File{Path: name, Data: data})
	}
	if r.recorder, err = newRecorder(w, header); err != nil {
		return err
	}
	return r.recorder.catchUp(&r.hashes, r.Result())
}

// EndRecording finishes the replay, also after a script's error, which it keeps. It does not close the writer.
// If the run is not Done, stopped says that the user broke it off, as against a planned number of ticks.
func (r *Run) EndRecording(stopped bool) error {
	if r.recorder == nil {
		return nil
	}
	result := r.Result()
	end := replay.End{Outcome: result.Outcome, Hits: result.Hits, Grazes: result.Grazes, Score: result.Score}
	switch {
	case r.err != nil:
		end.Outcome, end.Error = replay.Failed, r.stage.withoutFolder(r.err.Error())
	case stopped && !r.Done():
		end.Outcome = replay.Stopped
	}
	recorder := r.recorder
	r.recorder = nil
	return recorder.close(end)
}

// withoutFolder keeps the author's folders out of a replay.
func (s *Stage) withoutFolder(message string) string {
	if s.folder == "" {
		return message
	}
	return strings.ReplaceAll(strings.TrimPrefix(message, s.folder), s.folder+s.entry, s.entry)
}
