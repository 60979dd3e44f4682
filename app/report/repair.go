package report

import (
	"bytes"
	"fmt"
	"strings"

	"stagerun/internal/diag"
	"stagerun/stage"
)

// Search looks for inputs with which a replay does as well on a stage as it did. It tells progress of the ticks played.
type Search func(replay *stage.Replay, s *stage.Stage, progress func(tick int)) ([]stage.Keys, *Repair, error)

// Repair is what the search for better inputs came to.
type Repair struct {
	// From is the first tick at which other keys are held.
	From int `json:"from"`
	// KeptTicks counts the recorded steps whose keys are still held, if perhaps earlier or later.
	KeptTicks     int `json:"kept_ticks"`
	RecordedTicks int `json:"recorded_ticks"`
	// Obstacle is set if no way was found.
	Obstacle *Obstacle `json:"obstacle,omitempty"`
}

// Obstacle is what ended the furthest attempt at a repair.
type Obstacle struct {
	Tick int `json:"tick"`
	// Source is what made the bullet, laser or enemy, if it was a hit.
	Source stage.Source `json:"source,omitzero"`
	Reason string       `json:"reason"`
}

// repair replaces a replay only with a real run of the inputs found, which Update would not object to.
func (v *Verifier) repair(verdict Verdict, replay *stage.Replay) Verdict {
	refuse := func(status Status, reason string) Verdict {
		return verdict.with(status, verdict.Message, strings.Join(verdict.Update.Objections, "; "), "not repaired: "+indented(reason))
	}
	s, err := v.target(replay)
	if err != nil {
		return refuse(Unusable, err.Error())
	}
	inputs, repair, err := v.Search(replay, s, func(tick int) {
		if ticks := len(replay.Inputs()); v.Progress != nil {
			v.Progress(min(tick, ticks-1), ticks)
		}
	})
	if err != nil {
		return refuse(Unusable, err.Error())
	}
	if verdict.Repair = repair; repair.Obstacle != nil {
		return refuse(Desynced, "no way found: "+repair.Obstacle.Reason)
	}
	var recorded bytes.Buffer
	revision, err := replay.ReviseWith(s, inputs, &recorded)
	if err != nil {
		return refuse(Unusable, err.Error())
	}
	if len(revision.Objections) > 0 {
		reason := "in the best run found, which ends at " + diag.Moment(len(inputs)) + ", " + strings.Join(revision.Objections, "; ")
		repair.Obstacle = &Obstacle{Tick: len(inputs), Reason: reason}
		return refuse(Desynced, reason)
	}
	verdict = v.replace(verdict, Repaired, recorded.Bytes(), revision.Result, true,
		fmt.Sprintf("the search took over at %s, and kept the keys of %d of %s (%d%%)", diag.Moment(repair.From),
			repair.KeptTicks, diag.Count(repair.RecordedTicks, "tick"), 100*repair.KeptTicks/max(repair.RecordedTicks, 1)))
	if verdict.OK {
		verdict.NoLongerClears, verdict.Update.Objections = false, nil
	}
	return verdict
}
