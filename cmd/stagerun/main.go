// Command stagerun runs, records, verifies and shows bullet-pattern stages.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"stagerun/internal/diag"
	"stagerun/stage"
)

// The exit statuses.
const (
	exitDiffers     = 1
	exitUsage       = 2
	exitBadFile     = 3
	exitInterrupted = 130
)

// exit ends the command with a status. Its error is nil if all has been said already.
type exit struct {
	status int
	err    error
}

func (e exit) Error() string { return fmt.Sprint(e.err) }

func usageError(format string, args ...any) error {
	return exit{exitUsage, fmt.Errorf(format, args...)}
}

func main() { os.Exit(execute()) }

func execute() (status int) {
	// Collect harder near this size, so that a script meets its own memory limit before the system's.
	const softMemoryLimit = 1500 << 20
	debug.SetMemoryLimit(softMemoryLimit)
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintln(os.Stderr, "stagerun:", diag.Bug(cause))
			status = exitBadFile
		}
	}()

	root, parsed := rootCommand(), false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		parsed = err == nil
		return err
	}
	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	status = exitBadFile
	if e, ok := errors.AsType[exit](err); ok {
		status, err = e.status, e.err
	} else if _, ok := errors.AsType[stage.OptionError](err); ok || !parsed {
		status = exitUsage
	}
	switch {
	case status == exitUsage:
		fmt.Fprintf(os.Stderr, "%s: %s\nRun '%s --help' for usage.\n", cmd.CommandPath(), diag.PlainLines(err.Error()), cmd.CommandPath())
	case err != nil:
		fmt.Fprintln(os.Stderr, diag.PlainLines(err.Error()))
	}
	return status
}

// commands holds the constructor of each subcommand, which its file registers.
var commands []func() *cobra.Command

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "stagerun",
		Short: "Run, record, verify and watch bullet-pattern stages",
		Long: `Run, record, verify and watch bullet-pattern stages.

STAGE is a .toml stage file, a folder with a stage.toml, a single .lua pattern, or a bundled name.
Exit status: 0 fine; 1 a desync or a failed expectation; 2 wrong usage; 3 a bad stage, script or replay.`,
		Example: `  stagerun demo
  stagerun init mystage && stagerun play mystage
  stagerun run spiral --ticks 10s --record spiral.replay && stagerun verify spiral.replay`,
		Version:       fmt.Sprintf("%s (%s/%s)", stage.Version, runtime.GOOS, runtime.GOARCH),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	for _, command := range commands {
		root.AddCommand(command())
	}
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	completion.Example = "  source <(stagerun completion bash)"
	return root
}
