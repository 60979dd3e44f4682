package main

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"stagerun/stage"
)

// writes marks a flag that names a file to write.
const writes = "writes"

// loadStage loads a stage, and refuses an output flag that names one of its files.
func loadStage(cmd *cobra.Command, name string) (*stage.Stage, error) {
	s, err := stage.Load(name)
	if err != nil {
		return nil, err
	}
	return s, spare(cmd, s.Paths()...)
}

// spare refuses an output flag that names a file that the command reads, or that another flag writes.
func spare(cmd *cobra.Command, read ...string) (err error) {
	if inputs := cmd.Flags().Lookup("inputs"); inputs != nil && inputs.Annotations[writes] == nil {
		read = append(read, inputs.Value.String())
	}
	var written []string
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		for _, path := range flag.Annotations[writes] {
			target, missing := os.Stat(path)
			if missing == nil && !target.Mode().IsRegular() {
				continue
			}
			isTarget := func(other string) bool {
				info, err := os.Stat(other)
				return missing == nil && err == nil && os.SameFile(target, info)
			}
			if slices.ContainsFunc(read, isTarget) {
				err = usageError("--%s would overwrite %s, which this command reads", flag.Name, path)
			} else if slices.Contains(written, filepath.Clean(path)) {
				err = usageError("two flags write %s", path)
			}
			written = append(written, filepath.Clean(path))
		}
	})
	return err
}
