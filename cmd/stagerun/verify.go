package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"stagerun/internal/diag"
	"stagerun/internal/picture"
	"stagerun/internal/report"
	"stagerun/internal/safefile"
)

type verification struct {
	report.Verifier
	against, junit, picture string
	json                    bool
}

func init() { commands = append(commands, verifyCommand) }

func verifyCommand() *cobra.Command {
	var v verification
	cmd := &cobra.Command{
		Use:   "verify REPLAY...",
		Short: "Run replays again and compare every tick",
		Long:  "Run replays again and compare every tick. A folder stands for all the replays under it.",
		Example: `  stagerun verify replays/ --junit results.xml
  stagerun verify first.replay --against stage.toml --picture difference.png`,
		Args:              takes("REPLAY..."),
		ValidArgsFunction: completeReplay,
		RunE:              func(cmd *cobra.Command, args []string) error { return v.run(cmd, report.FindReplays(args)) },
	}
	flags := cmd.Flags()
	flags.StringVar(&v.against, "against", "", "run the recorded inputs on today's `STAGE` too, and explain a difference")
	flags.BoolVar(&v.Update, "update", false, "record the inputs anew where they differ, on the files of --against if it is given")
	flags.BoolVar(&v.json, "json", false, "print a JSON object for each replay")
	addOutputFlag(cmd, &v.junit, "junit", "", "write a JUnit report to `FILE`")
	addOutputFlag(cmd, &v.picture, "picture", "", "draw the first difference that --against finds to the PNG `FILE`")
	addBroadphaseFlag(cmd, &v.Broadphase)
	return cmd
}

func (v *verification) run(cmd *cobra.Command, files []string) (err error) {
	if err := spare(cmd, files...); err != nil {
		return err
	}
	if v.against == "" && v.picture != "" {
		return usageError("--picture goes with --against")
	}
	if v.against != "" {
		if v.Against, err = loadStage(cmd, v.against); err != nil {
			return err
		}
	}
	bar := newProgress("verifying")
	if len(files) == 1 {
		v.Progress = bar.update
	}
	var verdicts []report.Verdict
	status, counts := 0, map[report.Status]int{}
	for verdict := range v.VerifyAll(files) {
		bar.clear()
		if err := v.show(verdict); err != nil {
			return err
		}
		verdict.Comparison = nil
		verdicts, status = append(verdicts, verdict), max(status, statusOf(verdict))
		if counts[verdict.Status]++; len(verdicts) < len(files) {
			bar.update(len(verdicts), len(files))
		}
	}
	if len(files) > 1 && !v.json {
		fmt.Printf("%d replays: %d ok, %d updated, %d desynced, %d bad\n", len(files),
			counts[report.Verified], counts[report.Updated], counts[report.Desynced], counts[report.Damaged]+counts[report.Unusable])
	}
	if v.junit != "" {
		text, err := report.JUnit(verdicts)
		if err == nil {
			err = safefile.WriteFile(v.junit, text)
		}
		if err != nil {
			return diag.CannotWrite(v.junit, err)
		}
	}
	if status == 0 {
		return nil
	}
	return exit{status: status}
}

func (v *verification) show(verdict report.Verdict) error {
	if statusOf(verdict) == exitBadFile {
		fmt.Fprintln(os.Stderr, verdict.Message)
	} else if !v.json {
		fmt.Println(verdict.Message)
	}
	if c := verdict.Comparison; v.picture != "" && c != nil && c.Difference != nil {
		if err := picture.SaveDifference(v.picture, c.Difference, [2]string{"before", "now"}); err != nil {
			return err
		}
		v.picture = ""
	}
	if v.json {
		return printJSON(verdict)
	}
	return nil
}

func statusOf(verdict report.Verdict) int {
	switch {
	case verdict.OK:
		return 0
	case verdict.Status == report.Desynced:
		return exitDiffers
	}
	return exitBadFile
}
