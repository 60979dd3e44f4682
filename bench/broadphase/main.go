// Command broadphase compares the engine's quadtree with other ways to find
// points by area, and prints Markdown tables.
package main

import (
	"flag"
	"fmt"
	"os"
)

func main() {
	rounds := flag.Int("rounds", 5, "runs of each structure, of which the median is shown")
	tune := flag.Bool("tune", false, "compare the quadtree's settings and find where it overtakes a scan")
	flag.Parse()
	if *rounds < 1 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	report := printComparison
	if *tune {
		report = printTuning
	}
	if err := report(os.Stdout, *rounds); err != nil {
		fmt.Fprintln(os.Stderr, "broadphase:", err)
		os.Exit(1)
	}
}
