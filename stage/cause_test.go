package stage_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"stagerun/stage"
)

func draftOf(source string) *draft {
	d := &draft{entry: "a.lua", files: map[string][]draftLine{}}
	for line := range strings.SplitSeq(source, "\n") {
		d.files[d.entry] = append(d.files[d.entry], draftLine{text: line})
	}
	return d
}

// sumOf adds a number in each of many lines, and fires at that angle.
func sumOf(lines int, number func(line int) int) *draft {
	source := "return function() local sum = 0"
	for line := 2; line < lines+2; line++ {
		source += fmt.Sprintf("\nsum = sum + %d + 0 * %d", number(line), line)
	}
	return draftOf(source + "\nbullet {}:fire(0, 0, 1, sum / 7) end")
}

func explain(t *testing.T, e *stage.Explainer, r *stage.Replay) stage.Explanation {
	t.Helper()
	c, err := e.Against(r)
	if err != nil {
		t.Fatal(err)
	}
	return c.Explanation
}

func TestASecondReplayNeedsNoSearch(t *testing.T) {
	old := sumOf(30, func(int) int { return 1 })
	now := sumOf(30, func(line int) int { return map[bool]int{true: 2, false: 1}[line == 20] })
	for i := range now.files["a.lua"] {
		now.files["a.lua"][i].text = strings.Replace(now.files["a.lua"][i].text, "0 *", "0.0 *", 1)
	}
	s, _ := now.load()
	e := stage.NewExplainer(s)
	first, second := explain(t, e, old.record(t, 60)), explain(t, e, old.record(t, 90))
	if want := []string{"a.lua:20"}; !slices.Equal(placesOf(first.Cause), want) || !slices.Equal(placesOf(second.Cause), want) {
		t.Errorf("the causes are %v and %v", first.Cause, second.Cause)
	}
	if first.Trials < 5 || second.Trials != 1 {
		t.Errorf("%d trials, and then %d", first.Trials, second.Trials)
	}
}

func TestAHugeSearchIsCutShort(t *testing.T) {
	s, _ := sumOf(200, func(int) int { return 2 }).load()
	e := stage.NewExplainer(s)
	e.LimitWork(50_000_000)
	x := explain(t, e, sumOf(200, func(int) int { return 1 }).record(t, 5))
	if !x.CutShort || len(x.Cause) != 200 || len(x.Harmless) > 0 {
		t.Errorf("cut short: %t, with %d causes and %d harmless edits", x.CutShort, len(x.Cause), len(x.Harmless))
	}
}

func TestCallsAreKeptOnlyOnRequest(t *testing.T) {
	s, _ := draftOf("local function again()\nbullet {}:fire(0, 0, 1, 90) wait(1)\ntask(again)\nend return again").load()
	plain, _ := s.Start(stage.Options{})
	keeping := plain.Clone()
	keeping.KeepCalls()
	keeping, _ = keeping.CloneOnto(s, stage.Options{})
	var depths []int
	for range 40 {
		keeping = keeping.Clone()
		_, _ = plain.Step(0), keeping.Step(0)
		bullets := keeping.Scene(nil).Bullets
		depths = append(depths, len(keeping.Calls(bullets[len(bullets)-1].Origin)))
	}
	if depths[0] != 1 || depths[2] != 3 || depths[39] != 25 || plain.Calls(1) != nil || plain.Result() != keeping.Result() {
		t.Errorf("depths %v, plain %v", depths, plain.Calls(1))
	}
}
