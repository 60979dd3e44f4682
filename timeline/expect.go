package timeline

import "stagerun/internal/diag"

var outcomes = []string{"cleared", "game_over", "tick_limit"}

// tallySpan ends where a float64 still holds every whole number.
var tallySpan = span{high: 1e15, whole: true}

// Expect is what a stage file says that a run must come to. The zero Expect accepts every run.
type Expect struct {
	path                                string
	outcome                             string
	outcomeLine                         int
	hits, maxHits, minScore, maxBullets bound
}

// bound is an expected number. Its line is 0 if there is none.
type bound struct {
	value int64
	line  int
}

func readExpect(table node) Expect {
	table.section(expectSection)
	read := func(key string) bound {
		if value := table.get(key).number(tallySpan, -1); value >= 0 {
			return bound{int64(value), table.get(key).line()}
		}
		return bound{}
	}
	expect := Expect{
		path: table.findings.path,
		hits: read("hits"), maxHits: read("max_hits"), minScore: read("min_score"), maxBullets: read("max_bullets"),
	}
	if expect.maxHits.line > 0 && expect.hits.value > expect.maxHits.value {
		table.get("hits").report("no run can have hits = %d and max_hits = %d", expect.hits.value, expect.maxHits.value)
	}
	outcome := table.get("outcome")
	if text, ok := outcome.text(); ok {
		if index, err := choose("outcome", text, outcomes); err != nil {
			outcome.report("%v", err)
		} else {
			expect.outcome, expect.outcomeLine = outcomes[index], outcome.line()
		}
	}
	return expect
}

// Check gives each expectation that a run failed, in line order.
func (e Expect) Check(outcome string, hits int, score int64, peakBullets int) diag.List {
	failed := findings{path: e.path}
	if e.outcome != "" && outcome != e.outcome {
		failed.add(e.outcomeLine, "expected outcome = %q, but the outcome was %q", e.outcome, outcome)
	}
	check := func(expected bound, holds bool, format string, actual int64) {
		if expected.line > 0 && !holds {
			failed.add(expected.line, format, expected.value, actual)
		}
	}
	check(e.hits, int64(hits) == e.hits.value, "expected hits = %d, but the run had %d", int64(hits))
	check(e.maxHits, int64(hits) <= e.maxHits.value, "expected max_hits = %d, but the run had %d", int64(hits))
	check(e.minScore, score >= e.minScore.value, "expected min_score = %d, but the score was %d", score)
	check(e.maxBullets, int64(peakBullets) <= e.maxBullets.value, "expected max_bullets = %d, but %d were alive at once", int64(peakBullets))
	return failed.inLineOrder()
}
