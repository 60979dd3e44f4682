package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"stagerun/app/picture"
	"stagerun/app/report"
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
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := guardFiles(cmd, args...); err != nil {
				return err
			}
			a, errA := stage.OpenReplay(args[0])
			b, errB := stage.OpenReplay(args[1])
			if err := errors.Join(errA, errB); err != nil {
				return err
			}
			diff, err := report.Compare(a, b)
			if err != nil {
				return err
			}
			if png != "" && diff.Difference != nil {
				var runs *picture.Runs
				if runs, err = picture.OfReplays(a, b, [2]string(args)); err == nil {
					err = runs.SaveDifference(png, diff.Difference)
				}
			}
			if json {
				err = cmp.Or(err, report.JSON(&stdout, diff))
			} else {
				diff.Write(&stdout)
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
