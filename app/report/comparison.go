package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stagerun/internal/diag"
	"stagerun/stage"
)

// comparisonLines explains a comparison whose two runs go by these labels.
func comparisonLines(c *stage.Comparison, before, after string) (lines []string) {
	lines = causeLines(&c.Explanation)
	for i := 0; len(c.Explanation.Cause) == 0 && i < len(c.Files); i++ {
		lines = append(lines, fmt.Sprintf("%s: %s", c.Files[i].Change, diag.Plain(diag.Place(c.Files[i].File, c.Files[i].Line))))
	}
	return slices.Concat(lines, effectLines(c, before, after), otherEditLines(&c.Explanation))
}

func effectLines(c *stage.Comparison, before, after string) (lines []string) {
	d := c.Difference
	if d == nil {
		return lines
	}
	lines = append(lines, "first difference: "+d.Entity+madeBy(d.Source))
	if callers := callers(d.Calls); callers != "" {
		lines = append(lines, "  "+callers)
	}
	for _, value := range d.Values {
		lines = append(lines, diag.Plain(fmt.Sprintf("  %s: %s %s, %s %s", value.Name, value.Before, before, value.After, after)))
	}
	if d.Reordered {
		lines = append(lines, "the bullets are the same, and were only fired in another order")
	}
	if d.Shift != nil {
		lines = append(lines, diag.Plain(d.Shift.String()))
	}
	return append(lines, before+": "+ending(c.Before), after+": "+ending(c.After))
}

func madeBy(source stage.Source) string {
	if source == (stage.Source{}) {
		return ""
	}
	return ", " + source.Describe()
}

// callers gives a call stack but for its first line, which is the source's.
func callers(calls stage.Calls) string {
	var words []string
	for _, call := range slices.Compact(slices.Clone(calls[min(len(calls), 1):])) {
		words = append(words, call.String())
	}
	return strings.Join(words, ", ")
}

func madeThrough(source stage.Source, calls stage.Calls) string {
	return strings.TrimSuffix(madeBy(source)+", "+callers(calls), ", ")
}

func ending(e stage.Ending) string {
	if e.Error != "" {
		return "a script's error after " + diag.Moment(e.Ticks) + "\n    " + indented(indented(e.Error))
	}
	text := Outcome(e.Outcome, e.Ticks) + "; " + tally(e.Hits, e.Grazes, e.Score)
	if e.Hit != nil {
		text += "; hit at " + diag.Moment(e.Hit.Tick) + madeThrough(e.Hit.Source, *cmp.Or(e.HitCalls, new(stage.Calls)))
	}
	return text
}
