// Command match compares imported patterns with libbulletml: Debian's, and those in any folders that it is given.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"stagerun/app/bulletml/reference"
)

func main() {
	var settings []reference.Setting
	flag.Func("setting", "compare at `RANK,RAND,EMITTER_SPEED` in place of the usual three; may be repeated", func(text string) error {
		var s reference.Setting
		_, err := fmt.Sscanf(text, "%g,%g,%g", &s.Rank, &s.Rand, &s.EmitterSpeed)
		settings = append(settings, s)
		return err
	})
	debian := flag.Bool("debian", true, "include the patterns of Debian's packages")
	flag.Parse()
	folders := flag.Args()
	if *debian {
		folders = append(folders, reference.DebianFolders...)
	}
	if settings == nil {
		settings = reference.Settings
	}
	if err := match(folders, settings); err != nil {
		fmt.Fprintln(os.Stderr, "match:", err)
		os.Exit(1)
	}
}

func match(folders []string, settings []reference.Setting) error {
	files, err := reference.Files(folders)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "bulletml")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	programs, err := reference.Build(scratch)
	if err != nil {
		return err
	}
	tally := programs.Survey(files, settings, os.Stdout)
	fmt.Printf("%d files at rank,rand,emitter_speed %v: %v\n", len(files), settings, tally)
	if !tally.Passes() {
		return errors.New("every run must match, but for listed ties in under 1%")
	}
	return nil
}
