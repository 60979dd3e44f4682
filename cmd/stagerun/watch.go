package main

import (
	"os"

	"github.com/spf13/cobra"

	"stagerun/app/studio"
	"stagerun/collision"
	"stagerun/stage"
)

func init() { commands = append(commands, watchCommand) }

func watchCommand() *cobra.Command {
	var tick ticksFlag
	var volume volumeFlag
	var tree collision.Settings
	var against string
	var ghost bool
	cmd := &cobra.Command{
		Use:   "watch [FOLDER | REPLAY [REPLAY]]",
		Short: "Watch a replay in a window: scrub, inspect, take over",
		Long: `Watch a replay in a window. Space pauses, the arrows skip and change the speed, a click inspects a bullet,
T takes over, and ? lists every control. With a folder it lists the replays there, and with nothing your recordings.

Two replays, or one and --against, play in step from just before their first difference. Tab switches between
side by side and a ghost.`,
		Example: `  stagerun watch
  stagerun watch first.replay --tick 12s
  stagerun watch first.replay --against stage.toml`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return takesOneOrTwo("REPLAY")(cmd, args)
		},
		ValidArgsFunction: completeReplay,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if len(args) == 0 || len(args) == 1 && isFolder(args[0]) {
				return listReplays(cmd, args, volume)
			}
			var app *studio.Studio
			if len(args) == 2 || against != "" || ghost {
				app, err = studioOfPair(cmd, args, against, ghost, int(tick))
			} else {
				app, err = studioOfReplay(args[0], int(tick))
			}
			if err != nil {
				return err
			}
			app.ShowTree(tree)
			return openStudio(app, volume, args...)
		},
	}
	cmd.Flags().Var(&tick, "tick", "open paused at this tick, as in 600 or 10s")
	addPairFlags(cmd, &against, &ghost)
	volume.addTo(cmd)
	addOverlayTreeFlags(cmd, &tree)
	return cmd
}

func studioOfReplay(path string, tick int) (*studio.Studio, error) {
	replay, err := stage.OpenReplay(path)
	if err != nil {
		return nil, err
	}
	if end := len(replay.Inputs()); tick > end && replay.Damage() == nil {
		return nil, afterTheEnd(tick, end)
	}
	return studio.Watch(replay, tick, os.Stderr)
}

func studioOfPair(cmd *cobra.Command, args []string, against string, ghost bool, tick int) (*studio.Studio, error) {
	runs, comparison, err := openPair(cmd, args, against)
	if err != nil {
		return nil, err
	}
	first, end := sayDifference(comparison)
	if !cmd.Flags().Changed("tick") {
		tick = max(first-leadTicks, 0)
	} else if tick > end {
		return nil, afterTheEnd(tick, end)
	}
	return studio.WatchPair(runs, comparison.Difference, tick, ghost, os.Stderr)
}

// listReplays lists those in a folder, or with none the recordings.
func listReplays(cmd *cobra.Command, folders []string, volume volumeFlag) (err error) {
	for _, flag := range []string{"tick", "against", "ghost", "leaf-capacity", "smallest-cell"} {
		if cmd.Flags().Changed(flag) {
			return usageError("--%s goes with a REPLAY, and not with a list of them", flag)
		}
	}
	var folder string
	if len(folders) > 0 {
		folder = folders[0]
	} else if folder, err = studio.RecordingsFolder(); err != nil {
		return err
	}
	launcher := newLauncher(stage.Options{}, false)
	launcher.ShowReplays(folder)
	return openWindow(launcher, volume)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
