// Command speed times stagerun beside its peers, and prints the tables of the manual's performance page.
// It runs from the bench folder. Its arguments are further folders of BulletML files.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"
	"time"
)

var (
	stagerun = flag.String("stagerun", "../bin/stagerun", "the command to time")
	rounds   = flag.Int("rounds", 3, "how often each side runs")
	only     = flag.String("only", "", "the sections to run, with commas between: "+strings.Join(sectionNames, ", "))
	onlyWork = flag.String("work", "", "the one work of stages/baseline.lua to time in the section peers")
	scratch  string
)

var sectionNames = []string{"peers", "lua", "bulletml", "budgets", "window", "page", "paths", "features", "library", "commands", "calls", "broadphase"}

func main() {
	log.SetFlags(0)
	flag.Parse()
	sections := map[string]func(){
		"peers": peers, "budgets": budgets, "window": window, "page": webPage, "paths": paths, "features": features, "library": library, "commands": commands, "calls": calls,
		"lua": func() { program("Ordinary Lua", "./lua", "-runs", strconv.Itoa(3**rounds)) },
		"bulletml": func() {
			program("Imported BulletML", append([]string{"./bulletml", "-rounds", strconv.Itoa(*rounds)}, flag.Args()...)...)
		},
		"broadphase": func() { program("The broad phase", "./broadphase", "-rounds", strconv.Itoa(*rounds)) },
	}
	names := sectionNames
	if *only != "" {
		names = strings.Split(*only, ",")
	}
	for _, name := range names {
		if sections[name] == nil {
			log.Fatalf("no section %q: there are %s", name, strings.Join(sectionNames, ", "))
		}
	}
	scratch = must(os.MkdirTemp("", "stagerun-speed"))
	defer os.RemoveAll(scratch)
	for _, name := range names {
		began := time.Now()
		sections[name]()
		log.Printf("(%s took %.0f s)", name, time.Since(began).Seconds())
	}
}

// program prints the tables of another command of this module.
func program(title string, args ...string) {
	heading(title)
	fmt.Print(execute(nil, "go", append([]string{"run"}, args...)...).stdout)
}

func heading(title string) { fmt.Printf("\n## %s\n\n", title) }

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func table(title string, columns ...string) {
	heading(title)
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
