package report

import (
	"fmt"
	"io"
	"strings"

	"stagerun/internal/diag"
	"stagerun/replay"
	"stagerun/stage"
)

// Result writes what a run came to.
func Result(w io.Writer, title string, r stage.Result) {
	fmt.Fprintf(w, "%s: %s\n", diag.Plain(title), Outcome(r.Outcome, r.Ticks))
	fmt.Fprintf(w, "  bullets  %d fired, %d at most at once\n", r.Spawned, r.PeakBullets)
	fmt.Fprintf(w, "  player   %s\n", tally(r.Hits, r.Grazes, r.Score))
	fmt.Fprintf(w, "  hash     %s\n", r.Hash)
}

// Outcome says how and when a run ended.
func Outcome(outcome string, ticks int) string {
	phrase := strings.ReplaceAll(diag.Plain(outcome), "_", " ")
	switch outcome {
	case replay.TickLimit:
		phrase = "still going"
	case replay.Failed:
		phrase = "ended by an error"
	}
	return phrase + " at " + diag.Moment(ticks)
}

func tally(hits, grazes int, score int64) string {
	return fmt.Sprintf("%s, %s, score %d", diag.Count(hits, "hit"), diag.Count(grazes, "graze"), score)
}

func indented(text string) string { return strings.ReplaceAll(text, "\n", "\n  ") }
