// Command speed times stagerun beside its peers, and prints the tables of the manual's performance page.
// It runs from the bench folder.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
)

var (
	stagerun = flag.String("stagerun", "../bin/stagerun", "the command to time")
	rounds   = flag.Int("rounds", 5, "how often each side runs")
	only     = flag.String("only", "", "the sections to run, with commas between: peers, budgets, window, paths, commands, calls")
	scratch  string
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	scratch = must(os.MkdirTemp("", "stagerun-speed"))
	defer os.RemoveAll(scratch)
	for _, section := range []struct {
		name string
		run  func()
	}{{"peers", peers}, {"budgets", budgets}, {"window", window}, {"paths", paths}, {"commands", commands}, {"calls", calls}} {
		if *only == "" || slices.Contains(strings.Split(*only, ","), section.name) {
			section.run()
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func table(title string, columns ...string) {
	fmt.Printf("\n### %s\n\n", title)
	row(columns...)
	fmt.Println("|---" + strings.Repeat("|--:", len(columns)-1) + "|")
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

// figure gives three digits, or all those of a whole number that has more.
func figure(value float64) string {
	if value >= 100 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%#.3g", value)
}

func times(ratio float64) string { return figure(ratio) + "x" }

func verdict(target string, met bool) string {
	if met {
		return target
	}
	return target + " **missed**"
}

func budget(what string, value float64, unit string, most float64) {
	row(what, figure(value)+unit, verdict(fmt.Sprintf("at most %g%s", most, unit), value <= most))
}
