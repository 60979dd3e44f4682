package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"stagerun/app/starter"
	"stagerun/patterns"
)

func init() { commands = append(commands, patternsCommand) }

func patternsCommand() *cobra.Command {
	var folder string
	var force bool
	cmd := &cobra.Command{
		Use:   "patterns [NAME...]",
		Short: "List the bundled patterns and stages, or copy some out to edit",
		Example: `  stagerun patterns
  stagerun patterns spiral -o mystage`,
		ValidArgsFunction: completeStage,
		RunE: func(_ *cobra.Command, names []string) error {
			if len(names) > 0 {
				files, err := starter.Bundled(names)
				if err != nil {
					return exit{exitUsage, err}
				}
				return writeFiles(folder, files, force)
			}
			table := tabwriter.NewWriter(&stdout, 0, 0, 2, ' ', 0)
			for _, entry := range patterns.List() {
				fmt.Fprintf(table, "%s\t%s\n", entry.Name, entry.Summary)
			}
			return table.Flush()
		},
	}
	cmd.Flags().StringVarP(&folder, "output", "o", ".", "copy into the folder `DIR`")
	addForceFlag(cmd, &force)
	return cmd
}
