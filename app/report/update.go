package report

import (
	"bytes"
	"fmt"
	"io"
	"os"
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

func (v *Verifier) revise(replay *stage.Replay, w io.Writer) (*stage.Revision, error) {
	if v.Against != nil {
		return replay.Revise(v.Against, w)
	}
	own, err := replay.Stage()
	if err != nil {
		return nil, err
	}
	return replay.Revise(own, w)
}

func (v *Verifier) update(verdict Verdict, replay *stage.Replay) Verdict {
	verdict.Update = &Update{}
	var recorded bytes.Buffer
	revision, err := v.revise(replay, &recorded)
	if err != nil {
		return verdict.with(Unusable, verdict.Message, "not updated: "+indented(err.Error()))
	}
	result, objections := revision.Result, strings.Join(revision.Objections, "; ")
	verdict.Update.Objections, verdict.NoLongerClears = revision.Objections, noLongerClears(replay, result)
	if objections != "" && !v.Force {
		return verdict.with(Desynced, verdict.Message, "not updated: "+objections, "--force replaces it all the same, and keeps the old file")
	}

	lines := []string{verdict.Message}
	if objections != "" || revision.LosesHistory || verdict.Desync != nil {
		if verdict.Update.Kept, err = v.keepOld(verdict.Replay); err != nil {
			return verdict.with(Unusable, verdict.Message, "not updated: "+err.Error())
		}
		lines = append(lines, "the old file is kept as "+diag.Plain(verdict.Update.Kept))
	}
	if err := diag.CannotWrite(verdict.Replay, safefile.WriteFile(verdict.Replay, recorded.Bytes())); err != nil {
		return verdict.with(Unusable, append(lines, "not updated: "+err.Error())...)
	}
	if objections != "" {
		lines = append(lines, "forced, although "+objections)
	}
	verdict.Update.Replaced, verdict.Ticks, verdict.Hash, verdict.Outcome = true, result.Ticks, result.Hash, result.Outcome
	return verdict.with(Updated, append(lines, fmt.Sprintf("updated: %s, hash %s", Outcome(result.Outcome, result.Ticks), result.Hash))...)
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
	revision, err := v.revise(replay, io.Discard)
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
