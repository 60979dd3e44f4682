package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"stagerun/app/audio"
	"stagerun/app/picture"
	"stagerun/internal/diag"
	"stagerun/internal/userfile"
	"stagerun/stage"
)

func init() { commands = append(commands, checkCommand) }

func checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "check STAGE...",
		Short:             "Report every problem that can be found without running a stage",
		Example:           "  stagerun check stage.toml",
		Args:              takes("STAGE..."),
		ValidArgsFunction: completeStage,
		RunE: func(_ *cobra.Command, args []string) (problems error) {
			for _, name := range userfile.Expand(args) {
				s, err := stage.Check(name)
				if err == nil {
					_, err = picture.Sprites(s)
					_, unplayable := audio.Load(s)
					err = errors.Join(err, unplayable)
				}
				if problems = errors.Join(problems, err); err == nil {
					for _, note := range s.Advice() {
						fmt.Fprintln(os.Stderr, note)
					}
					fmt.Fprintf(&stdout, "%s: ok, %s\n", diag.Plain(name), diag.Count(len(slices.Compact(slices.Sorted(slices.Values(s.Paths())))), "file"))
				}
			}
			return problems
		},
	}
}
