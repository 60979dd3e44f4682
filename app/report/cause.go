package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stagerun/internal/diag"
	"stagerun/replay"
	"stagerun/stage"
)

// The text shows this much. The JSON has all.
const mostEdits, mostLines, longestLine = 8, 6, 200

func place(e stage.Edit) string {
	text := diag.Plain(diag.Place(e.Path, e.Line))
	if e.Change == "moved" || e.Change == "layout" || strings.HasPrefix(e.Change, "file ") {
		text += " (" + e.Change + ")"
	}
	return text
}

func places(edits []stage.Edit) string {
	var words []string
	for _, e := range edits[:min(len(edits), mostEdits)] {
		words = append(words, place(e))
	}
	return strings.Join(words, ", ") + andMore(len(edits)-mostEdits)
}

func andMore(count int) string {
	if count <= 0 {
		return ""
	}
	return fmt.Sprintf(" and %d more", count)
}

// changeLines shows an edit as a diff would.
func changeLines(e stage.Edit) (lines []string) {
	for i, text := range []string{e.Before, e.After} {
		own := strings.Split(text, "\n")
		indent := own[0][:len(own[0])-len(strings.TrimLeft(own[0], " \t"))]
		for n := 0; text != "" && n < min(len(own), mostLines+1); n++ {
			line := []rune(strings.ReplaceAll(strings.TrimPrefix(own[n], indent), "\t", "  "))
			if n == mostLines {
				line = []rune("...")
			} else if len(line) > longestLine {
				line = append(line[:longestLine], []rune("...")...)
			}
			lines = append(lines, []string{"  - ", "  + "}[i]+diag.Plain(string(line)))
		}
	}
	return lines
}

func causeLines(x *stage.Explanation) (lines []string) {
	label := "cause: "
	if x.CutShort {
		lines = append(lines, "the search was cut short, as there is too much to try: not all of these may be to blame, and other edits may matter later")
	}
	for _, e := range x.Cause[:min(len(x.Cause), mostEdits)] {
		lines, label = append(append(lines, label+place(e)), changeLines(e)...), "together with: "
	}
	if more := len(x.Cause) - mostEdits; more > 0 {
		lines = append(lines, fmt.Sprintf("%s%d more", label, more))
	}
	return lines
}

func otherEditLines(x *stage.Explanation) (lines []string) {
	for _, e := range x.Later[:min(len(x.Later), mostEdits)] {
		lines = append(append(lines, "matters later: "+place(e)+", from "+diag.Moment(e.Tick)), changeLines(e)...)
	}
	if len(x.Later) > mostEdits {
		lines = append(lines, "matters later: "+places(x.Later[mostEdits:]))
	}
	if len(x.Harmless) > 0 {
		lines = append(lines, "changes nothing: "+places(x.Harmless))
	}
	return lines
}

// Group is the verdicts that have one cause.
type Group []Verdict

// ByCause groups those of some verdicts that have a cause, in the order of the first of each.
func ByCause(verdicts []Verdict) (groups []Group) {
	numbers := map[string]int{}
	for _, v := range verdicts {
		if len(v.Cause) == 0 {
			continue
		}
		key := fmt.Sprintf("%#v %t %t", v.Cause, v.CutShort, v.OK || v.Status == Desynced)
		if _, known := numbers[key]; !known {
			numbers[key], groups = len(groups), append(groups, nil)
		}
		groups[numbers[key]] = append(groups[numbers[key]], v)
	}
	return groups
}

// explanation takes an edit to change nothing only if it changes none of the runs.
func (g Group) explanation() *stage.Explanation {
	x := &stage.Explanation{Cause: g[0].Cause, CutShort: g[0].CutShort}
	for _, v := range g {
		for _, e := range v.Later {
			if at := slices.IndexFunc(x.Later, e.SamePlace); at < 0 {
				x.Later = append(x.Later, e)
			} else {
				x.Later[at].Tick = min(x.Later[at].Tick, e.Tick)
			}
		}
	}
	x.Harmless = slices.DeleteFunc(slices.Clone(g[0].Harmless), func(e stage.Edit) bool { return slices.ContainsFunc(x.Later, e.SamePlace) })
	return x
}

// headline counts the replays, and the clears among them that hold with their recorded inputs.
func (g Group) headline() string {
	cleared, still := 0, 0
	for _, v := range g {
		if c := v.Comparison; c.Before.Outcome == replay.Cleared {
			if cleared++; c.After.Outcome == replay.Cleared {
				still++
			}
		}
	}
	text := fmt.Sprintf("%d replays desync for one cause", len(g))
	if cleared > 0 {
		text += fmt.Sprintf("; still clear: %d of %d", still, cleared)
	}
	return text
}

// Message tells the cause once, with its effect on the first replay, and then what became of each.
func (g Group) Message() string {
	if len(g) == 1 {
		return g[0].Message
	}
	x := g.explanation()
	lines := slices.Concat([]string{g.headline()}, causeLines(x), []string{"in " + diag.Plain(g[0].Replay) + ", at " + diag.Moment(g[0].Tick) + ":"})
	for _, line := range effectLines(g[0].Comparison, "before", "now") {
		lines = append(lines, "  "+indented(line))
	}
	lines = append(lines, otherEditLines(x)...)
	// Replays that fare alike share a line. One with more to say, as after an update, follows as an entry of its own.
	var fates, others []string
	names := map[string][]string{}
	for _, v := range g {
		name, after := diag.Plain(v.Replay), v.Comparison.After
		if own := strings.Replace(v.Message, v.details, "", 1); strings.Contains(own, "\n") {
			others = append(others, own)
			continue
		}
		fate := cmp.Or(fatesByOutcome[after.Outcome], "now run out of inputs")
		if after.Error != "" {
			fate = "now stop at a script's error"
		}
		if names[fate] == nil {
			fates = append(fates, fate)
		}
		names[fate] = append(names[fate], name)
	}
	for _, fate := range fates {
		lines = append(lines, fate+": "+strings.Join(names[fate], ", "))
	}
	return strings.Join(append([]string{strings.Join(lines, "\n  ")}, others...), "\n")
}

var fatesByOutcome = map[string]string{replay.Cleared: "now clear", replay.GameOver: "now end in a game over"}
