package main

import (
	"bytes"
	"cmp"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"stagerun/app/report"
	"stagerun/internal/diag"
	"stagerun/internal/safefile"
	"stagerun/internal/userfile"
	"stagerun/replay/input"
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
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := guardFiles(cmd, args...); err != nil {
				return err
			}
			replay, err := stage.OpenReplay(args[0])
			if err != nil {
				return err
			}
			if sources != "" || inputs != "" {
				return errors.Join(writeOut(replay, sources, inputs, force), replay.Damage())
			}
			info, err := report.ReadInfo(args[0], replay)
			if json {
				err = cmp.Or(err, info.WriteJSON(&stdout))
			} else {
				info.Write(&stdout)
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
	if info, err := os.Stat(inputs); err == nil && userfile.IsFile(info) && !force {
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
