// Command bulletml times imported patterns against libbulletml: those in the folders given, or else Debian's.
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime"

	"stagerun/app/bulletml/reference"
)

func main() {
	rounds := flag.Int("rounds", 5, "runs of each side for each file, of which the median counts")
	each := flag.Bool("each", false, "print a row for each file")
	flag.Parse()
	folders := flag.Args()
	if len(folders) == 0 {
		folders = reference.DebianFolders
	}
	if err := run(folders, max(*rounds, 1), *each); err != nil {
		fmt.Fprintln(os.Stderr, "bulletml:", err)
		os.Exit(1)
	}
}

func run(folders []string, rounds int, each bool) error {
	files, err := reference.Files(folders)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "bulletml")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	driver, err := reference.BuildDriver(scratch)
	if err != nil {
		return err
	}

	// The peer has one core, so the collector gets no second one.
	runtime.GOMAXPROCS(1)
	var total race
	for _, file := range files {
		r, err := measure(driver, file, rounds)
		if err != nil {
			return err
		}
		if total.add(r); each {
			fmt.Printf("%8d us %8d us %6.2fx  %s\n", r.theirs.time.Microseconds(), r.ours.time.Microseconds(), r.ratio(), file)
		}
	}
	fmt.Printf("%d files, %d ticks each\n\n| | bullets fired | bullet-ticks | ms | ns per bullet-tick |\n|---|---|---|---|---|\n", len(files), ticks)
	fmt.Printf("| libbulletml | %v |\n| stagerun | %v |\n\nstagerun is %.2fx as fast\n", total.theirs, total.ours, total.ratio())
	if !total.sameWork() {
		return fmt.Errorf("the two sides' work differs by more than %g%%", 100*workTolerance)
	}
	return nil
}
