// Command stagerun runs, records, verifies and shows bullet-pattern stages.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"stagerun/app/window"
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

// limitMemory collects harder near a size, so that a script meets its own memory limit before the system's.
func limitMemory() {
	const softMemoryLimit = 1500 << 20
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softMemoryLimit)
	}
}

func execute() (status int) {
	limitMemory()
	handleSignals()
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintln(os.Stderr, "stagerun:", diag.Bug(cause))
			status = exitBadFile
		}
	}()

	root, parsed := rootCommand(), false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		if parsed = err == nil; parsed {
			sayRandomSeed(cmd)
		}
		return err
	}
	root.SetArgs(commandLine(root, os.Args[1:]))
	cmd, err := root.ExecuteC()
	yieldToInterrupt()
	if err != nil && !errors.Is(err, stdout.err) {
		status = explain(cmd, err, parsed)
	}
	if stdout.err != nil {
		// A reader such as head has left on purpose.
		if !errors.Is(stdout.err, syscall.EPIPE) {
			fmt.Fprintln(os.Stderr, diag.CannotWrite("standard output", stdout.err))
		}
		status = max(status, exitBadFile)
	}
	if errors.Is(err, window.ErrNoDisplay) || errors.Is(err, window.ErrNotBuilt) {
		keepConsoleOpen()
	}
	return status
}

// explain prints a command's error, and gives its exit status.
func explain(cmd *cobra.Command, err error, parsed bool) int {
	status := exitBadFile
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
"stagerun play" opens the start screen, and so do a double click and "stagerun FILE".
Exit status: 0 fine; 1 a desync or a failed expectation; 2 wrong usage; 3 a bad stage, script or replay, or a failed write.`,
		Example: `  stagerun demo
  stagerun init mystage && stagerun play mystage
  stagerun run spiral --ticks 10s --record spiral.replay && stagerun verify spiral.replay`,
		Version:       fmt.Sprintf("%s (%s/%s)", stage.Version, runtime.GOOS, runtime.GOARCH),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(&stdout)
	for _, command := range commands {
		root.AddCommand(command())
	}
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	completion.Example = "  source <(stagerun completion bash)"
	return root
}
