package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"stagerun/stage"
)

// seedFlag is a number, or "random" for one that is picked at once.
type seedFlag struct {
	options  *stage.Options
	isRandom bool
}

// newSeed has at most six digits, so that it is easy to read off the screen and type again.
func newSeed() uint64 { return rand.Uint64N(1_000_000) }

func (*seedFlag) String() string { return "" }
func (*seedFlag) Type() string   { return "seed" }

func (f *seedFlag) Set(text string) error {
	seed, err := strconv.ParseUint(text, 10, 64)
	if f.isRandom = strings.EqualFold(text, "random"); f.isRandom {
		seed = newSeed()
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

func sayRandomSeed(cmd *cobra.Command) {
	if seed, picked := randomSeed(cmd); picked {
		fmt.Fprintln(os.Stderr, "picked --seed", seed)
	}
}
