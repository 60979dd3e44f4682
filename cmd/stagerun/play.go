package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"stagerun/app/studio"
	"stagerun/app/window"
	"stagerun/collision"
	"stagerun/internal/diag"
	"stagerun/stage"
)

func init() { commands = append(commands, playCommand) }

func playCommand() *cobra.Command {
	var tick ticksFlag
	var volume volumeFlag
	var tree collision.Settings
	var menu bool
	session, inputsPath := studio.Session{Log: os.Stderr}, ""
	cmd := &cobra.Command{
		Use:   "play [STAGE]",
		Short: "Play a stage in a window; saving a file reloads it",
		Long: `Play a stage in a window. The arrows move, Shift focuses, Z shoots, X bombs, Esc pauses, and ? lists every control.
It also names the settings file that changes them; STAGERUN_SETTINGS chooses another.
With no STAGE, a start screen offers the stages in this folder and the bundled ones, the difficulty and the section to practice.

Saving one of the stage's files reloads it at the same tick, with the same inputs.
Every attempt is recorded under a new name, which is printed on exit. STAGERUN_REPLAYS chooses the folder.`,
		Example: `  stagerun play
  stagerun play showcase --seed random
  stagerun play stage.toml --loop opening --invincible`,
		Args: func(cmd *cobra.Command, args []string) error {
			if menu || len(args) == 0 {
				return nil
			}
			return takes("STAGE")(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if menu || len(args) == 0 {
				return openStartScreen(cmd, args, session.Options, volume)
			}
			if _, err := loadStage(cmd, args[0]); err != nil {
				if session.LoadErr = err; !canAwaitAFix(err, &session, args[0]) {
					return err
				}
				if err := guardFiles(cmd, args[0]); err != nil {
					return err
				}
			}
			session.Stage, session.Tick = args[0], int(tick)
			if session.Inputs, err = readInputs(inputsPath); err != nil {
				return err
			}
			app, err := studio.Play(session)
			if _, refused := errors.AsType[stage.OptionError](err); refused && session.Loop != "" {
				return usageError("%s", strings.Replace(err.Error(), "--from", "--loop", 1))
			} else if err == nil {
				app.ShowTree(tree)
				err = openStudio(app, volume)
			}
			return err
		},
	}
	addStageFlags(cmd, &session.Options)
	addInvincibleFlag(cmd, &session.Options)
	addOutputFlag(cmd, &session.Record, "record", "", "on exit, also write the last attempt to `FILE`")
	volume.addTo(cmd)
	addOverlayTreeFlags(cmd, &tree)
	flags := cmd.Flags()
	flags.BoolVar(&menu, "menu", false, "open the start screen with STAGE chosen, as dropping it on the program does")
	flags.StringVar(&session.Loop, "loop", "", "repeat the event or phase `NAME`")
	flags.StringVar(&inputsPath, "inputs", "", "hold the keys that `FILE` lists, until you press one")
	flags.Var(&tick, "tick", "start at this tick, as in 600 or 10s; with --loop or --from, it counts from there")
	cmd.MarkFlagsMutuallyExclusive("loop", "from")
	return cmd
}

// canAwaitAFix reports whether an error in loading a stage can wait in the window for the save that mends it.
// The stage's files are not known yet, so only a name that cannot be one of them is safe to record to.
func canAwaitAFix(err error, session *studio.Session, path string) bool {
	_, missing := os.Stat(path)
	return missing == nil && len(diag.All(err)) > 0 && window.Available() == nil && (session.Record == "" || filepath.Ext(session.Record) == ".replay")
}
