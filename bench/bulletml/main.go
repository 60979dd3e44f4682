// Command bulletml times imported patterns against libbulletml: those in each folder given, and Debian's.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"stagerun/app/bulletml/reference"
)

func main() {
	rounds := flag.Int("rounds", 5, "runs of each side for each file, of which the median counts")
	each := flag.Bool("each", false, "print a row for each file")
	flag.Parse()
	if err := run(flag.Args(), max(*rounds, 1), *each); err != nil {
		fmt.Fprintln(os.Stderr, "bulletml:", err)
		os.Exit(1)
	}
}

// group is the files of one row.
type group struct {
	name    string
	folders []string
	target  float64
}

func run(folders []string, rounds int, each bool) error {
	scratch, err := os.MkdirTemp("", "bulletml")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	driver, err := reference.BuildDriver(scratch)
	if err != nil {
		return err
	}
	var groups []group
	for _, folder := range folders {
		groups = append(groups, group{filepath.Base(folder), []string{folder}, 3})
	}

	// The peer has one core, so the collector gets no second one.
	runtime.GOMAXPROCS(1)
	fmt.Println("| Files | stagerun | libbulletml | Ratio | Target |\n|---|--:|--:|--:|--:|")
	for _, g := range append(groups, group{"Debian, which leave the field empty in most ticks", reference.DebianFolders, 1}) {
		if err := g.printRow(driver, rounds, each); err != nil {
			return err
		}
	}
	return nil
}

func (g *group) printRow(driver reference.Driver, rounds int, each bool) error {
	files, err := reference.Files(g.folders)
	if err != nil {
		return err
	}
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
	if !total.sameWork() {
		return fmt.Errorf("%s: the two sides' work differs by more than %g%%", g.name, 100*workTolerance)
	}
	missed := ""
	if total.ratio() < g.target {
		missed = " **missed**"
	}
	fmt.Printf("| %d of %s | %#.3g | %#.3g | %.2fx | %gx%s |\n",
		len(files), g.name, total.ours.perBulletTick(), total.theirs.perBulletTick(), total.ratio(), g.target, missed)
	return nil
}
