package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"stagerun/internal/safefile"
	"stagerun/stage"
)

// writes marks a flag that names a file to write.
const writes = "writes"

// guard knows every file that the command reads or writes.
var guard safefile.Guard

// loadStage loads a stage, and refuses an output flag that names one of its files.
func loadStage(cmd *cobra.Command, name string) (*stage.Stage, error) {
	s, err := stage.Load(name)
	if err != nil {
		return nil, err
	}
	return s, guardFiles(cmd, s.Paths()...)
}

// guardFiles notes files that the command reads, and refuses an output flag that names one, or that names another output.
// A command calls it once, before it writes anything.
func guardFiles(cmd *cobra.Command, read ...string) (err error) {
	if inputs := cmd.Flags().Lookup("inputs"); inputs != nil && inputs.Annotations[writes] == nil {
		guard.Reads(inputs.Value.String())
	}
	guard.Reads(read...)
	guard.Prints(os.Stdout)
	guard.Prints(os.Stderr)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		for _, path := range flag.Annotations[writes] {
			if refused := cmp.Or(guard.Writes(path), checkLink(flag.Name, path)); refused != nil {
				err = usageError("--%s: %v", flag.Name, refused)
			}
		}
	})
	return err
}

// checkLink refuses a link to a source or a replay, as the flag would refuse that file's own name.
func checkLink(flag, path string) error {
	target := safefile.RealPath(path)
	extension := strings.ToLower(filepath.Ext(target))
	if extension == ".lua" || extension == ".toml" || extension == ".replay" && flag != "record" {
		return fmt.Errorf("%s leads to %s, and this flag does not write a %s file", path, target, extension)
	}
	return nil
}
