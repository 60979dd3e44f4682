package stage

import (
	"errors"
	"fmt"
	"io"

	"stagerun/internal/diag"
	"stagerun/replay"
)

// Update records the replay's inputs anew on a stage, which may be the replay's own. It does not judge the new run: see Revise.
func (r *Replay) Update(s *Stage, w io.Writer) (Result, error) {
	return r.update(s, r.file.Inputs, w, nil)
}

// StartOn makes the recorded run at tick 0 on other files, as Against and Update do.
func (r *Replay) StartOn(s *Stage) (*Run, error) { return r.startOn(s) }

func (r *Replay) update(s *Stage, inputs []Keys, w io.Writer, onMark func(*Run, Mark)) (Result, error) {
	run, err := r.startOn(s)
	if err == nil {
		run.options.Repaired = r.repairedBy(inputs)
		err = run.Record(w)
	}
	if err != nil {
		return Result{}, err
	}
	if onMark != nil {
		run.OnMark = func(mark Mark) { onMark(run, mark) }
	}
	err = run.playOut(inputs)
	stopped := r.file.End == nil || r.file.End.Outcome == replay.Stopped
	return run.Result(), errors.Join(err, run.EndRecording(stopped))
}

// repairedBy is what the header must say once some inputs have replaced the replay's. An earlier repair is not forgotten.
func (r *Replay) repairedBy(inputs []Keys) *Repair {
	same, earlier := 0, r.file.Repaired
	for same < min(len(inputs), len(r.file.Inputs)) && inputs[same] == r.file.Inputs[same] {
		same++
	}
	if same == len(inputs) || earlier != nil && earlier.Tick < same {
		return earlier
	}
	return &Repair{Tick: same}
}

// Revision is a new run of a replay's inputs, judged against what the recording came to.
type Revision struct {
	Result Result
	// Objections says why the new run should not replace the recording: it is worse, or it is of another stage.
	Objections []string
	// Repairable is true if there are objections, and better inputs could meet them all.
	Repairable bool
	// LosesHistory is true if the recording may hold something that the new one cannot give back:
	// inputs after the new run's end, a run that its own files no longer reproduce, or what may be another stage.
	LosesHistory bool
}

// Revise is Update for a whole replay, and also judges the new run.
func (r *Replay) Revise(s *Stage, w io.Writer) (*Revision, error) {
	return r.ReviseWith(s, r.file.Inputs, w)
}

// ReviseWith is Revise with other inputs. The new header says from which tick they differ.
func (r *Replay) ReviseWith(s *Stage, inputs []Keys, w io.Writer) (*Revision, error) {
	if r.damage != nil {
		return nil, r.damage
	}
	own, err := r.Stage()
	if err != nil {
		return nil, err
	}
	recorded, heldUntil := r.recordedCaptures()
	captures, bonus, leastMissed := 0, int64(0), int64(0)
	result, err := r.update(s, inputs, w, func(run *Run, mark Mark) {
		switch {
		case mark.Kind == PhaseStarted:
			bonus = run.world.Boss.Phase.Bonus
		case mark.Captured:
			captures++
		case mark.Kind == PhaseEnded && mark.Tick > heldUntil && bonus > 0 && (leastMissed == 0 || bonus < leastMissed):
			leastMissed = bonus
		}
	})
	if err != nil {
		return nil, err
	}
	end, ticks := r.file.End, len(r.file.Inputs)
	reproduced := heldUntil == ticks
	alike := s.likenessTo(own)
	revision := &Revision{Result: result, LosesHistory: !reproduced || result.Ticks < ticks || alike != surelySame}
	object := func(applies bool, format string, args ...any) {
		if applies {
			revision.Objections = append(revision.Objections, diag.Plain(fmt.Sprintf(format, args...)))
		}
	}
	object(alike == otherStage, "%s does not look like the stage that it was recorded on (%q)", s.folder+s.entry, own.Title())
	object(r.file.Rules > rulesVersion, "it was recorded with newer rules than those of this stagerun")
	lasting := len(revision.Objections)
	object(end.Outcome == replay.Cleared && result.Outcome != replay.Cleared, "the run no longer clears")
	object(end.Outcome != replay.Cleared && end.Outcome != replay.GameOver && result.Outcome == replay.GameOver, "the run now ends in a game over")
	object(result.Hits > end.Hits, "the hits rise from %d to %d", end.Hits, result.Hits)
	object(captures < recorded, "the captures fall from %d to %d", recorded, captures)
	// A replay does not store its captures. Where it cannot be reproduced, only its score shows their bonuses.
	object(captures >= recorded && !reproduced && leastMissed > 0 && end.Score-result.Score > leastMissed/2,
		"the score falls from %d to %d, so a capture seems to be lost", end.Score, result.Score)
	revision.Repairable = lasting == 0 && len(revision.Objections) > 0
	return revision, nil
}

// recordedCaptures counts the captures up to the last tick at which the replay's own files give its hashes.
func (r *Replay) recordedCaptures() (captures, heldUntil int) {
	run, err := r.Start()
	if err != nil {
		return 0, 0
	}
	seen := 0
	run.OnMark = func(mark Mark) {
		if mark.Captured {
			seen++
		}
	}
	for _, keys := range r.file.Inputs {
		if run.Step(keys) != nil || !r.Matches(run) {
			break
		}
		captures, heldUntil = seen, run.Tick()
	}
	return captures, heldUntil
}
