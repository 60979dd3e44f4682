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

func tickTable(title string) {
	table(title+", in µs a tick", "Load", "Mean", "99th percentile", "Worst", "For ten times the load")
}

func paths() {
	tickTable("Every path")
	tickRow("The showcase", 0, "run showcase --inputs ../patterns/showcase.inputs")
	write("dense.xml", fmt.Sprintf(bulletML, 1800))
	ours("import @dense.xml -o @dense")
	tickRow("An imported pattern", 0, "run @dense")
	write("bombs.inputs", strings.Repeat("50\n70 bomb\n", 10))
	timeLoads([]load{
		{"lasers", "lasers", "", 10_000},
		{"enemies under heavy fire", "enemies", "", 1000},
		{"bullets under bombs", "bombs", "--inputs @bombs.inputs", 100_000},
		{"sleeping tasks", "sleepers", "", 50_000},
		{"bullets and 100 area queries", "queries", "", 100_000},
	})
	for _, work := range []struct {
		label, name string
		size        int
	}{{"bullets of mixed kinds", "mixed", 100_000}, {"plain bullets", "straight", 1_000_000}} {
		mean := 0.0
		for _, size := range []int{work.size / 10, work.size} {
			mean = tickRow(fmt.Sprint(size, " ", work.label), mean, baselineRun, work.name, rateFor(work.name, size), loadTicks)
		}
	}
}

const loadTicks = 1200

// load is a work of stages/paths.lua, at the larger of its two sizes.
type load struct {
	label, work, flags string
	size               int
}

func timeLoads(loads []load) {
	for _, l := range loads {
		mean := 0.0
		for _, size := range []int{l.size / 10, l.size} {
			mean = tickRow(fmt.Sprint(size, " ", l.label), mean, "run stages/paths.toml --ticks %d --set work=%s --set size=%d %s", loadTicks, l.work, size, l.flags)
		}
	}
}

var featureLoads = []load{
	{"bullets easing four fields", "eases", "", 10_000},
	{"bullets with formulas for two fields", "fields", "", 10_000},
	{"long bullets", "long", "", 10_000},
	{"bullets bouncing off four walls", "bounces", "", 10_000},
	{"lasers along a path", "paths", "", 1000},
	{"lasers between two ends", "between", "", 10_000},
}

func features() {
	tickTable("Changes, shapes and lasers")
	timeLoads(featureLoads)
}
