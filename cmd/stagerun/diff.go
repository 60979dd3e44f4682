package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"stagerun/internal/picture"
	"stagerun/internal/report"
	"stagerun/stage"
)

func init() { commands = append(commands, diffCommand) }

func diffCommand() *cobra.Command {
	var json bool
	var png string
	cmd := &cobra.Command{
		Use:               "diff A B",
		Short:             "Compare two replays: settings, sources, inputs and the first differing state",
		Example:           "  stagerun diff first.replay second.replay",
		Args:              takes("the replay A", "the replay B"),
		ValidArgsFunction: completeReplay,
		RunE: func(_ *cobra.Command, args []string) error {
			a, errA := stage.OpenReplay(args[0])
			b, errB := stage.OpenReplay(args[1])
			if err := errors.Join(errA, errB); err != nil {
				return err
			}
			diff, err := report.Compare(a, b)
			if err != nil {
				return err
			}
			if json {
				err = printJSON(diff)
			} else {
				diff.Write(os.Stdout)
			}
			if png != "" && diff.Difference != nil {
				err = errors.Join(err, picture.SaveDifference(png, diff.Difference, [2]string(args)))
			}
			if err = errors.Join(err, a.Damage(), b.Damage()); err != nil || diff.Same {
				return err
			}
			return exit{status: exitDiffers}
		},
	}
	cmd.Flags().BoolVar(&json, "json", false, "print one JSON object")
	addOutputFlag(cmd, &png, "picture", "", "draw the first differing state to the PNG `FILE`")
	return cmd
}
