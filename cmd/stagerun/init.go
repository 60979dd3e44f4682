package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"stagerun/app/starter"
	"stagerun/internal/diag"
)

func init() { commands = append(commands, initCommand) }

func initCommand() *cobra.Command {
	var editorOnly, force bool
	cmd := &cobra.Command{
		Use:     "init DIR",
		Short:   "Make a small working stage, with completion and checks for editors",
		Example: "  stagerun init mystage && stagerun play mystage",
		Args:    takes("DIR"),
		RunE: func(_ *cobra.Command, args []string) error {
			if editorOnly {
				return writeFiles(args[0], starter.Editor(), force)
			}
			if err := writeFiles(args[0], starter.Stage(), force); err != nil {
				return err
			}
			fmt.Fprintf(&stdout, "Play it, and edit its files as you do: stagerun play %s\n", diag.Plain(args[0]))
			return nil
		},
	}
	cmd.Flags().BoolVar(&editorOnly, "editor", false, "write only the files for editors")
	addForceFlag(cmd, &force)
	return cmd
}
