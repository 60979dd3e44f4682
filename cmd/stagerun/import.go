package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"stagerun/app/bulletml"
	"stagerun/internal/userfile"
)

func init() { commands = append(commands, importCommand) }

func importCommand() *cobra.Command {
	var folder string
	var force bool
	cmd := &cobra.Command{
		Use:   "import FILE.xml... -o DIR",
		Short: "Turn BulletML files into stages of editable Lua",
		Long: `Turn BulletML files into stages of editable Lua.

One file gives DIR/stage.toml and its Lua. Several files, or a folder, give a subfolder of DIR for each.
A stage takes the args rank, rand and emitter_speed.`,
		Example: `  stagerun import boss.xml -o boss && stagerun play boss --set rank=1
  stagerun import patterns/ -o library`,
		Args:              takes("FILE.xml..."),
		ValidArgsFunction: cobra.FixedCompletions([]string{"xml"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(_ *cobra.Command, args []string) error {
			if folder == "" {
				return usageError("the name of the output folder is empty")
			}
			jobs, err := bulletml.Plan(userfile.Expand(args), folder)
			if err != nil {
				return err
			}
			for _, job := range jobs {
				guard.Reads(job.Source)
			}
			return runImports(jobs, force)
		},
	}
	cmd.Flags().StringVarP(&folder, "output", "o", "", "write to the folder `DIR`")
	addForceFlag(cmd, &force)
	_ = cmd.MarkFlagRequired("output")
	_ = cmd.MarkFlagDirname("output")
	return cmd
}

// runImports carries on past a bad file.
func runImports(jobs []bulletml.Job, force bool) error {
	failed := 0
	for _, job := range jobs {
		if err := runImport(job, force); err != nil {
			failed++
			fmt.Fprintln(os.Stderr, err)
		}
	}
	switch {
	case failed == 0:
		return nil
	case len(jobs) == 1:
		return exit{status: exitBadFile}
	}
	return fmt.Errorf("%d of %d files were not imported", failed, len(jobs))
}

func runImport(job bulletml.Job, force bool) error {
	converted, err := bulletml.ConvertFile(job.Source)
	if err != nil {
		return err
	}
	if len(converted.Warnings) > 0 {
		fmt.Fprintln(os.Stderr, converted.Warnings)
	}
	return writeFiles(job.Folder, converted.Files, force)
}
