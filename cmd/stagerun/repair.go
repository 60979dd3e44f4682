package main

import (
	"github.com/spf13/cobra"

	"stagerun/app/analyze"
	"stagerun/app/report"
	"stagerun/stage"
)

// addRepairFlag adds --repair, which is --update with a search for the runs that would get worse.
func addRepairFlag(cmd *cobra.Command, v *report.Verifier) {
	repair := cmd.Flags().Bool("repair", false, "as --update, and where a run is worse, search for inputs that win it back; the old file is kept")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *repair && v.Force {
			return usageError("--force accepts a worse run and --repair wins it back: choose one")
		}
		if *repair {
			v.Update, v.Search = true, searchForRepair
		}
		return nil
	}
}

func searchForRepair(replay *stage.Replay, s *stage.Stage, progress func(tick int)) ([]stage.Keys, *report.Repair, error) {
	found, err := analyze.Repair(replay, s, progress)
	if err != nil {
		return nil, nil, err
	}
	repair := &report.Repair{From: len(found.Inputs), KeptTicks: found.Ticks, RecordedTicks: found.Of}
	if found.RepairedFrom != nil {
		repair.From = *found.RepairedFrom
	}
	if found.Obstacle != "" {
		repair.Obstacle = &report.Obstacle{Tick: len(found.Inputs), Source: found.HitBy, Reason: found.Obstacle}
	}
	return found.Inputs, repair, nil
}
