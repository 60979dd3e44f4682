package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"stagerun/internal/diag"
	"stagerun/stage"
)

// Diff is how two replays differ.
type Diff struct {
	Same     bool          `json:"same"`
	Settings []stage.Value `json:"settings,omitempty"`
	Inputs   *InputsDiff   `json:"inputs,omitempty"`
	*stage.Comparison
	// Cause is the edits from A's files to B's that give the difference, if only the files differ.
	Cause []stage.Edit `json:"cause,omitempty"`
	// HashesTick is the first tick at which the stored hashes differ, where new runs of the two do not.
	HashesTick int `json:"hashes_tick,omitempty"`
}

// InputsDiff is the first step in which the keys differ, by the tick that it leads to.
type InputsDiff struct {
	Tick   int    `json:"tick"`
	Before string `json:"before"`
	After  string `json:"after"`
	// Count is how many steps differ.
	Count int `json:"count"`
}

// Compare finds how two replays differ.
func Compare(before, after *stage.Replay) (*Diff, error) {
	comparison, err := stage.Compare(before, after)
	if err != nil {
		return nil, err
	}
	d := &Diff{Comparison: comparison, Inputs: compareInputs(before.Inputs(), after.Inputs())}
	first, second := settingsOf(before.Info()), settingsOf(after.Info())
	for _, name := range slices.Sorted(maps.Keys(first)) {
		if first[name] != second[name] {
			d.Settings = append(d.Settings, stage.Value{Name: name, Before: cmp.Or(first[name], "none"), After: cmp.Or(second[name], "none")})
		}
	}
	if a, b := before.Hashes(), after.Hashes(); d.Difference == nil {
		for i := min(len(a), len(b)) - 1; i >= 0; i-- {
			if a[i] != b[i] {
				d.HashesTick = i + 1
			}
		}
	}
	if s, err := after.Stage(); err == nil && d.Difference != nil && len(d.Files) > 0 && len(d.Settings) == 0 && (d.Inputs == nil || d.Inputs.Tick > d.Difference.Tick) {
		if c, err := stage.NewExplainer(s).Against(before); err == nil && c.Difference != nil && c.Difference.Tick == d.Difference.Tick {
			d.Explanation, d.Cause = c.Explanation, c.Explanation.Cause
		}
	}
	d.Same = len(d.Settings) == 0 && d.Inputs == nil && len(d.Files) == 0 && d.Difference == nil && d.HashesTick == 0
	return d, nil
}

func compareInputs(before, after []stage.Keys) (d *InputsDiff) {
	held := func(inputs []stage.Keys, i int) string {
		if i >= len(inputs) {
			return "the end"
		}
		return cmp.Or(inputs[i].String(), "no key")
	}
	for i := range max(len(before), len(after)) {
		if i < min(len(before), len(after)) && before[i] == after[i] {
			continue
		}
		if d == nil {
			d = &InputsDiff{Tick: i + 1, Before: held(before, i), After: held(after, i)}
		}
		d.Count++
	}
	return d
}

// Write shows the diff to people, calling the replays A and B.
func (d *Diff) Write(w io.Writer) {
	if d.Same {
		fmt.Fprintf(w, "the same settings, sources, inputs and states: %s, hash %s\n", Outcome(d.Before.Outcome, d.Before.Ticks), d.Before.Hash)
		return
	}
	for _, s := range d.Settings {
		fmt.Fprintln(w, diag.Plain(fmt.Sprintf("setting %s: %s in A, %s in B", s.Name, s.Before, s.After)))
	}
	if in := d.Inputs; in != nil {
		fmt.Fprintf(w, "inputs differ in %s, first in that to %s: %s in A, %s in B\n", diag.Count(in.Count, "step"), diag.Moment(in.Tick), in.Before, in.After)
	}
	switch {
	case d.Difference != nil:
		fmt.Fprintln(w, "states differ from "+diag.Moment(d.Difference.Tick))
	case d.HashesTick > 0:
		fmt.Fprintf(w, "the stored hashes differ from %s, but new runs agree: verify tells which replay is out of step\n", diag.Moment(d.HashesTick))
	default:
		fmt.Fprintln(w, "the states are the same at every tick")
	}
	for _, line := range comparisonLines(d.Comparison, "in A", "in B") {
		fmt.Fprintln(w, line)
	}
}
