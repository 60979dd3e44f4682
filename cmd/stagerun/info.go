package main

import (
	"bytes"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"stagerun/internal/diag"
	"stagerun/internal/input"
	"stagerun/internal/report"
	"stagerun/internal/safefile"
	"stagerun/stage"
)

func init() { commands = append(commands, infoCommand) }

func infoCommand() *cobra.Command {
	var json, force bool
	var sources, inputs string
	cmd := &cobra.Command{
		Use:   "info REPLAY",
		Short: "Show a replay's settings, result and timeline, or write out its sources and inputs",
		Example: `  stagerun info first.replay
  stagerun info first.replay --sources old/ --inputs keys.txt`,
		Args:              takes("REPLAY"),
		ValidArgsFunction: completeReplay,
		RunE: func(_ *cobra.Command, args []string) error {
			replay, err := stage.OpenReplay(args[0])
			if err != nil {
				return err
			}
			if sources != "" || inputs != "" {
				return errors.Join(writeOut(replay, sources, inputs, force), replay.Damage())
			}
			info, err := report.ReadInfo(args[0], replay)
			if json {
				err = errors.Join(err, printJSON(info))
			} else {
				info.Write(os.Stdout)
			}
			return errors.Join(err, replay.Damage())
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&json, "json", false, "print one JSON object")
	flags.StringVar(&sources, "sources", "", "write the stage's files into the folder `DIR`")
	addOutputFlag(cmd, &inputs, "inputs", "", "write the inputs to `FILE`, as run --inputs reads them")
	addForceFlag(cmd, &force)
	return cmd
}

func writeOut(replay *stage.Replay, sources, inputs string, force bool) error {
	if info, err := os.Stat(inputs); err == nil && info.Mode().IsRegular() && !force {
		return diag.CannotWrite(inputs, safefile.ErrExists)
	}
	if sources != "" {
		if err := writeFiles(sources, replay.Sources(), force); err != nil {
			return err
		}
	}
	if inputs == "" {
		return nil
	}
	text := bytes.NewBufferString("# " + report.RunFlags(replay) + "\n")
	err := input.Write(text, replay.Inputs())
	return diag.CannotWrite(inputs, errors.Join(err, safefile.WriteFile(inputs, text.Bytes())))
}
