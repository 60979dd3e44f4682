package report

import (
	"fmt"

	"stagerun/internal/diag"
	"stagerun/stage"
)

// comparisonLines explains a comparison whose two runs go by these labels.
func comparisonLines(c *stage.Comparison, before, after string) (lines []string) {
	for _, file := range c.Files {
		lines = append(lines, fmt.Sprintf("%s: %s", file.Change, diag.Plain(diag.Place(file.File, file.Line))))
	}
	d := c.Difference
	if d == nil {
		return lines
	}
	lines = append(lines, "first difference: "+d.Entity+madeBy(d.Source))
	for _, value := range d.Values {
		lines = append(lines, diag.Plain(fmt.Sprintf("  %s: %s %s, %s %s", value.Name, value.Before, before, value.After, after)))
	}
	return append(lines, before+": "+ending(c.Before), after+": "+ending(c.After))
}

func madeBy(source stage.Source) string {
	if source == (stage.Source{}) {
		return ""
	}
	return ", " + source.Describe()
}

func ending(e stage.Ending) string {
	if e.Error != "" {
		return "a script's error after " + diag.Moment(e.Ticks) + "\n    " + indented(indented(e.Error))
	}
	text := Outcome(e.Outcome, e.Ticks) + "; " + tally(e.Hits, e.Grazes, e.Score)
	if e.Hit != nil {
		text += "; hit at " + diag.Moment(e.Hit.Tick) + madeBy(e.Hit.Source)
	}
	return text
}
