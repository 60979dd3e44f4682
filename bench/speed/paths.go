package main

import (
	"encoding/csv"
	"fmt"
	"os"
	"strconv"
	"strings"
)

// tickTimes gives the microseconds of each tick of a run, as its own --stats has them.
func tickTimes(format string, values ...any) (ticks []float64) {
	ours(format+" --invincible --stats @stats.csv", values...)
	rows := must(csv.NewReader(strings.NewReader(string(must(os.ReadFile(inScratch("stats.csv")))))).ReadAll())
	for _, cells := range rows[1:] {
		sum := 0.0
		for _, cell := range cells[len(cells)-3:] {
			sum += must(strconv.ParseFloat(cell, 64)) / 1000
		}
		ticks = append(ticks, sum)
	}
	return ticks
}

// tickRow prints the medians over the rounds of the mean, the 99th percentile and the worst tick, and gives the mean.
func tickRow(label string, smallerMean float64, format string, values ...any) float64 {
	var ticks []float64
	figures := medians(
		func() (mean float64) {
			ticks = tickTimes(format, values...)
			for _, tick := range ticks {
				mean += tick / float64(len(ticks))
			}
			return mean
		},
		func() float64 { return percentile(ticks, 99) },
		func() float64 { return percentile(ticks, 100) })
	growth := ""
	if smallerMean > 0 {
		growth = times(figures[0] / smallerMean)
	}
	row(label, figure(figures[0]), figure(figures[1]), figure(figures[2]), growth)
	return figures[0]
}

func paths() {
	table("Every path, in µs a tick", "Load", "Mean", "99th percentile", "Worst", "For ten times the load")
	tickRow("The showcase", 0, "run showcase --inputs ../patterns/showcase.inputs")
	write("dense.xml", fmt.Sprintf(bulletML, 1800))
	ours("import @dense.xml -o @dense")
	tickRow("An imported pattern", 0, "run @dense")
	write("bombs.inputs", strings.Repeat("50\n70 bomb\n", 10))
	for _, path := range []struct {
		label, work, flags string
		size               int
	}{
		{"bullets of mixed kinds", "kinds", "", 100_000},
		{"lasers", "lasers", "", 10_000},
		{"enemies under heavy fire", "enemies", "", 1000},
		{"bullets under bombs", "bombs", "--inputs @bombs.inputs", 100_000},
		{"sleeping tasks", "sleepers", "", 50_000},
		{"bullets and 100 area queries", "queries", "", 100_000},
	} {
		mean := 0.0
		for _, size := range []int{path.size / 10, path.size} {
			mean = tickRow(fmt.Sprint(size, " ", path.label), mean, "run stages/paths.toml --ticks 1200 --set work=%s --set size=%d %s", path.work, size, path.flags)
		}
	}
	mean := tickRow("100000 plain bullets", 0, baselineRun, "straight", rateFor("straight", 100_000), 1200)
	tickRow("1000000 plain bullets", mean, baselineRun, "straight", rateFor("straight", 1_000_000), 1200)
}
