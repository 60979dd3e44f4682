package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"stagerun/app/catalog"
	"stagerun/stage"
)

// seedFlag is a number, or "random" for one that is picked at once.
type seedFlag struct {
	options  *stage.Options
	isRandom bool
}

func (*seedFlag) String() string { return "" }
func (*seedFlag) Type() string   { return "seed" }

func (f *seedFlag) Set(text string) error {
	seed, err := strconv.ParseUint(text, 10, 64)
	if f.isRandom = strings.EqualFold(text, "random"); f.isRandom {
		seed = catalog.NewSeed()
	} else if err != nil {
		return errors.New(`a seed is a whole number, 0 or more, or "random"`)
	}
	f.options.Seed = &seed
	return nil
}

// randomSeed is the seed that --seed random picked for a command, if it did.
func randomSeed(cmd *cobra.Command) (seed uint64, picked bool) {
	if flag := cmd.Flags().Lookup("seed"); flag != nil {
		if f, ok := flag.Value.(*seedFlag); ok && f.isRandom {
			return *f.options.Seed, true
		}
	}
	return 0, false
}

// sayRandomSeed says nothing of an exported page, which picks its own.
func sayRandomSeed(cmd *cobra.Command) {
	if seed, picked := randomSeed(cmd); picked && cmd.Name() != "export" {
		fmt.Fprintln(os.Stderr, "picked --seed", seed)
	}
}
