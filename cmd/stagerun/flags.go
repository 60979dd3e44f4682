package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"stagerun/collision"
	"stagerun/internal/diag"
	"stagerun/patterns"
	"stagerun/replay/input"
	"stagerun/stage"
	"stagerun/timeline"
)

// ticksFlag is a time in any spelling that a stage file takes.
type ticksFlag int

func (t *ticksFlag) String() string { return strconv.Itoa(int(*t)) }
func (t *ticksFlag) Type() string   { return "time" }

func (t *ticksFlag) Set(text string) error {
	ticks, err := timeline.ParseTime(text)
	*t = ticksFlag(ticks)
	return err
}

func afterTheEnd(tick, end int) error {
	return usageError("tick %d is after the end, at %s", tick, diag.Moment(end))
}

// addStageFlags adds the flags that choose how a stage runs.
func addStageFlags(cmd *cobra.Command, options *stage.Options) {
	flags := cmd.Flags()
	flags.Var(&seedFlag{options: options}, "seed", "use the seed `N` in place of the stage's; random picks one, and prints it")
	flags.StringVar(&options.Difficulty, "difficulty", "", "easy, normal (the default), hard or lunatic")
	flags.StringVar(&options.From, "from", "", "start practice at the event or phase `NAME`")
	addCountFlag(cmd, &options.Power, "power", "start with power `N`, 0 to 100; practice of a later section starts at 100")
	addCountFlag(cmd, &options.Lives, "lives", "start with `N` lives")
	addCountFlag(cmd, &options.Bombs, "bombs", "start with `N` bombs")
	flags.Func("health", "start the phase that --from names with this `SHARE` of its health, such as 0.4 or 40%", func(text string) (err error) {
		number, isPercent := strings.CutSuffix(text, "%")
		if options.Health, err = strconv.ParseFloat(number, 64); isPercent {
			options.Health /= 100
		}
		if err != nil || options.Health == 0 {
			return errors.New("it takes a share above 0 and up to 1, such as 0.4 or 40%")
		}
		return nil
	})
	flags.StringArrayVar(&options.Set, "set", nil, "set `KEY=VALUE` in the args of every event that has the key")
	completeFrom(cmd, "seed", "random")
	completeFrom(cmd, "difficulty", "easy", "normal", "hard", "lunatic")
	options.Print = os.Stderr
	cmd.ValidArgsFunction = completeStage
}

// addCountFlag leaves the range to the stage, which has the same keys.
func addCountFlag(cmd *cobra.Command, count **int, name, usage string) {
	cmd.Flags().Func(name, usage, func(text string) error {
		number, err := strconv.Atoi(text)
		if *count = &number; err != nil {
			return fmt.Errorf("it takes a whole number")
		}
		return nil
	})
}

func addInvincibleFlag(cmd *cobra.Command, options *stage.Options) {
	cmd.Flags().BoolVar(&options.Invincible, "invincible", false, "count hits, but let the player and the bullet carry on")
}

func addForceFlag(cmd *cobra.Command, force *bool) {
	cmd.Flags().BoolVar(force, "force", false, "overwrite files that exist")
}

func addBroadphaseFlag(cmd *cobra.Command, mode *string) {
	cmd.Flags().Func("broadphase", "the `MODE` of finding what may collide: auto (the default), quadtree or scan", func(text string) error {
		*mode = text
		_, err := collision.ParseMode(text)
		return err
	})
	completeFrom(cmd, "broadphase", "auto", "quadtree", "scan")
}

// addOutputFlag adds a flag that names a file to write. A slip of the shell's completion must not overwrite a source.
func addOutputFlag(cmd *cobra.Command, path *string, name, shorthand, usage string) {
	cmd.Flags().FuncP(name, shorthand, usage, func(text string) error {
		_ = cmd.Flags().SetAnnotation(name, writes, []string{text})
		extension := strings.ToLower(filepath.Ext(text))
		switch *path = text; {
		case text == "":
			return fmt.Errorf("the name is empty")
		case name == "picture" && extension != ".png":
			return fmt.Errorf("a picture is a .png file")
		case slices.Contains([]string{".lua", ".toml"}, extension), extension == ".replay" && name != "record":
			return fmt.Errorf("this flag does not write a %s file", extension)
		}
		return nil
	})
}

func completeFrom(cmd *cobra.Command, flag string, choices ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// completeStage offers the bundled names that fit, and else leaves it to the shell to offer files.
func completeStage(_ *cobra.Command, _ []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	if files, _ := filepath.Glob(typed + "*"); len(files) == 0 {
		for _, entry := range patterns.List() {
			if strings.HasPrefix(entry.Name, typed) {
				names = append(names, entry.Name)
			}
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

func completeReplay(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return []string{"replay"}, cobra.ShellCompDirectiveFilterFileExt
}

// takes checks that the arguments are those named. A last name that ends in "..." takes one or more.
func takes(names ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return fmt.Errorf("missing %s", strings.TrimSuffix(names[len(args)], "..."))
		case len(args) > len(names) && (len(names) == 0 || !strings.HasSuffix(names[len(names)-1], "...")):
			return fmt.Errorf("unexpected argument %q", args[len(names)])
		}
		return nil
	}
}

// readInputs reads an inputs file. With no path, no key is ever held.
func readInputs(path string) ([]stage.Keys, error) {
	if path == "" {
		return nil, nil
	}
	return input.Load(path)
}
