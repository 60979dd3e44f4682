package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"stagerun/app/report"
	"stagerun/internal/diag"
	"stagerun/internal/safefile"
	"stagerun/internal/userfile"
	"stagerun/stage"
)

type verification struct {
	report.Verifier
	against, junit, picture string
	json, github            bool
}

func init() { commands = append(commands, verifyCommand) }

func verifyCommand() *cobra.Command {
	v := verification{Verifier: report.Verifier{Guard: &guard}}
	cmd := &cobra.Command{
		Use:   "verify REPLAY...",
		Short: "Run replays again and compare every tick",
		Long:  "Run replays again and compare every tick. A folder stands for all the replays under it.",
		Example: `  stagerun verify replays/ --junit results.xml
  stagerun verify first.replay --against stage.toml --picture difference.png`,
		Args:              takes("REPLAY..."),
		ValidArgsFunction: completeReplay,
		RunE: func(cmd *cobra.Command, args []string) error {
			return v.run(cmd, report.FindReplays(userfile.Expand(args)))
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&v.against, "against", "", "run the recorded inputs on today's `STAGE` too, and explain a difference")
	flags.BoolVar(&v.Update, "update", false, "record the inputs anew where they differ, unless the run is worse or --against is another stage")
	flags.BoolVar(&v.Force, "force", false, "with --update, replace those too, and keep each old file")
	addRepairFlag(cmd, &v.Verifier)
	flags.BoolVar(&v.json, "json", false, "print a JSON object for each replay")
	flags.BoolVar(&v.github, "github", false, "also print annotations for GitHub Actions, which mark the cause in a pull request")
	addOutputFlag(cmd, &v.junit, "junit", "", "write a JUnit report to `FILE`")
	addOutputFlag(cmd, &v.picture, "picture", "", "draw the first difference that --against finds to the PNG `FILE`")
	addBroadphaseFlag(cmd, &v.Broadphase)
	return cmd
}

func (v *verification) run(cmd *cobra.Command, files []string) error {
	var broken error
	switch {
	case v.against == "" && v.picture != "":
		return usageError("--picture goes with --against")
	case v.github && v.json:
		return usageError("--github does not go with --json, as both write to standard output")
	case v.Force && !v.Update:
		return usageError("--force goes with --update")
	case v.against != "":
		if v.Against, broken = stage.Load(v.against); broken == nil {
			guard.Reads(v.Against.Paths()...)
		}
	}
	if err := guardFiles(cmd, files...); err != nil {
		return err
	}
	if broken == nil {
		return v.verify(files)
	}
	var verdicts []report.Verdict
	for _, file := range files {
		verdicts = append(verdicts, report.Unchecked(file, broken))
	}
	failed := v.saveJUnit(verdicts)
	if v.github {
		report.AnnotateError(&stdout, broken)
	}
	for i := 0; v.json && i < len(verdicts); i++ {
		failed = cmp.Or(failed, report.JSON(&stdout, verdicts[i]))
	}
	return errors.Join(broken, failed)
}

func (v *verification) verify(files []string) (failed error) {
	bar := newProgress("verifying")
	if len(files) == 1 {
		v.Progress = bar.update
	}
	// Results wait until the files are written, as whatever reads them may stall, or go on to open those files.
	waiting := v.junit != "" || v.picture != ""
	var verdicts []report.Verdict
	status := 0
	for verdict := range v.VerifyAll(files) {
		bar.clear()
		failed = errors.Join(failed, v.savePicture(verdict))
		verdict.Recorded = nil
		verdicts, status = append(verdicts, verdict), max(status, statusOf(verdict))
		if !waiting {
			v.show(verdict)
		}
		if stdout.err != nil && !v.Update {
			break
		}
		if len(verdicts) < len(files) {
			bar.update(len(verdicts), len(files))
		}
	}
	failed = errors.Join(failed, v.saveJUnit(verdicts))
	for i := 0; waiting && i < len(verdicts); i++ {
		v.show(verdicts[i])
	}
	for i, groups := 0, report.ByCause(verdicts); !v.json && i < len(groups); i++ {
		fmt.Fprintln(streamFor(groups[i][0]), groups[i].Message())
	}
	if v.github {
		report.Annotate(&stdout, verdicts)
	}
	if (len(files) > 1 || v.Update) && !v.json {
		fmt.Fprintln(&stdout, report.Summary(verdicts))
	}
	if failed != nil || status == 0 {
		return failed
	}
	return exit{status: status}
}

// savePicture draws the first difference, and frees the scenes that any difference holds.
func (v *verification) savePicture(verdict report.Verdict) error {
	c := verdict.Comparison
	if c == nil || c.Difference == nil {
		return nil
	}
	d := c.Difference
	c.Difference = d.WithoutStates()
	path := v.picture
	if v.picture = ""; path == "" {
		return nil
	}
	return saveDifference(path, d, verdict.Recorded, v.Against)
}

func (v *verification) saveJUnit(verdicts []report.Verdict) error {
	if v.junit == "" {
		return nil
	}
	text, err := report.JUnit(verdicts)
	if err == nil {
		err = safefile.WriteFile(v.junit, text)
	}
	return diag.CannotWrite(v.junit, err)
}

func streamFor(verdict report.Verdict) io.Writer {
	if statusOf(verdict) == exitBadFile {
		return os.Stderr
	}
	return &stdout
}

// show leaves the text of a verdict with a cause for the end, where each cause is told once.
func (v *verification) show(verdict report.Verdict) {
	if v.json && statusOf(verdict) == exitBadFile || !v.json && len(verdict.Cause) == 0 {
		fmt.Fprintln(streamFor(verdict), verdict.Message)
	}
	if v.json {
		_ = report.JSON(&stdout, verdict) // Only the write can fail, which stdout remembers.
	}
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
