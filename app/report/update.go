package report

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"stagerun/internal/diag"
	"stagerun/internal/safefile"
	"stagerun/stage"
)

// Update is what became of a replay that was to be recorded anew.
type Update struct {
	Replaced bool `json:"replaced"`
	// Objections are the reasons to leave it, which Force overrides.
	Objections []string `json:"objections,omitempty"`
	// Kept is where the old file is, if it was kept.
	Kept string `json:"kept,omitempty"`
}

// target is the stage on which to record a replay anew.
func (v *Verifier) target(replay *stage.Replay) (*stage.Stage, error) {
	if v.Against != nil {
		return v.Against, nil
	}
	return replay.Stage()
}

func (v *Verifier) revise(replay *stage.Replay, inputs []stage.Keys, w io.Writer) (*stage.Revision, error) {
	s, err := v.target(replay)
	if err != nil {
		return nil, err
	}
	return replay.ReviseWith(s, inputs, w)
}

func (v *Verifier) update(verdict Verdict, replay *stage.Replay) Verdict {
	verdict.Update = &Update{}
	var recorded bytes.Buffer
	revision, err := v.revise(replay, replay.Inputs(), &recorded)
	if err != nil {
		return verdict.with(Unusable, verdict.Message, "not updated: "+indented(err.Error()))
	}
	result, objections := revision.Result, strings.Join(revision.Objections, "; ")
	verdict.Update.Objections, verdict.NoLongerClears = revision.Objections, noLongerClears(replay, result)
	var notes []string
	switch {
	case objections == "":
	case v.Force:
		notes = append(notes, "forced, although "+objections)
	case revision.Repairable && v.Search != nil:
		return v.repair(verdict, replay)
	case revision.Repairable:
		return verdict.with(Desynced, verdict.Message, "not updated: "+objections,
			"--repair searches for inputs that win it back", "--force replaces it all the same, and keeps the old file")
	default:
		return verdict.with(Desynced, verdict.Message, "not updated: "+objections, "--update --force replaces it all the same, and keeps the old file")
	}
	keepsOld := objections != "" || revision.LosesHistory || verdict.Desync != nil
	return v.replace(verdict, Updated, recorded.Bytes(), result, keepsOld, notes...)
}

// replace puts a new recording in the place of a verdict's replay.
func (v *Verifier) replace(verdict Verdict, status Status, recorded []byte, result stage.Result, keepsOld bool, notes ...string) Verdict {
	lines := []string{verdict.Message}
	var err error
	if keepsOld {
		if verdict.Update.Kept, err = v.keepOld(verdict.Replay); err == nil {
			lines = append(lines, "the old file is kept as "+diag.Plain(verdict.Update.Kept))
		}
	}
	if err == nil {
		err = diag.CannotWrite(verdict.Replay, safefile.WriteFile(verdict.Replay, recorded))
	}
	if err != nil {
		return verdict.with(Unusable, append(lines, fmt.Sprintf("not %s: %v", status, err))...)
	}
	verdict.Update.Replaced, verdict.Ticks, verdict.Hash, verdict.Outcome = true, result.Ticks, result.Hash, result.Outcome
	last := fmt.Sprintf("%s: %s, hash %s", status, Outcome(result.Outcome, result.Ticks), result.Hash)
	return verdict.with(status, slices.Concat(lines, notes, []string{last})...)
}

func (v *Verifier) keepOld(path string) (string, error) {
	old, err := os.ReadFile(path)
	if err != nil {
		return "", diag.Errorf(path, 0, "%s", diag.Reason(err))
	}
	kept, err := v.Guard.WriteCopy(path+".old", old)
	return kept, diag.CannotWrite(path+".old", err)
}

// advise tries the update of a replay that a change of rules has broken, so as to name the command that will work.
func (v *Verifier) advise(verdict Verdict, replay *stage.Replay) Verdict {
	revision, err := v.revise(replay, replay.Inputs(), io.Discard)
	if err != nil {
		return verdict.with(verdict.Status, verdict.Message, "verify --update cannot record it anew: "+indented(err.Error()))
	}
	advice := "verify --update records its inputs anew"
	if len(revision.Objections) > 0 {
		advice = strings.Join(revision.Objections, "; ") + ", so only verify --update --force records its inputs anew"
	}
	verdict.NoLongerClears = noLongerClears(replay, revision.Result)
	return verdict.with(verdict.Status, verdict.Message, advice+", and keeps the old file")
}
